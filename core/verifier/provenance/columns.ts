// The columns of the three tables that a pipeline exports.
import type { NamedColumns } from '../../sources/table/named-rows.js';

export const ID_COLUMN = 'output_row_id';
export const RUN_COLUMN = 'training_run_id';

export const ROW_COLUMNS = {
  required: [
    ID_COLUMN,
    'transformation_fingerprint',
    'source_event_set_hash',
    'source_event_count',
    'source_event_checksum',
    'produced_at_utc',
  ],
  optional: [RUN_COLUMN],
} as const satisfies NamedColumns;

export const MEMBER_COLUMNS = {
  required: [ID_COLUMN, RUN_COLUMN],
  optional: ['used_at_utc', 'produced_at_utc'],
} as const satisfies NamedColumns;

export const EVENT_COLUMNS = {
  required: [ID_COLUMN, 'event_id'],
  optional: [RUN_COLUMN],
} as const satisfies NamedColumns;

/** '' for no run, however the database spelt its NULL. */
export function runOf(cell: string): string {
  return cell === '\\N' || cell === 'NULL' || cell.trim() === '' ? '' : cell;
}
