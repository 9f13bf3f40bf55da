// A record's lineage in sentences.
import { STATUS_LABELS } from '../../format/portable/status.js';
import { quoted } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import type { HistoryRow, RecordDetail } from '../../verifier/records/views.js';

const HOW = {
  stamp: 'Stamped',
  import: 'Stamped by a pipeline',
  reconcile: 'Re-stamped, to reconcile with the live table,',
  backfill: 'Backfilled',
} as const;

function sourceSentences(row: HistoryRow): string[] {
  const { source, place, columns, source_says: says, raw_value: claimed } = row;
  if (!source) return [`Its source, ${row.source_address}, is not enclosed.`];
  const where =
    source.name +
    (place
      ? `${place.sheet ? `, sheet ${quoted(place.sheet)}` : ''}, ${place.unit} ${place.number}${place.confirmed ? '' : ' (as the analyst gives it)'}`
      : '');
  const sheet = columns?.sheet && !place?.sheet ? ` of sheet ${quoted(columns.sheet)}` : '';
  const reads =
    says !== null && row.recipe?.districtsName
      ? `, which lies in ${quoted(says)} of ${row.recipe.districtsName}`
      : says !== null && columns
        ? `, where column ${quoted(columns.raw_column)}${sheet} ${says ? `says ${quoted(says)}` : 'is blank'} for this id`
        : claimed !== null
          ? `, which is said to give ${quoted(claimed)}`
          : '';
  const origin = source.origin ? `Its origin is given as ${quoted(source.origin)}.` : 'It has no recorded origin.';
  return [
    `It comes from ${where}${reads}.`,
    ...(row.citation?.quote ? [`The passage reads${row.citation.ocr ? ', by OCR' : ''}: “${row.citation.quote}”`] : []),
    `That file was retrieved on ${formatInstant(source.retrieved_at)} by ${source.retrieved_by}. ${origin}`,
  ];
}

function mappingSentence({ mapping_row: applied, mapping_version: version, trail }: HistoryRow): string {
  const isOneLine = !trail || (trail.cells.length === 1 && trail.cells[0].lines.length <= 1);
  if (!applied || !isOneLine) return `The mapping is ${version}.`;
  if (applied.line === null)
    return `Mapping ${version} takes ${trail?.cells[0].steps.length ? 'the steps’ result' : 'the value'} as it stands.`;
  return `Mapping ${version} turns ${quoted(applied.raw)} into ${quoted(applied.target)} (line ${applied.line} of its table).`;
}

function dates({ recorded_at, as_of }: HistoryRow): string {
  return `on ${formatInstant(recorded_at)}${as_of ? `, as of ${formatInstant(as_of)}` : ''}`;
}

/** This value, from this file and place, by this transform and mapping, recorded then; and whether that holds. */
export function describeRecord({ id, field, value, status, reason, history, live }: RecordDetail): string[] {
  const name = id || 'This row';
  const current = history.find((row) => row.current);
  const hasValue = value && status !== 'retired' && current?.type !== 'quarantined';
  const sentences = [hasValue ? `${name} has ${field} ${quoted(value)}.` : `${name} has no stamped ${field}.`];
  if (current?.type === 'value') {
    sentences.push(...sourceSentences(current), mappingSentence(current));
    sentences.push(`${HOW[current.via!]} with transform ${current.transform_id} ${dates(current)}.`);
  }
  if (live && status === 'verified') sentences.push('The live table has the same value and token.');
  if (status === 'verified') {
    const { columns, recipe } = current!;
    const against =
      recipe?.districtsName ??
      (columns && recipe?.recipe?.read !== 'rezoning' ? `column ${quoted(columns.raw_column)}` : 'the passage');
    sentences.push(
      `Verified against ${against}: the token recomputes, and the value follows from the source and the mapping.`,
    );
  } else if (reason)
    sentences.push(
      reason.startsWith(STATUS_LABELS[status]) || status === 'irrecoverable'
        ? reason
        : `${STATUS_LABELS[status]}: ${reason}`,
    );
  return sentences;
}
