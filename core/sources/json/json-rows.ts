// Reads JSON objects as rows, learning the columns as their keys appear.
import { quoted } from '../../platform/portable/text.js';
import { MAX_COLUMNS } from '../limits.js';
import { normalizeHeader } from '../table/columns.js';
import { LITERAL_PATTERN, OPEN_OBJECT, type JsonCursor } from '../../platform/json-cursor.js';

/** Where GeoJSON and Esri JSON keep a feature's fields. */
const FEATURE_FIELDS = new Set(['properties', 'attributes']);
const FEATURE_FRAME = new Set(['type', 'geometry', 'bbox']);
const MAX_KEY_LENGTH = 1000;
const NO_COLUMN = -1;
/** The column that gives a feature's geometry as written. It has no name. */
export const GEOMETRY = -2;

/** A shortcut is compiled after this many rows with the same keys, and only a few times in a file. */
const SHORTCUT_AFTER = 50;
const MOST_SHORTCUTS = 8;
const MOST_SHORTCUT_KEYS = 100;
const PLAIN_TEXT = String.raw`[^"\\\x00-\x1f]*`;

/** Matches a whole row that has just these keys, on one line, with no escape or nested value. */
interface Shortcut {
  readonly pattern: RegExp;
  /** For each captured value, its column. A value has two groups: a string's content, or a literal. */
  readonly columns: readonly number[];
}

export class JsonColumns {
  /** Why these cannot be read as rows; and the first key that a row has twice, which release 1 refused. */
  problem: Error | undefined;
  repeat: Error | undefined;
  private readonly keys: string[] = [];
  private readonly fields = new Map<string, number>();
  /** A feature's own members, such as its id. */
  private readonly members = new Map<string, number>();
  /** A key that a row has twice, as in a joined layer, is two columns of one name. This leads from one to the next. */
  private readonly twins = new Map<number, number>();

  constructor(readonly ofFeatures: boolean) {}

  /** A feature's own member is called `feature.id` where a property has its name. */
  get names(): string[] {
    const taken = new Set([...this.fields.keys()].map(normalizeHeader));
    const clashes = (key: string, at: number): boolean =>
      this.members.get(key) === at && taken.has(normalizeHeader(key));
    return this.keys.map((key, at) => (clashes(key, at) ? `feature.${key}` : key));
  }

  keyAt(column: number): string {
    return this.keys[column];
  }

  indexOf(key: string, isMember: boolean, cursor: JsonCursor): number {
    const known = isMember ? this.members : this.fields;
    let column = known.get(key);
    if (column === undefined && (column = this.add(key, cursor)) !== NO_COLUMN) known.set(this.keys[column], column);
    return column;
  }

  twinOf(column: number, cursor: JsonCursor): number {
    this.repeat ??= duplicateKey(cursor, this.keys[column]);
    if (!this.twins.has(column)) this.twins.set(column, this.add(this.keys[column], cursor));
    return this.twins.get(column)!;
  }

  private add(key: string, cursor: JsonCursor): number {
    // Copied, because a slice would keep its chunk of the file in memory.
    if (this.keys.length < MAX_COLUMNS && key.length <= MAX_KEY_LENGTH) return this.keys.push(detached(key)) - 1;
    this.problem ??= tooManyKeys(cursor);
    return NO_COLUMN;
  }
}

export const detached = (slice: string): string => Buffer.from(slice).toString();

export function tooManyKeys(cursor: JsonCursor): Error {
  const problem = `The rows have more than ${MAX_COLUMNS} different keys, or one over ${MAX_KEY_LENGTH} characters.`;
  return cursor.error(problem, 'too-large', 'Write each row as an object whose keys are the column names.');
}

export function duplicateKey(cursor: JsonCursor, key: string): Error {
  const remedy = 'Remove one of them: programs disagree on which counts.';
  return cursor.error(`The key ${quoted(key)} appears twice in one object.`, 'duplicate-column', remedy);
}

