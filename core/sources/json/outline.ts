// One pass over a JSON file, which finds what could be read as rows, and keeps the small values round them.
import { TieoutError } from '../../platform/errors.js';
import type { TextFile } from '../encoding.js';
import { MAX_COLUMNS, MAX_SHEETS } from '../limits.js';
import {
  END,
  JsonCursor,
  OPEN_ARRAY,
  OPEN_OBJECT,
  RECORD_SEPARATOR,
  type JsonPlace,
} from '../../platform/json-cursor.js';
import { JsonColumns, JsonRowReader, detached, duplicateKey, tooManyKeys } from './json-rows.js';

const DEEPEST = 4;
const MOST_NODES = 8 * MAX_COLUMNS;
const LONGEST_VALUE = 4000;
/** An object with more members than this, below the top, holds a row or a cell in each. */
const MOST_INNER_MEMBERS = 1000;

export interface ListNode {
  readonly kind: 'list';
  readonly place: JsonPlace;
  /** Its values follow one another with no brackets round them, as in JSON Lines. */
  readonly isSequence: boolean;
  count: number;
  /** How many of its items are objects that are not empty, and how many are lists. */
  objects: number;
  lists: number;
  readonly keys: JsonColumns;
}

export interface ObjectNode {
  readonly kind: 'object';
  readonly place: JsonPlace;
  count: number;
  /** How many of its members are objects. */
  objects: number;
  /** The first of them. */
  readonly members: Map<string, JsonNode>;
  /** Why its keys cannot be columns. */
  problem?: Error;
}

export type JsonNode = ListNode | ObjectNode | { readonly kind: 'value'; readonly text: string };

/** Stops with the cursor on each item in turn, and gives the item's line or number. */
export function* itemsOf(cursor: JsonCursor, isSequence: boolean): Generator<number> {
  if (isSequence) {
    for (;;) {
      while (cursor.take(RECORD_SEPARATOR));
      if (cursor.peek() === END) return;
      yield cursor.line;
    }
  }
  cursor.peek();
  for (let more = cursor.firstItem(), item = 1; more; more = cursor.nextItem()) yield item++;
}

function startsWithFeature(cursor: JsonCursor, isSequence: boolean): boolean {
  if (itemsOf(cursor, isSequence).next().done || cursor.peek() !== OPEN_OBJECT) return false;
  let isFeature = false;
  let hasProperties = false;
  for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) {
    hasProperties ||= key === 'properties';
    if (key === 'type') isFeature = cursor.cell() === 'Feature';
    else cursor.skip();
  }
  return isFeature && hasProperties;
}

function surveyList(cursor: JsonCursor, ofFeatures: boolean, isSequence = false): ListNode {
  const keys = new JsonColumns(ofFeatures);
  const list: ListNode = { kind: 'list', place: cursor.place, isSequence, count: 0, objects: 0, lists: 0, keys };
  const reader = new JsonRowReader(cursor, keys);
  for (const items = itemsOf(cursor, isSequence); !items.next().done; list.count++) {
    const first = cursor.peek();
    if (first !== OPEN_OBJECT) cursor.skip();
    else if (reader.read()) list.objects++;
    if (first === OPEN_ARRAY) list.lists++;
  }
  return list;
}

/** The file's values one after another as rows, or the items of the list that it is. */
export function surveyWhole(file: TextFile, isSequence: boolean): ListNode {
  const cursor = new JsonCursor(file);
  return surveyList(cursor, startsWithFeature(new JsonCursor(file), isSequence), isSequence);
}

class Surveyor {
  private nodes = 0;
  private lists = 0;

  constructor(private readonly cursor: JsonCursor) {}

  object(depth: number): ObjectNode {
    const { cursor } = this;
    const node: ObjectNode = { kind: 'object', place: cursor.place, count: 0, objects: 0, members: new Map() };
    const most = depth === 0 ? MAX_COLUMNS : MOST_INNER_MEMBERS;
    for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) {
      if (cursor.peek() === OPEN_OBJECT) node.objects++;
      if (node.members.has(key)) node.problem ??= duplicateKey(cursor, key);
      if (++node.count <= most && (depth === 0 || this.nodes < MOST_NODES)) {
        node.members.set(detached(key), this.member(key, depth));
      } else {
        node.problem ??= tooManyKeys(cursor);
        cursor.skip(depth);
      }
    }
    return node;
  }

  private member(key: string, depth: number): JsonNode {
    const { cursor } = this;
    const first = cursor.peek();
    this.nodes++;
    if (first !== OPEN_ARRAY && first !== OPEN_OBJECT) {
      return { kind: 'value', text: detached(cursor.cell().slice(0, LONGEST_VALUE).toWellFormed()) };
    }
    if (depth > 0 && (depth >= DEEPEST || this.lists > MAX_SHEETS)) {
      cursor.skip(depth);
      return { kind: 'value', text: '' };
    }
    if (first === OPEN_OBJECT) return this.object(depth + 1);
    const list = surveyList(cursor, key === 'features');
    this.nodes += list.keys.names.length;
    if (list.objects > 0) this.lists++;
    if (depth > 0 || list.objects === 0 || (this.lists <= 2 * MAX_SHEETS && this.nodes <= 2 * MOST_NODES)) return list;
    throw cursor.error('This object holds too many lists to be a table.', 'too-large');
  }
}

/** Checks the whole file's syntax. */
export function outlineOf(file: TextFile): ListNode | ObjectNode {
  const cursor = new JsonCursor(file);
  const first = cursor.peek();
  if (first === END) {
    throw new TieoutError('empty-table', 'This file is empty.', { file: file.name, remedy: 'Export it again.' });
  }
  if (first === RECORD_SEPARATOR) return surveyWhole(file, true);
  if (first !== OPEN_ARRAY && first !== OPEN_OBJECT) throw cursor.unexpected('an object or a list of objects');
  const isList = first === OPEN_ARRAY;
  const root = isList
    ? surveyList(cursor, startsWithFeature(new JsonCursor(file), false))
    : new Surveyor(cursor).object(0);
  if (!isList && cursor.peek() === OPEN_OBJECT) return surveyWhole(file, true);
  if (cursor.peek() !== END) throw cursor.unexpected('the end of the file');
  return root;
}

export function nodeAt(root: JsonNode, path: readonly string[]): JsonNode | undefined {
  return path.reduce<JsonNode | undefined>(
    (node, key) => (node?.kind === 'object' ? node.members.get(key) : undefined),
    root,
  );
}

export function textAt(root: JsonNode, ...path: string[]): string | undefined {
  const node = nodeAt(root, path);
  return node?.kind === 'value' ? node.text : undefined;
}

/** Every list and object, outermost first. */
export function* branchesOf(node: JsonNode, path: string[] = []): Generator<[string[], ListNode | ObjectNode]> {
  if (node.kind === 'value') return;
  yield [path, node];
  if (node.kind === 'object') for (const [key, member] of node.members) yield* branchesOf(member, [...path, key]);
}

/** One text from each item of a short list: the item itself, or its member `key`. */
export function textsOf(file: TextFile, list: ListNode, key?: string): string[] {
  const cursor = new JsonCursor(file, list.place);
  const texts: string[] = [];
  for (const items = itemsOf(cursor, false); texts.length <= MAX_COLUMNS && !items.next().done;) {
    let text = '';
    if (cursor.peek() !== OPEN_OBJECT) text = cursor.cell();
    else {
      for (let each = cursor.firstKey(); each !== undefined; each = cursor.nextKey()) {
        if (each === key) text = cursor.cell();
        else cursor.skip();
      }
    }
    texts.push(text);
  }
  return texts;
}
