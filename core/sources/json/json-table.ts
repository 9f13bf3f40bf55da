// JSON as a table. Opening reads the whole file once, since a key may first appear in the last row.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TextFile } from '../encoding.js';
import { describeContinuation } from '../portable/reader-words.js';
import { sharesColumns } from '../table/likeness.js';
import { Notes } from '../table/notes.js';
import { RELEASE_1, badReader, checkDecisions } from '../table/sealed.js';
import type { TableReader } from '../table/table-reader.js';
import type { Table, TableChoices, TableOptions } from '../table/table.js';
import { continuationOf } from './continuation.js';
import { choicesIn, findRowSets, guessSettings, isDescription } from './guess-json.js';
import { JsonCursor, OPEN_OBJECT, RECORD_SEPARATOR } from '../../platform/json-cursor.js';
import { geometryOf } from './json-geometry.js';
import { asPairs } from './json-pairs.js';
import { withNestedColumns } from './nested-columns.js';
import { outlineOf, surveyWhole, type JsonNode } from './outline.js';
import { SHAPES, rowSourceOf, type JsonSettings } from './shapes.js';

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((each) => typeof each === 'string');

const SETTINGS = {
  shape: (value: unknown) => SHAPES.some((shape) => shape === value),
  path: isTexts,
  sequence: (value: unknown) => value === true,
  names: isTexts,
  name_key: (value: unknown) => typeof value === 'string',
  nested: isTexts,
};

function noteOtherLists(
  file: TextFile,
  root: JsonNode,
  { path, shape }: JsonSettings,
  table: Table,
  notes: Notes,
): void {
  for (const { name, columns, settings } of findRowSets(file, root, table.columns, false)) {
    const [shorter, longer] = [path, settings.path].sort((one, other) => one.length - other.length);
    const isNested = shorter.every((key, at) => longer[at] === key);
    // The one object's own lists may be the true rows, whereas any other table holds all that lies inside it.
    if (isNested && (shape !== 'object' || settings.path.length === 0)) continue;
    const looksLikeRows = sharesColumns(table.columns, columns);
    if (looksLikeRows || !isDescription(settings.path)) notes.leave({ code: 'list', name, looksLikeRows });
  }
}

function tableOf(file: TextFile, root: JsonNode, settings: JsonSettings, version: number, notes: Notes): Table {
  const source = rowSourceOf(file, root, settings);
  if (version === RELEASE_1 && source.keys?.repeat) throw source.keys.repeat;
  const isSequence = root.kind === 'list' && root.isSequence;
  const ofFeatures = source.keys?.ofFeatures;
  const continuation = continuationOf(file, root, settings.path, source.count);
  if (continuation?.isPartial) {
    notes.warn(`${describeContinuation(continuation)} Download the other pages, and stamp them all.`);
  }
  const plain: Table = {
    name: file.name,
    format: isSequence ? 'jsonl' : ofFeatures ? 'geojson' : 'json',
    columns: source.columns,
    headerPlace: null,
    sheet: null,
    lineUnit: isSequence ? 'line' : ofFeatures ? 'feature' : 'item',
    warnings: notes.warnings,
    reader: { format: 'json', version },
    unread: notes.unread,
    continuation,
    rows: source.rows,
  };
  noteOtherLists(file, root, settings, plain, notes);
  const { nested: asked = [], ...rest } = settings;
  const table = settings.shape === 'pairs' ? asPairs(plain) : withNestedColumns(plain, asked);
  const nested = settings.shape === 'pairs' ? [] : table.columns.slice(plain.columns.length);
  const sealed = { ...rest, ...(nested.length > 0 && { nested }) };
  const outlines = ofFeatures && { geometry: geometryOf(file, root, settings.path, table) };
  return { ...table, ...outlines, reader: { format: 'json', version, encoding: file.encoding, settings: sealed } };
}

function rootOf(file: TextFile, maybeLines: boolean): JsonNode {
  const isLines = maybeLines && [OPEN_OBJECT, RECORD_SEPARATOR].includes(new JsonCursor(file).peek());
  return isLines ? surveyWhole(file, true) : outlineOf(file);
}

function guess(bytes: ByteSource, choices: TableChoices, version: number): Table {
  const notes = new Notes(bytes.name);
  const file = new TextFile(bytes, choices.encoding, notes.warn);
  const isRelease1 = version === RELEASE_1;
  const cursor = new JsonCursor(file);
  if (isRelease1 && cursor.peek() === RECORD_SEPARATOR) throw cursor.unexpected('an object or a list of objects');
  const root = rootOf(file, /\.(jsonl|ndjson)$/i.test(file.name));
  const { settings, sheet } = guessSettings(file, root, choices, isRelease1);
  if (root.kind === 'object' && root.problem && settings.shape !== 'keyed') throw root.problem;
  return { ...tableOf(file, root, { ...settings, nested: choices.expectColumns }, version, notes), sheet };
}

export const jsonReader: TableReader = {
  guess: (bytes, choices) => guess(bytes, choices, 1),
  open(bytes: ByteSource, reader: SealedReader) {
    checkDecisions(bytes.name, reader, ['encoding', 'settings'], SETTINGS);
    const settings = reader.settings as JsonSettings;
    if (!settings.shape || !settings.path) throw badReader(bytes.name, 'The recipe does not say where the rows are.');
    const file = new TextFile(bytes, reader.encoding);
    const root = rootOf(file, !!settings.sequence);
    if (root.kind === 'object' && root.problem && settings.shape !== 'keyed') throw root.problem;
    return tableOf(file, root, settings, reader.version, new Notes(bytes.name));
  },
};

/** As release 1 read it. */
export function openJson(bytes: ByteSource, { sheet, expectColumns, isLookup }: TableOptions): Table {
  return guess(bytes, { sheet, expectColumns, isLookup }, RELEASE_1);
}

/** The lists between which a user must choose; none if there is no choice to make. */
export function listJsonSheets(bytes: ByteSource): string[] {
  const file = new TextFile(bytes);
  const sets = choicesIn(file, outlineOf(file), [], false);
  return sets.length > 2 ? sets.map((set) => set.name) : [];
}
