// The ways in which JSON holds a table. `path` leads from the top to the rows.
//
//   objects   [{"id": 1}, …], or objects one after another      features  the same, of GeoJSON or Esri features
//   lists     [[1, "TR"], …], named by `names` or the first     columns   {"id": [1, …]} or {"id": {"0": 1, …}}
//   keyed     {"1": {"zone": "TR"}, …}                          object    {"id": 1}, one row; `pairs` turns it on its side
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { TextFile } from '../encoding.js';
import { MAX_COLUMNS } from '../limits.js';
import { ChunkBuilder, wantedMask } from '../table/chunks.js';
import { badReader } from '../table/sealed.js';
import type { RowChunk } from '../table/table.js';
import { JsonCursor, OPEN_ARRAY } from '../../platform/json-cursor.js';
import { GEOMETRY, JsonColumns, JsonRowReader } from './json-rows.js';
import { itemsOf, nodeAt, surveyWhole, textsOf, type JsonNode, type ListNode, type ObjectNode } from './outline.js';

export const SHAPES = ['objects', 'features', 'lists', 'columns', 'keyed', 'object', 'pairs'] as const;
export const KEY_COLUMN = '(key)';

/** A JSON reader's `settings`. */
export type JsonSettings = {
  readonly shape: (typeof SHAPES)[number];
  readonly path: readonly string[];
  /** The one value of the file is a sequence of one, as in JSON Lines of one line. */
  readonly sequence?: true;
  /** Of `lists`: the path to the list of the columns' names, and the key of the name if that holds objects. */
  readonly names?: readonly string[];
  readonly name_key?: string;
  /** Columns that lie inside a row's objects, as `owner.name`. */
  readonly nested?: readonly string[];
};

export interface RowSource {
  readonly columns: readonly string[];
  readonly count: number;
  readonly keys?: JsonColumns;
  rows(columns: readonly number[]): Iterable<RowChunk>;
}

/** `rows` gives each row's place once `cells` holds it. */
function* chunked(
  cursor: JsonCursor,
  columns: readonly number[],
  cells: string[],
  rows: Iterable<number>,
): Generator<RowChunk> {
  const builder = new ChunkBuilder(columns);
  let progress = 0;
  for (const place of rows) {
    builder.add(cells, place);
    if (cursor.progress > progress && progress > 0) yield* builder.take(progress);
    progress = cursor.progress;
  }
  yield* builder.take(1);
}

/** Stops with the cursor on each value of a list or an object, and gives its key. */
function* valuesOf(cursor: JsonCursor): Generator<string> {
  if (cursor.peek() === OPEN_ARRAY) for (const items = itemsOf(cursor, false); !items.next().done;) yield '';
  else for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) yield key;
}

function objectRows(file: TextFile, list: ListNode, isOne = false): RowSource {
  const { keys, isSequence } = list;
  if (keys.problem) throw keys.problem;
  return {
    columns: keys.names,
    count: list.objects,
    keys,
    rows(columns) {
      const cursor = new JsonCursor(file, list.place);
      const named = columns.filter((column) => column !== GEOMETRY);
      const wanted = wantedMask(named, keys.names.length);
      const reader = new JsonRowReader(cursor, keys, wanted, named.length < columns.length);
      function* places(): Generator<number> {
        for (const place of itemsOf(cursor, isSequence)) if (reader.read()) yield isOne ? 1 : place;
      }
      return chunked(cursor, columns, reader.cells, places());
    },
  };
}

function listRows(file: TextFile, list: ListNode, given: readonly string[] | undefined): RowSource {
  const start = (): [JsonCursor, Generator<number>] => {
    const cursor = new JsonCursor(file, list.place);
    return [cursor, itemsOf(cursor, list.isSequence)];
  };
  const [first, firstItems] = start();
  const hasHeader = !given && !firstItems.next().done && first.peek() === OPEN_ARRAY;
  const names = given ?? (hasHeader ? textsOf(file, { ...list, place: first.place }) : []);
  if (names.length > MAX_COLUMNS) throw first.error(`There are more than ${MAX_COLUMNS} columns.`, 'too-large');
  return {
    columns: names,
    count: list.count - Number(hasHeader),
    rows(columns) {
      const [cursor, items] = start();
      const [wanted, cells] = [wantedMask(columns, names.length), names.map(() => '')];
      function* places(): Generator<number> {
        if (hasHeader && !items.next().done) cursor.skip();
        for (const place of items) {
          if (cursor.peek() !== OPEN_ARRAY) throw cursor.error(`Item ${place} is not a list, as the other rows are.`);
          let width = 0;
          for (let more = cursor.firstItem(); more; more = cursor.nextItem(), width++) {
            if (wanted[width] === 1) cells[width] = cursor.cell();
            else cursor.skip();
          }
          if (width === names.length) yield place;
          else
            throw cursor.error(`Item ${place} has ${plural(width, 'value')}, for ${plural(names.length, 'column')}.`);
        }
      }
      return chunked(cursor, columns, cells, places());
    },
  };
}

