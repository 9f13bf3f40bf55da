// The analyst's side: which part of a JSON file is the table.
import type { TextFile } from '../encoding.js';
import { countExpected } from '../table/columns.js';
import { bestCandidates, onlyCandidate, sheetNamed, type Candidate } from '../table/sheet-choice.js';
import type { TableOptions } from '../table/table.js';
import { wantsPairs } from './json-pairs.js';
import { branchesOf, nodeAt, textAt, textsOf, type JsonNode, type ListNode, type ObjectNode } from './outline.js';
import { KEY_COLUMN, columnMembers, type JsonSettings } from './shapes.js';

/** The name by which the top object is chosen over its lists. */
const TOP_OBJECT = '(top level)';
/** Where CKAN, pandas, Socrata and Table Schema name the columns, from beside the rows. */
const NAME_LISTS = [['fields'], ['columns'], ['headers'], ['meta', 'view', 'columns'], ['schema', 'fields'], ['meta']];
const NAME_KEYS = ['fieldName', 'id', 'name', 'title', 'label'];
const DESCRIPTIONS = /^(fields|columns|_?links|meta|metadata|schema|crs|geometry|spatialReference|fieldAliases)$/;

export interface RowSet extends Candidate {
  readonly settings: JsonSettings;
}

/** Whether a part of a reply describes the rows, by the name that servers give such parts. */
export const isDescription = (path: readonly string[]): boolean => path.some((key) => DESCRIPTIONS.test(key));

const rowSet = (settings: JsonSettings, columns: readonly string[]): RowSet => ({
  name: settings.path.join('.') || TOP_OBJECT,
  columns,
  settings,
});

function namedLists(file: TextFile, root: JsonNode, path: string[], expected: readonly string[]): RowSet[] {
  for (const names of NAME_LISTS.map((keys) => [...path.slice(0, -1), ...keys])) {
    const list = nodeAt(root, names);
    if (list?.kind !== 'list' || list.count === 0 || list.lists > 0) continue;
    const keys = list.objects > 0 ? NAME_KEYS.filter((key) => list.keys.names.includes(key)) : [undefined];
    const sets = keys.map((key) =>
      rowSet({ shape: 'lists', path, names, ...(key && { name_key: key }) }, textsOf(file, list, key)),
    );
    // Socrata's `id` is a number of its own.
    const named = sets.filter(({ columns }) => !columns.every((name) => /^-?\d+$/.test(name)));
    if (sets.length > 0) return bestCandidates(named.length > 0 ? named : sets, expected).slice(0, 1);
  }
  return [];
}

