import { TieoutError } from '../../core/platform/errors.js';
import { quoted } from '../../core/platform/portable/text.js';
import type { Examination } from '../../core/verifier/examination.js';
import type { RecordBook } from '../../core/verifier/records/views.js';

function whereElse(records: RecordBook, id: string): string {
  for (const { id: omitted, sourceName, place, field } of records.omitted()) {
    if (omitted === id)
      return `${sourceName} lists it (${place.unit} ${place.number}), but its ${field} was not stamped.`;
  }
  const [near] = records.select({ ids: [id] });
  const nearId = near === undefined ? id : records.row(near).id;
  return nearId === id ? 'Check the id, the dataset and the field.' : `Did you mean ${quoted(nearId)}?`;
}

/** The handle of the one record that an id, with `--dataset` and `--field` if need be, names. */
export function oneRecord(
  { records, evidence }: Examination,
  id: string,
  { dataset, field }: { dataset?: string; field?: string },
): number {
  const found = records.find(id, { dataset, field });
  if (found.length === 1) return found[0];
  const file = evidence.path;
  if (found.length === 0) {
    const remedy = whereElse(records, id);
    throw new TieoutError('no-such-record', `There is no record ${quoted(id)}.`, { file, remedy });
  }
  const choices = found.slice(0, 10).map((index) => records.row(index));
  const list = choices.map((row) => `--dataset ${quoted(row.dataset)} --field ${quoted(row.field)}`).join('; ');
  throw new TieoutError('several-records', `Several records have the id ${quoted(id)}.`, {
    file,
    remedy: `Choose one: ${list}.`,
  });
}
