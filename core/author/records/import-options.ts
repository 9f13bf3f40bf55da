import * as shared from '../portable/options.js';
import { option } from '../portable/options.js';

export const TABLE_OPTIONS = [
  ...shared.SCOPE_OPTIONS,
  shared.SHEET_OPTION,
  shared.ID_OPTION,
  option('valueColumn', 'name', 'Value column', 'the column of values'),
  shared.NULL_OPTION,
  ...shared.RECORDS_READING_OPTIONS,
];

export const SOURCE_OPTIONS = [
  option('source', 'file', 'Source', 'one source document, matched by content'),
  option('sources', 'folder', 'Archive folder', 'a folder of source documents, matched by content'),
  ...shared.ORIGIN_OPTIONS,
  ...shared.SOURCE_COLUMN_OPTIONS,
  option('rawColumn', 'name', 'Raw column', 'the column of raw codes, in this file if it has one and in the sources'),
  ...shared.SOURCE_READING_OPTIONS,
  ...shared.STEP_OPTIONS,
];

export const MAPPING_OPTIONS = [
  {
    ...option('mapping', 'file', 'Mapping table', 'a mapping table, as FILE or VERSION=FILE', true),
    hint: 'a table of raw codes and their target values',
  },
  option('mappingVersion', 'name', 'Mapping version', 'the version of each mapping table, in the same order', true),
  option(
    'identityMapping',
    'flag',
    'Values stand as they are',
    'accepted for symmetry with stamp: identity@1 needs no table',
  ),
  ...shared.MAPPING_READING_OPTIONS,
  ...shared.DISTRICT_OPTIONS,
];

export const AUDIT_OPTIONS = [
  option('asOf', 'date', 'As of', 'the date from which the values hold (default: each row’s recorded_at)'),
  option('partial', 'reason', 'Reason for stamping in part', "why only some of the sources' ids have rows"),
  option(
    'irrecoverable',
    'reason',
    'Reason for lost sources',
    'declare rows whose source is not found irrecoverable, for this reason',
  ),
];

export const CUTOVER_OPTION = option(
  'cutover',
  'date',
  'Cutover date',
  'the date from which every live value must have a token',
);