function setsInList(
  file: TextFile,
  root: JsonNode,
  path: string[],
  list: ListNode,
  expected: readonly string[],
): RowSet[] {
  const { keys, objects, lists, count, place } = list;
  if (objects > 0 || keys.ofFeatures || (list === root && (lists < count || count === 0))) {
    const shape = keys.ofFeatures ? 'features' : 'objects';
    return [rowSet({ shape, path, ...(list.isSequence && { sequence: true }) }, keys.names)];
  }
  if (lists < count || (list !== root && (isDescription(path) || /^(coordinates|rings|paths)$/.test(path.at(-1)!))))
    return [];
  if (count === 0 && !/^(records|data|rows)$/.test(path.at(-1)!)) return [];
  const named = list === root ? [] : namedLists(file, root, path, expected);
  if (named.length > 0 || count === 0) return named;
  const first = list.isSequence ? [] : textsOf(file, { ...list, place: { ...place, offset: place.offset + 1 } });
  const areNames = first.length > 0 && first.every((name) => /^[^[{]/.test(name) && Number.isNaN(Number(name)));
  return areNames || list === root ? [rowSet({ shape: 'lists', path }, first)] : [];
}

const areNumbers = (keys: readonly string[]): boolean => keys.every((key) => /^\d+$/.test(key));

function setsInObject(path: string[], object: ObjectNode, expected: readonly string[]): RowSet[] {
  const members = columnMembers(object);
  if (members.length === 0) return [];
  const outer = members.map(([name]) => name);
  const first = members[0][1];
  const asColumns = rowSet({ shape: 'columns', path }, outer);
  const isWanted = countExpected(outer, expected) > 0;
  if (first.kind === 'list') {
    const isPlain = members.every(([, list]) => list.kind === 'list' && list.objects + list.lists === 0);
    const isEven = members.length > 1 && members.every(([, list]) => list.count === first.count);
    const isLikely = isPlain && first.count > 0 && (isEven || isWanted);
    return isLikely || ((isEven || isPlain) && countExpected(outer, expected) > 1) ? [asColumns] : [];
  }
  if (object.objects < object.count) return [];
  const inner = [...first.members.keys()];
  const isAlike = members.every(([, each]) => each.kind === 'object' && inner.some((key) => each.members.has(key)));
  const holdsRows = [...first.members.values()].some((each) => each.kind === 'list' && each.objects + each.lists > 0);
  const asKeyed = rowSet({ shape: 'keyed', path }, [...inner, KEY_COLUMN]);
  if (isWanted) return [asColumns];
  if (holdsRows) return [];
  if (countExpected(inner, expected) > 0 && (isAlike || areNumbers(outer))) return [asKeyed];
  if (!isAlike || (members.length < 2 && !areNumbers(outer))) return [];
  return [areNumbers(inner) || (!areNumbers(outer) && first.count > object.count) ? asColumns : asKeyed];
}

/** Every way to read the file as rows but as one object. Release 1 knew only lists of objects, at most one key deep. */
export function findRowSets(
  file: TextFile,
  root: JsonNode,
  expected: readonly string[],
  isRelease1: boolean,
): RowSet[] {
  if (isRelease1 && root.kind === 'list') {
    const shape = root.keys.ofFeatures ? 'features' : 'objects';
    return [rowSet({ shape, path: [], ...(root.isSequence && { sequence: true }) }, root.keys.names)];
  }
  const sets: RowSet[] = [];
  for (const [path, node] of branchesOf(root)) {
    if (isRelease1 && !(node.kind === 'list' && path.length === 1 && (node.objects > 0 || node.keys.ofFeatures)))
      continue;
    const isInside = sets.some(({ settings }) => settings.path.every((key, at) => path[at] === key));
    if (node.kind === 'list') sets.push(...setsInList(file, root, path, node, expected));
    else if (!isInside) sets.push(...setsInObject(path, node, expected));
  }
  return sets;
}

/** Those among which a user may have to choose, with the top object last if it can be one row. */
export function choicesIn(file: TextFile, root: JsonNode, expected: readonly string[], isRelease1: boolean): RowSet[] {
  const sets = findRowSets(file, root, expected, isRelease1);
  if (root.kind !== 'object') return sets;
  const type = textAt(root, 'type');
  const features = sets.find(({ name }) => name === 'features');
  if (features && (type === 'FeatureCollection' || root.members.has('geometryType'))) return [features];
  const top = rowSet({ shape: 'object', path: [] }, [...root.members.keys()]);
  if (type === 'Feature') return [top];
  const isNested = expected.some((name) => name.includes('.') && nodeAt(root, name.split('.'))?.kind === 'value');
  if (isNested) return [...sets.filter(({ settings }) => settings.path.length > 0), top];
  const isTaken = sets.some(({ name }) => name === TOP_OBJECT);
  const values = top.columns.filter((key) => root.members.get(key)!.kind === 'value');
  if (isTaken && countExpected(values, expected) === 0) return sets;
  const likely = sets.filter((set) => !isDescription(set.settings.path) || countExpected(set.columns, expected) > 0);
  return [...(isRelease1 ? sets : likely.filter(({ name }) => name !== TOP_OBJECT)), top];
}

function choose(file: string, sets: readonly RowSet[], sheet: string | undefined, expected: readonly string[]): RowSet {
  if (sets.length === 1) return sets[0];
  if (sheet !== undefined) return sheetNamed(file, sets, sheet);
  // An object with a list in it is a wrapper, unless it has expected columns of its own.
  const last = sets.at(-1)!;
  const isWrapper = last.settings.shape === 'object' && countExpected(last.columns, expected) === 0;
  const best = bestCandidates(isWrapper ? sets.slice(0, -1) : sets, expected);
  const plain = best.filter(({ settings: { shape, path } }) => path.length <= 1 && /^(object|feature)/.test(shape));
  return onlyCandidate(file, plain.length > 0 ? plain : best, 'lists of rows');
}

export function guessSettings(
  file: TextFile,
  root: JsonNode,
  options: TableOptions,
  isRelease1: boolean,
): { settings: JsonSettings; sheet: string | null } {
  const names = options.expectColumns ?? [];
  const expected = [...names, ...names.map((name) => name.split('.')[0])];
  const sets = choicesIn(file, root, expected, isRelease1);
  const { settings, name } = choose(file.name, sets, options.sheet, expected);
  const sheet = sets.length > 1 && options.sheet !== undefined ? name : null;
  return {
    settings: settings.shape === 'object' && wantsPairs(options) ? { shape: 'pairs', path: [] } : settings,
    sheet,
  };
}