/** An object's lists; or, if it has none, its objects. */
export function columnMembers({ members }: ObjectNode): [string, ListNode | ObjectNode][] {
  const of = (kind: string) =>
    [...members].filter((entry): entry is [string, ListNode | ObjectNode] => entry[1].kind === kind);
  return of('list').length > 0 ? of('list') : of('object');
}

function columnRows(file: TextFile, object: ObjectNode): RowSource {
  const members = columnMembers(object);
  const [[firstName, first]] = members;
  const misfit = (name: string, how: string): TieoutError =>
    new TieoutError('malformed-table', `The columns ${quoted(firstName)} and ${quoted(name)} ${how}.`, {
      file: file.name,
      remedy: 'Export it with an object for each row (orient="records" in pandas).',
    });
  if (object.problem) throw object.problem;
  const uneven = members.find(([, member]) => member.count !== first.count);
  if (uneven) throw misfit(uneven[0], `have ${first.count} and ${uneven[1].count} values`);
  const names = [...members.map(([name]) => name), ...(first.kind === 'object' ? [KEY_COLUMN] : [])];
  return {
    columns: names,
    count: first.count,
    rows(columns) {
      const wanted = wantedMask(columns, names.length);
      const read = members.flatMap(([, { place }], column) => {
        const cursor = (column === 0 || wanted[column]) && new JsonCursor(file, place);
        return cursor ? [{ column, cursor, keys: valuesOf(cursor) }] : [];
      });
      const cells: string[] = [];
      function* places(): Generator<number> {
        for (let row = 1; row <= first.count; row++) {
          for (const { column, cursor, keys } of read) {
            const key = keys.next().value as string;
            if (column === 0) cells[members.length] = key;
            else if (key !== cells[members.length]) throw misfit(names[column], `have different keys at item ${row}`);
            cells[column] = cursor.cell();
          }
          yield row;
        }
      }
      return chunked(read[0].cursor, columns, cells, places());
    },
  };
}

function keyedRows(file: TextFile, { place, count }: ObjectNode): RowSource {
  const keys = new JsonColumns(false);
  const survey = new JsonCursor(file, place);
  for (const reader = new JsonRowReader(survey, keys), rows = valuesOf(survey); !rows.next().done;) reader.read();
  if (keys.problem) throw keys.problem;
  const names = [...keys.names, KEY_COLUMN];
  return {
    columns: names,
    count,
    rows(columns) {
      const cursor = new JsonCursor(file, place);
      const reader = new JsonRowReader(cursor, keys, wantedMask(columns, names.length));
      function* places(): Generator<number> {
        let row = 0;
        for (const key of valuesOf(cursor)) {
          reader.read();
          reader.cells[names.length - 1] = key;
          yield ++row;
        }
      }
      return chunked(cursor, columns, reader.cells, places());
    },
  };
}

/** Throws if the file does not have that shape at that place. */
export function rowSourceOf(file: TextFile, root: JsonNode, settings: JsonSettings): RowSource {
  const { shape, path, names, name_key: nameKey } = settings;
  const node = nodeAt(root, path);
  if (node?.kind === 'list') {
    if (shape === (node.keys.ofFeatures ? 'features' : 'objects')) return objectRows(file, node);
    const named = names && nodeAt(root, names);
    if (shape === 'lists' && !names) return listRows(file, node, undefined);
    if (shape === 'lists' && named?.kind === 'list') return listRows(file, node, textsOf(file, named, nameKey));
  } else if (node?.kind === 'object') {
    if (shape === 'keyed') return keyedRows(file, node);
    if (shape === 'columns' && columnMembers(node).length > 0) return columnRows(file, node);
    if ((shape === 'object' || shape === 'pairs') && node === root) {
      if (node.problem) throw node.problem;
      return objectRows(file, surveyWhole(file, true), true);
    }
  }
  throw badReader(file.name, `It has no rows of the shape ${quoted(shape)} at ${quoted(path.join('.') || 'the top')}.`);
}
