// JSON as a table. The rows are one of: the objects of an array; objects one after another (JSON Lines); the objects
// of an array that is a member of the top object (a GeoJSON FeatureCollection is one); or the top object alone.
// Opening reads the whole file once, since a key may first appear in the last row.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { TextFile } from '../encoding.js';
import { MAX_COLUMNS, MAX_SHEETS } from '../limits.js';
import { ChunkBuilder, wantedMask, warningList } from '../table/chunks.js';
import { countExpected } from '../table/columns.js';
import { bestCandidates, onlyCandidate, sheetNamed, type Candidate } from '../table/sheet-choice.js';
import type { RowChunk, Table, TableOptions } from '../table/table.js';
import { END, JsonCursor, OPEN_ARRAY, OPEN_OBJECT } from './json-cursor.js';
import { asPairs, wantsPairs } from './json-pairs.js';
import { JsonColumns, JsonRowReader, duplicateKey } from './json-rows.js';
import { withNestedColumns } from './nested-columns.js';

/** The name by which the top object is chosen over its lists. */
const TOP_OBJECT = '(top level)';

type Shape = 'array' | 'sequence' | 'member' | 'object';

interface RowSet extends Candidate {
  readonly shape: Shape;
  readonly keys: JsonColumns;
}

const rowSet = (name: string, shape: Shape, keys: JsonColumns): RowSet => ({ name, shape, keys, columns: keys.names });

/** Stops with the cursor on each row in turn, and gives the row's line or number. */
function* rowPlaces(cursor: JsonCursor, shape: Shape, member?: string): Generator<number> {
  if (shape === 'object' || shape === 'sequence') {
    while (cursor.peek() !== END) yield shape === 'object' ? 1 : cursor.line;
    return;
  }
  cursor.peek();
  if (shape === 'member') {
    for (let key = cursor.firstKey(); key !== member; key = cursor.nextKey()) cursor.skip();
    cursor.peek();
  }
  for (let more = cursor.firstItem(), item = 1; more; more = cursor.nextItem()) yield item++;
  if (shape === 'array' && cursor.peek() !== END) throw cursor.unexpected('the end of the file');
}

function startsWithFeature(file: TextFile, shape: Shape): boolean {
  const cursor = new JsonCursor(file);
  if (rowPlaces(cursor, shape).next().done || cursor.peek() !== OPEN_OBJECT) return false;
  let isFeature = false;
  let hasProperties = false;
  for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) {
    hasProperties ||= key === 'properties';
    if (key === 'type') isFeature = cursor.cell() === 'Feature';
    else cursor.skip();
  }
  return isFeature && hasProperties;
}

function survey(file: TextFile, shape: Shape): RowSet {
  const keys = new JsonColumns(startsWithFeature(file, shape));
  const cursor = new JsonCursor(file);
  const reader = new JsonRowReader(cursor, keys);
  for (const places = rowPlaces(cursor, shape); !places.next().done;) reader.read();
  return rowSet(TOP_OBJECT, shape, keys);
}

/** Passes over the array at the cursor, and gives its columns if it is a list of rows. */
function surveyList(cursor: JsonCursor, name: string): RowSet | undefined {
  const keys = new JsonColumns(name === 'features');
  const reader = new JsonRowReader(cursor, keys);
  let hasRows = false;
  for (let more = cursor.firstItem(); more; more = cursor.nextItem()) {
    if (cursor.peek() !== OPEN_OBJECT) cursor.skip();
    else if (reader.read()) hasRows = true;
  }
  return hasRows || keys.ofFeatures ? rowSet(name, 'member', keys) : undefined;
}

