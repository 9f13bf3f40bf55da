// The options of the commands on records. Flags, the window's labels, a job's keys and its schema all come from here.

export interface ImportOption {
  /** In camel case; the flag is its kebab case. Importers that share a name must agree on its type. */
  readonly name: string;
  readonly type: 'text' | 'file' | 'folder' | 'flag';
  readonly repeatable?: boolean;
  /** What its text is, for the help; `n` is a whole number, and `share` a fraction. */
  readonly holds?: string;
  readonly label: string;
  readonly help: string;
  /** For a form, where `help` speaks of the command line. */
  readonly hint?: string;
}

type Holds = 'file' | 'folder' | 'flag' | 'text' | 'name' | 'date' | 'n' | 'share' | 'step' | 'reason' | 'id';

export function option(name: string, holds: Holds, label: string, help: string, repeatable = false): ImportOption {
  const isType = holds === 'file' || holds === 'folder' || holds === 'flag' || holds === 'text';
  return { name, label, help, repeatable, ...(isType ? { type: holds } : { type: 'text', holds }) };
}

/** `sourceIdColumn` is `--source-id-column`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Its name in `stamp`'s options and in a job, where a list has a plural. */
export function keyOf({ name, repeatable }: ImportOption): string {
  return repeatable && !name.endsWith('s') ? name + (name.endsWith('x') ? 'es' : 's') : name;
}

/** Which file a reading option is about. The source's have no prefix. */
export type FileRole = '' | 'records' | 'mapping' | 'districts';

export const prefixed = (role: FileRole, name: string): string =>
  role ? role + name[0].toUpperCase() + name.slice(1) : name;

export const READING_OPTIONS = [
  option('encoding', 'name', 'Encoding', 'the encoding, such as windows-1250'),
  option('separator', 'text', 'Separator', 'the character between cells, or "tab"'),
  option('noQuotes', 'flag', 'Quotes are ordinary text', 'read quotes as ordinary text'),
  option('headerRow', 'n', 'Header row', 'the line or row that names the columns; 0 if none does'),
  option('member', 'name', 'File in the zip', 'the file to read inside a zip'),
  option('format', 'name', 'Format', 'the format, where the file does not tell it'),
  option(
    'layout',
    'text',
    'Layout',
    'fixed-width columns, as "APN:1-9,ZONE:11-20", or "auto" to take them from the header',
  ),
];

function readingOf(role: FileRole, options = READING_OPTIONS): ImportOption[] {
  return options.map((each) => ({
    ...each,
    name: prefixed(role, each.name),
    label: `${each.label} (${role})`,
    help: `as ${flagOf(each.name)}, for the ${role}`,
    hint: each.help,
  }));
}

export const SCOPE_OPTIONS = [
  option('dataset', 'name', 'Dataset', 'the dataset of the records (default: parcels)'),
  option('field', 'name', 'Field', 'the field that the values belong to (default: zoning_code)'),
];

export const RECORDS_READING_OPTIONS = readingOf('records');

export const STEP_OPTIONS = [
  option('idStep', 'step', 'Steps on ids', "what the pipeline did to the source's ids, in order", true),
  option('rawStep', 'step', 'Steps on codes', "what the pipeline did to the source's codes, in order", true),
  option(
    'severalValues',
    'flag',
    'Several values',
    "an id's value is the set of its codes, as for a parcel in two zones",
  ),
  option('keepBlank', 'flag', 'Blank is a value', 'stamp a blank code, instead of quarantining it'),
];

export const SOURCE_READING_OPTIONS = [
  option('read', 'name', 'Read as', 'table, passage or rezoning (default: passage for prose, else table)'),
  ...READING_OPTIONS,
  option('escapes', 'flag', 'Backslash escapes', "read backslashes as PostgreSQL's text COPY writes them"),
  option('moreSheets', 'name', 'Further sheets', "a sheet in which the source's rows go on", true),
  option('sourcePages', 'text', 'Pages', 'the pages to read, as 3-9,12'),
  option('tableCaption', 'text', "Table's caption", 'words of the heading above the table, in a PDF'),
  option('tableBox', 'text', "Table's box", 'a box round the table in a PDF, as PAGE:LEFT,BOTTOM,RIGHT,TOP', true),
];

export const DISTRICT_OPTIONS = [
  option(
    'districts',
    'file',
    'Districts',
    "a layer of zoning districts, in place of a mapping; the source is the parcels' layer",
  ),
  option('districtColumn', 'name', "Districts' code column", "the districts' column of codes"),
  option('districtsSheet', 'name', "Districts' layer", 'the layer to read, in a file of districts that has several'),
  ...readingOf('districts', [READING_OPTIONS[0], READING_OPTIONS[4]]),
  option('tolerance', 'share', 'Tolerance', 'the share of a parcel that may lie outside its zone (default: 0.05)'),
  option('sliver', 'share', 'Sliver', 'the largest share that does not count as a zone of the parcel (default: 0.01)'),
  option('sourceCrs', 'name', "Parcels' coordinate system", 'as EPSG:2249, for parcels whose file names none'),
  option('districtsCrs', 'name', "Districts' coordinate system", 'as EPSG:2249, for districts whose file names none'),
];

