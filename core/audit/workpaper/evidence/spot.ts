import type { Source } from '../../../format/log/shared-entries.js';
import type { Recipe } from '../../../format/records/recipe.js';
import type { Examination } from '../../../verifier/examination.js';
import { readingsOmitting } from '../../../verifier/portable/omissions.js';
import type { RecipeView, RecordRow, SourceColumns, SourcePlace, StoredRow } from '../../../verifier/records/views.js';
import { mappingLineAt, omissionsAt } from '../../../verifier/review/matters.js';
import type { EvidenceBox } from '../../../verifier/review/views.js';

/** A place in an enclosed file that a picture is wanted of. */
export interface Spot {
  readonly source: Source;
  readonly columns: SourceColumns | null;
  readonly place: SourcePlace | null;
  readonly id: string;
  readonly raw: string | null;
  /** How the file is opened; null for one that release 1 stamped. */
  readonly recipe: Recipe | null;
  /** Of a record: its current row. */
  readonly row?: StoredRow;
  /** What reviewers drew on it. */
  readonly boxes?: readonly EvidenceBox[];
}

export function spotOfRecord(
  { records }: Examination,
  record: RecordRow,
  boxes: readonly EvidenceBox[] = [],
): Spot | undefined {
  const row = records.current(record);
  if (!row?.source) return undefined;
  const { source, columns, place } = row;
  const raw = row.source_says ?? row.raw_value;
  return {
    source,
    columns,
    place,
    id: record.id,
    raw,
    recipe: row.recipe?.recipe ?? null,
    row,
    boxes: boxes.filter((box) => box.source === source.address),
  };
}

/** Of an omitted id or a line of a mapping. Other matters are at no one place. */
export function spotOfMatter(examination: Examination, { kind, key }: { kind: string; key: string }): Spot | undefined {
  if (kind === 'omitted') {
    const { records } = examination;
    const [omitted] = omissionsAt(examination, key);
    const [reading, rival] = omitted ? readingsOmitting(omitted, records.completeness()) : [];
    if (!reading || rival) return undefined;
    const isSameReading = ({ dataset, field }: RecipeView): boolean =>
      dataset === omitted.dataset && field === omitted.field;
    const recipe =
      records
        .tokens()
        .flatMap((each) => (each.sourceAddress === reading.source.address ? each.recipes : []))
        .findLast(isSameReading)?.recipe ?? null;
    return {
      source: reading.source,
      columns: reading.columns,
      place: omitted.place,
      id: omitted.id,
      raw: null,
      recipe,
    };
  }
  const found = kind === 'mapping-line' ? mappingLineAt(examination, key) : undefined;
  if (!found?.mapping.source) return undefined;
  const { source, rawColumn, targetColumn, sheet } = found.mapping;
  const columns = { id_columns: [rawColumn ?? ''], raw_column: targetColumn ?? '', sheet, nulls: [] };
  const using = examination.records
    .tokens()
    .flatMap((each) => (each.mappingVersion === found.mapping.version ? each.recipes : []))
    .findLast(({ recipe }) => recipe?.mappings[found.table])?.recipe;
  return {
    source,
    columns,
    recipe: using ? { ...using, reader: using.mappings[found.table].reader } : null,
    place: { unit: 'line', number: found.line.line, confirmed: true },
    id: found.line.raw,
    raw: found.line.target,
  };
}
