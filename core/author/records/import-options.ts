import type { ImportOption } from '../import/importer.js';

const option = (
  name: string,
  type: ImportOption['type'],
  label: string,
  help: string,
  repeatable = false,
): ImportOption => ({
  name,
  type,
  label,
  help,
  repeatable,
});

export const TABLE_OPTIONS = [
  option('dataset', 'text', 'Dataset', 'the dataset of the records (default: parcels)'),
  option('field', 'text', 'Field', 'the field that the values belong to (default: zoning_code)'),
  option('sheet', 'text', 'Sheet', 'the sheet to read, in a workbook'),
  option('idColumn', 'text', 'Id column', 'the column of ids (default: parcel_id); several join with "-"', true),
  option('valueColumn', 'text', 'Value column', 'the column of values'),
  option('null', 'text', 'Blank text', 'text that counts as blank, such as NA', true),
];

export const SOURCE_OPTIONS = [
  option('source', 'file', 'Source', 'one source document, matched by content'),
  option('sources', 'folder', 'Archive folder', 'a folder of source documents, matched by content'),
  option('origin', 'text', 'Origin', 'where the sources came from'),
  option('retrievedAt', 'text', 'Retrieved on', 'when the sources were fetched (default: now)'),
  option('retrievedBy', 'text', 'Retrieved by', 'who fetched them (default: your login name)'),
  option('sourceIdColumn', 'text', "Sources' id column", "the sources' column of ids (default: as in this file)", true),
  option('sourceRawColumn', 'text', "Sources' code column", "the sources' column of raw codes (default: raw_value)"),
  option('rawColumn', 'text', 'Raw column', 'the column of raw codes, in this file if it has one and in the sources'),
  option('sourceSheet', 'text', "Sources' sheet", 'the sheet to read, in a source that is a workbook'),
];

export const MAPPING_OPTIONS = [
  option('mapping', 'file', 'Mapping table', 'a mapping table, as FILE or VERSION=FILE', true),
  option('mappingVersion', 'text', 'Mapping version', 'the version of each --mapping, in the same order', true),
  option(
    'identityMapping',
    'flag',
    'Values stand as they are',
    'accepted for symmetry with stamp: identity@1 needs no table',
  ),
  option('mappingRawColumn', 'text', "Mapping's raw column", "the mapping's column of raw codes (default: the first)"),
  option(
    'mappingTargetColumn',
    'text',
    "Mapping's target column",
    "the mapping's column of values (default: the second)",
  ),
  option('mappingSheet', 'text', "Mapping's sheet", 'the sheet to read, in a mapping that is a workbook'),
];

export const AUDIT_OPTIONS = [
  option('asOf', 'text', 'As of', 'the date from which the values hold (default: each row’s recorded_at)'),
  option('partial', 'text', 'Reason for stamping in part', "why only some of the sources' ids have rows"),
  option(
    'irrecoverable',
    'text',
    'Reason for lost sources',
    'declare rows whose source is not found irrecoverable, for this reason',
  ),
];

export const CUTOVER_OPTION = option(
  'cutover',
  'text',
  'Cutover date',
  'the date from which every live value must have a token',
);
