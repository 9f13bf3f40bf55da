// Which of this period's files stands for each file that a job names.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { TieoutError, explainError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { LIKENESSES, fitsPattern, hasSameEnding, inNaturalOrder, plainName } from './file-names.js';
import { PATH_KEYS, readJob, type JobStamp } from './job-file.js';

/** These come anew each period. Mappings and districts stay the job's own, unless others are given. */
export const PERIODIC = ['records', 'source', 'sources'];
/** Hidden files, Office's locks, and the files that go with a shapefile. */
const INCIDENTAL = /^(\.|~\$)|\.(shx|prj|cpg|sbn|sbx|qix|shp\.xml)$|^(thumbs\.db|desktop\.ini)$/i;

export interface JobFiles {
  /** This period's files, or folders that hold them. Without any, the job's own paths are read. */
  readonly files?: readonly string[];
  /** By an input's name: the file to read for it. */
  readonly assign?: Readonly<Record<string, string | readonly string[]>>;
  /** The names of the stamps to run; by default all. */
  readonly only?: readonly string[];
}

export interface JobInput {
  /** As the job spells it. */
  readonly name: string;
  /** The option under which it first appears: `records`, `source`, `mapping`. */
  readonly role: string;
  /** The names of the stamps that read it. */
  readonly stamps: readonly string[];
  /** What will be read. Empty if nothing was found, or if it could be any of `candidates`. */
  readonly paths: readonly string[];
  readonly candidates: readonly string[];
}

export interface MatchedFiles {
  readonly inputs: readonly JobInput[];
  /** Files that were given, and stand for nothing in the job. */
  readonly unplaced: readonly string[];
}

interface Slot extends JobInput {
  readonly stamps: string[];
  paths: string[];
  candidates: string[];
  readonly named: readonly string[];
  readonly takesPages: boolean;
}

/** What an option's value names: one input, or for further mappings one each. */
export function inputsIn(key: string, value: string | readonly string[]): { name: string; named: string[] }[] {
  const named = [value].flat();
  return key === 'records' ? [{ name: named.join(', '), named }] : named.map((name) => ({ name, named: [name] }));
}

function slotsOf(stamps: readonly JobStamp[]): Slot[] {
  const slots = new Map<string, Slot>();
  for (const stamp of stamps) {
    for (const role of PATH_KEYS) {
      const value = stamp[role as 'records'] as JobStamp['records'] | undefined;
      for (const { name, named } of value === undefined ? [] : inputsIn(role, value)) {
        const takesPages = role === 'records' && typeof value !== 'string';
        if (!slots.has(name)) slots.set(name, { name, role, stamps: [], paths: [], candidates: [], named, takesPages });
        if (!slots.get(name)!.stamps.includes(stamp.name)) slots.get(name)!.stamps.push(stamp.name);
      }
    }
  }
  return [...slots.values()];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
}

const listFolder = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (INCIDENTAL.test(name) ? [] : join(folder, name)));

function take(slot: Slot, found: readonly string[]): void {
  if (slot.takesPages || found.length === 1) slot.paths = inNaturalOrder([...slot.paths, ...found]);
  else slot.candidates = inNaturalOrder(found);
}

/** Gives the files that are left. A file that could stand for two inputs is given to neither. */
function deal(slots: readonly Slot[], files: readonly string[]): string[] {
  let left = [...files];
  const isOpen = ({ paths, candidates }: Slot): boolean => paths.length + candidates.length === 0;
  for (const isLike of [...LIKENESSES, hasSameEnding]) {
    const open = slots.filter((slot) =>
      isLike === hasSameEnding
        ? isOpen(slot) && PERIODIC.includes(slot.role)
        : isOpen(slot) || (slot.takesPages && slot.candidates.length === 0),
    );
    const fits = ({ named }: Slot, path: string): boolean => named.some((name) => isLike(name, path));
    const offers = open.map((slot) => left.filter((path) => fits(slot, path)));
    for (const [at, found] of offers.entries()) {
      const rivals = (isLike === hasSameEnding ? open : slots).filter((slot) => slot !== open[at]);
      const isShared = found.some((path) => rivals.some((slot) => fits(slot, path)));
      if (isShared && open[at].paths.length === 0) open[at].candidates = inNaturalOrder(found);
      else if (!isShared) take(open[at], found);
    }
    // One that is like an input which has its file already is a second copy, and stands for no other.
    left = left.filter((path) => isLike === hasSameEnding || !slots.some((slot) => fits(slot, path)));
  }
  return files.filter((path) => !slots.some(({ paths, candidates }) => [...paths, ...candidates].includes(path)));
}