/** How a mapping table is read, and what follows it. */
export const MAPPING_READING_OPTIONS = [
  option('mappingRawColumn', 'name', "Mapping's raw column", "the mapping's column of raw codes (default: the first)"),
  option(
    'mappingTargetColumn',
    'name',
    "Mapping's target column",
    "the mapping's column of values (default: the second)",
  ),
  option('mappingSheet', 'name', "Mapping's sheet", 'the sheet to read, in a mapping that is a workbook'),
  option(
    'keyColumn',
    'name',
    'Further key',
    'a further column of the source that keys the mapping, such as the town',
    true,
  ),
  option(
    'mappingKeyColumn',
    'name',
    "Mapping's further key",
    'that column in the mapping (default: the same name)',
    true,
  ),
  option('thenMapping', 'file', 'Further mappings', "a table that maps the previous table's results", true),
  option(
    'thenRawColumn',
    'name',
    "Further mappings' raw columns",
    'the raw column of each further table, in order',
    true,
  ),
  option(
    'thenTargetColumn',
    'name',
    "Further mappings' target columns",
    'the target column of each further table, in order',
    true,
  ),
  ...readingOf('mapping'),
];

const MAPPING_CHOICE_OPTIONS = [
  option('mapping', 'file', 'Mapping table', 'a table of raw codes and their target values'),
  option(
    'mappingVersion',
    'name',
    'Mapping version',
    'its version (default: <file stem>@<hash>); alone, a table that the ledger has, or none',
  ),
  option('identityMapping', 'flag', 'Values stand as they are', 'take values as they stand'),
  ...MAPPING_READING_OPTIONS,
];

export const ORIGIN_OPTIONS = [
  option('origin', 'text', 'Origin', 'where the source came from: a URL, an office, a request number'),
  option('retrievedAt', 'date', 'Retrieved on', 'when the source was fetched (default: now)'),
  option('retrievedBy', 'name', 'Retrieved by', 'who fetched it (default: your login name)'),
];

export const NULL_OPTION = option('null', 'text', 'Blank text', 'text that counts as blank, such as NA', true);
export const SHEET_OPTION = option('sheet', 'name', 'Sheet', 'the sheet to read, in a workbook');
export const ID_OPTION = option(
  'idColumn',
  'name',
  'Id column',
  'the column of ids (default: parcel_id); several join with "-"',
  true,
);

export const SOURCE_COLUMN_OPTIONS = [
  option('sourceSheet', 'name', "Source's sheet", 'the sheet to read, in a source that is a workbook'),
  option(
    'sourceIdColumn',
    'name',
    "Source's id column",
    "the source's column of ids (default: as in the records); empty for a first column with no header",
    true,
  ),
  option(
    'sourceRawColumn',
    'name',
    "Source's code column",
    "the source's column of raw codes (default: as in the records)",
  ),
];

/** By the headings of the help. */
export const STAMP_OPTION_GROUPS: Readonly<Record<string, readonly ImportOption[]>> = {
  Records: [
    option('transform', 'id', 'Transform', 'the code that made the values, as package@version/step'),
    ...SCOPE_OPTIONS,
    ID_OPTION,
    option('rawColumn', 'name', 'Raw column', 'the column of raw codes (default: raw_value)'),
    option(
      'valueColumn',
      'name',
      'Value column',
      "the pipeline's values, stored as claimed (default: target_value, if there is one)",
    ),
    SHEET_OPTION,
    NULL_OPTION,
    option('asOf', 'date', 'As of', 'the date from which the values hold (default: now)'),
    option('partial', 'reason', 'Reason for stamping in part', "why only some of the source's ids are stamped"),
    option(
      'retireVanished',
      'reason',
      'Reason for retiring',
      'retire the records that have vanished from the source, for this reason',
    ),
  ],
  Source: [
    option('source', 'file', 'Source', 'the source of all the records (default: the records themselves)'),
    option('sources', 'folder', 'Folder of sources', 'a folder of sources; the column "source" names each row\'s file'),
    ...ORIGIN_OPTIONS,
    ...SOURCE_COLUMN_OPTIONS,
  ],
  'Reading the source': SOURCE_READING_OPTIONS,
  Steps: STEP_OPTIONS,
  Mapping: MAPPING_CHOICE_OPTIONS,
  Districts: DISTRICT_OPTIONS,
  'Reading records that have a separate source': RECORDS_READING_OPTIONS,
};

export const STAMP_OPTIONS = Object.values(STAMP_OPTION_GROUPS).flat();

/** What may differ each time that a job is run. */
export const PERIOD_OPTIONS = [
  ...STAMP_OPTIONS.filter(({ name }) => name === 'asOf' || name === 'retireVanished'),
  ...ORIGIN_OPTIONS,
  option('transform', 'id', 'Transform', "in place of the job's own"),
  option('mappingVersion', 'name', 'Mapping version', 'in place of the version that the job names'),
];

export const BACKFILL_OPTION_GROUPS: typeof STAMP_OPTION_GROUPS = {
  Records: [
    option('transform', 'id', 'Transform', 'the new transform'),
    option('fromTransform', 'id', 'Only from transform', 'only records that this transform stamped'),
    ...SCOPE_OPTIONS,
    option(
      'irrecoverable',
      'reason',
      'Reason for lost sources',
      'declare records that have no source irrecoverable, for this reason',
    ),
  ],
  'To stamp only the live values that never were': [
    option('source', 'file', 'Source', 'the source to derive them from'),
    option('sources', 'folder', 'Folder of sources', 'a folder of sources; the last by name that has an id is taken'),
    option('partial', 'reason', 'Reason for stamping in part', 'why a source has ids that the live table has not'),
    ...ORIGIN_OPTIONS,
  ],
  'Reading the source (default: as before)': [...SOURCE_COLUMN_OPTIONS, NULL_OPTION, ...SOURCE_READING_OPTIONS],
  'Steps (default: as before)': STEP_OPTIONS,
  'Mapping (default: as before)': MAPPING_CHOICE_OPTIONS,
  Districts: DISTRICT_OPTIONS,
};

export const BACKFILL_OPTIONS = Object.values(BACKFILL_OPTION_GROUPS).flat();