export class JsonRowReader {
  /** The last row's wanted cells, by column. */
  readonly cells: string[] = [];
  private readonly wantedColumns: number[];
  /** The number of the last row in which each column appeared. */
  private readonly seenIn: number[] = [];
  private row = 0;
  private order: number[] = [];
  private sameOrder = 0;
  private shortcut: Shortcut | undefined;
  private shortcutsMade = 0;

  constructor(
    private readonly cursor: JsonCursor,
    private readonly columns: JsonColumns,
    private readonly wanted: Uint8Array = new Uint8Array(),
    private readonly keepsGeometry = false,
  ) {
    this.wantedColumns = [...wanted.keys()].filter((column) => wanted[column]);
  }

  /** Reads the object at the cursor. False if it is empty. */
  read(): boolean {
    const { cursor, cells, shortcut } = this;
    if (cursor.peek() !== OPEN_OBJECT) {
      cursor.skip();
      const remedy = 'Write each row as an object, such as {"parcel_id": "007", "raw_value": "R-1"}.';
      throw cursor.error('This row is not a JSON object.', 'malformed-table', remedy);
    }
    for (const column of this.wantedColumns) cells[column] = '';
    const found = shortcut && cursor.match(shortcut.pattern);
    if (found) {
      for (let at = 0; at < shortcut.columns.length; at++) {
        const literal = found[2 * at + 2];
        cells[shortcut.columns[at]] = found[2 * at + 1] ?? (literal === 'null' ? '' : literal);
      }
      this.sameOrder = 0;
      return true;
    }
    this.row++;
    if (this.columns.ofFeatures) return this.readFeature();
    const order = this.readFields();
    this.learn(order);
    return order.length > 0;
  }

  private readFields(): number[] {
    const order: number[] = [];
    for (let key = this.cursor.firstKey(); key !== undefined; key = this.cursor.nextKey()) {
      order.push(this.readValue(key, false));
    }
    return order;
  }

  private readFeature(): boolean {
    const { cursor } = this;
    const seen = new Set<string>();
    if (this.keepsGeometry) this.cells[GEOMETRY] = '';
    for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) {
      if (seen.has(key)) this.columns.problem ??= duplicateKey(cursor, key);
      seen.add(key);
      if (FEATURE_FIELDS.has(key) && cursor.peek() === OPEN_OBJECT) this.readFields();
      else if (key === 'geometry' && this.keepsGeometry) this.cells[GEOMETRY] = cursor.cell();
      else if (FEATURE_FIELDS.has(key) || FEATURE_FRAME.has(key)) cursor.skip();
      else this.readValue(key, true);
    }
    return seen.size > 0;
  }

  private readValue(key: string, isMember: boolean): number {
    let column = this.columns.indexOf(key, isMember, this.cursor);
    while (column !== NO_COLUMN && this.seenIn[column] === this.row) column = this.columns.twinOf(column, this.cursor);
    this.seenIn[column] = this.row;
    if (this.wanted[column] === 1) this.cells[column] = this.cursor.cell();
    else this.cursor.skip();
    return column;
  }

  private learn(order: number[]): void {
    const isSame = order.length === this.order.length && order.every((column, at) => column === this.order[at]);
    this.sameOrder = isSame ? this.sameOrder + 1 : 0;
    this.order = order;
    if (this.sameOrder !== SHORTCUT_AFTER || this.shortcutsMade >= MOST_SHORTCUTS) return;
    if (this.columns.problem || order.length === 0 || order.length > MOST_SHORTCUT_KEYS) return;
    const members = order.map((column) => {
      const key = JSON.stringify(this.columns.keyAt(column)).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      const value = this.wanted[column]
        ? `"(${PLAIN_TEXT})"|(${LITERAL_PATTERN})`
        : `"${PLAIN_TEXT}"|${LITERAL_PATTERN}`;
      return `${key} ?: ?(?:${value})`;
    });
    this.shortcutsMade++;
    this.shortcut = {
      pattern: new RegExp(`\\{ ?${members.join(', ?')} ?\\}`, 'y'),
      columns: order.filter((column) => this.wanted[column]),
    };
  }
}