function inJobFolder(folder: string, named: string): string[] {
  const path = resolve(folder, named.replaceAll('\\', '/'));
  if (existsSync(path)) return [path];
  if (!basename(path).includes('*') || !existsSync(dirname(path))) return [];
  return listFolder(dirname(path)).filter((other) => fitsPattern(path, other));
}

function noSuch(file: string, what: string, name: string, known: readonly string[]): TieoutError {
  const remedy = `It has ${known.map(quoted).join(', ')}.`;
  return new TieoutError('bad-option', `The job has no ${what} called ${quoted(name)}.`, { file, remedy });
}

export function chosenStamps(file: string, stamps: readonly JobStamp[], only: JobFiles['only']): readonly JobStamp[] {
  const names = stamps.map(({ name }) => name);
  const stray = only?.find((name) => !names.includes(name));
  if (stray !== undefined) throw noSuch(file, 'stamp', stray, names);
  return only?.length ? stamps.filter(({ name }) => only.includes(name)) : stamps;
}

/** Says what `runJob` would read, and reads none of it. */
export function matchJobFiles(file: string, { files = [], assign = {}, only }: JobFiles = {}): MatchedFiles {
  const slots = slotsOf(chosenStamps(file, readJob(file).stamps, only));
  for (const [name, given] of Object.entries(assign)) {
    const alike = slots.filter((each) => plainName(each.name) === plainName(name) || each.role === name);
    const slot = slots.find((each) => each.name === name) ?? (alike.length === 1 ? alike[0] : undefined);
    if (!slot)
      throw noSuch(
        file,
        'one file',
        name,
        slots.map((each) => each.name),
      );
    take(
      slot,
      [given].flat().map((path) => resolve(path)),
    );
  }
  const assigned = slots.flatMap(({ paths }) => paths);
  const open = slots.filter(({ paths }) => paths.length === 0);
  const given = [...new Set(files.map((path) => resolve(path)))].filter((path) => !assigned.includes(path));
  const folders = deal(
    open.filter(({ role }) => role === 'sources'),
    given.filter(isFolder),
  );
  const offered = [...given, ...folders.flatMap(listFolder)].filter(
    (path) => !isFolder(path) && path !== resolve(file) && !assigned.includes(path),
  );
  const left = deal(
    open.filter(({ role }) => role !== 'sources'),
    [...new Set(offered)],
  );
  // Last period's file must never be stamped as this period's for want of a new one.
  const readsOwn = ({ role }: Slot): boolean => files.length === 0 || !PERIODIC.includes(role);
  for (const slot of open)
    if (readsOwn(slot) && slot.paths.length + slot.candidates.length === 0)
      take(slot, [...new Set(slot.named.flatMap((named) => inJobFolder(dirname(resolve(file)), named)))]);
  const shapefiles = slots.flatMap(({ paths }) => paths).map((path) => path.replace(/\.shp$/i, '.dbf').toLowerCase());
  return {
    inputs: slots.map(({ name, role, stamps, paths, candidates }) => ({ name, role, stamps, paths, candidates })),
    unplaced: left.filter((path) => !INCIDENTAL.test(basename(path)) && !shapefiles.includes(path.toLowerCase())),
  };
}