/** Every way to read the file as rows. The top object, if it is one of them, comes last. */
function findRowSets(file: TextFile): RowSet[] {
  const cursor = new JsonCursor(file);
  const first = cursor.peek();
  if (first === END) {
    throw new TieoutError('empty-table', 'This file is empty.', { file: file.name, remedy: 'Export it again.' });
  }
  if (first === OPEN_ARRAY) return [survey(file, 'array')];
  if (first !== OPEN_OBJECT) throw cursor.unexpected('an object or a list of objects');
  if (/\.(jsonl|ndjson)$/i.test(file.name)) return [survey(file, 'sequence')];

  const lists: RowSet[] = [];
  const top = new JsonColumns(false);
  let type = '';
  for (let key = cursor.firstKey(), count = 0; key !== undefined; key = cursor.nextKey()) {
    if (top.indexOf(key, false, cursor) !== count++) throw duplicateKey(cursor, key);
    if (cursor.peek() === OPEN_ARRAY) {
      const list = surveyList(cursor, key);
      if (list) lists.push(list);
      if (lists.length > MAX_SHEETS || lists.reduce((sum, { columns }) => sum + columns.length, 0) > 4 * MAX_COLUMNS) {
        throw cursor.error('This object holds too many lists to be a table.', 'too-large');
      }
    } else if (key === 'type') type = cursor.cell();
    else cursor.skip();
  }
  if (cursor.peek() === OPEN_OBJECT) return [survey(file, 'sequence')];
  if (cursor.peek() !== END) throw cursor.unexpected('the end of the file');
  const features = lists.find((list) => list.keys.ofFeatures);
  if (features && (type === 'FeatureCollection' || top.names.includes('geometryType'))) return [features];
  return type === 'Feature' ? [survey(file, 'object')] : [...lists, rowSet(TOP_OBJECT, 'object', top)];
}

function choose(file: string, sets: readonly RowSet[], { sheet, expectColumns = [] }: TableOptions): RowSet {
  if (sets.length === 1) return sets[0];
  if (sheet !== undefined) return sheetNamed(file, sets, sheet);
  // An object with a list in it is a wrapper, unless it has expected columns of its own.
  const isWrapper = countExpected(sets.at(-1)!.columns, expectColumns) === 0;
  return onlyCandidate(file, bestCandidates(isWrapper ? sets.slice(0, -1) : sets, expectColumns), 'lists of rows');
}

function* readRows(file: TextFile, set: RowSet, columns: readonly number[]): Generator<RowChunk> {
  const cursor = new JsonCursor(file);
  const reader = new JsonRowReader(cursor, set.keys, wantedMask(columns, set.columns.length));
  const builder = new ChunkBuilder(columns);
  let progress = 0;
  for (const place of rowPlaces(cursor, set.shape, set.name)) {
    if (reader.read()) builder.add(reader.cells, place);
    if (cursor.progress > progress && progress > 0) yield* builder.take(progress);
    progress = cursor.progress;
  }
  yield* builder.take(1);
}

export function openJson(bytes: ByteSource, options: TableOptions): Table {
  const { warnings, warn } = warningList(bytes.name);
  const file = new TextFile(bytes, warn);
  const sets = findRowSets(file);
  const names = options.expectColumns ?? [];
  const outerNames = names.map((name) => name.split('.')[0]);
  const set = choose(bytes.name, sets, { ...options, expectColumns: [...names, ...outerNames] });
  const { ofFeatures } = set.keys;
  const table: Table = {
    name: bytes.name,
    format: set.shape === 'sequence' ? 'jsonl' : ofFeatures ? 'geojson' : 'json',
    columns: set.columns,
    headerPlace: null,
    sheet: sets.length > 1 && options.sheet !== undefined ? set.name : null,
    lineUnit: set.shape === 'sequence' ? 'line' : ofFeatures ? 'feature' : 'item',
    warnings,
    reader: { format: 'json', version: 1 },
    unread: [],
    continuation: null,
    rows: (columns) => readRows(file, set, columns),
  };
  if (set.shape === 'object' && wantsPairs(options)) return asPairs(table);
  return withNestedColumns(table, names);
}

/** The lists between which a user must choose; none if there is no choice to make. */
export function listJsonSheets(bytes: ByteSource): string[] {
  const sets = findRowSets(new TextFile(bytes));
  return sets.length > 2 ? sets.map((set) => set.name) : [];
}
