// The draw, which reviews record and which therefore never changes.
//
// The population is the current records that have an id, in the order of their first entries, numbered from 0.
// For counter = 0, 1, 2, …: take the SHA-256 of the UTF-8 of `tieout-sample-v1`, the seal's hex digest, the seed and
// the counter in decimal, joined by NUL; read it as a big-endian number; its remainder by the population is a pick.
// A repeated pick is skipped. So a larger sample begins with the smaller one.
//
// A subset keeps that order, less the key items. Strata are taken in the order of their first records, each with
// ceil(size × its share) picks, and its name (the status, the source's address, or the value) after the seed.
import { sha256Hex } from '../../format/hashing/address.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { inRanges } from '../review/ranges.js';
import { plural } from '../../platform/portable/text.js';
import { requireSound, type Examination } from '../examination.js';
import type { RecordBook, RecordRow } from '../records/views.js';
import { MAX_SAMPLE_SIZE, requireWhole } from './attributes.js';
import type { DrawRequest, Stratifier, Stratum } from './views.js';

export interface Sample {
  readonly population: number;
  /** In the order drawn. */
  readonly records: readonly RecordRow[];
  readonly strata: readonly Stratum[];
  readonly keyItems: readonly RecordRow[];
}

function drawPositions(sealDigest: string, seed: readonly string[], population: number, size: number): number[] {
  const picks = new Set<number>();
  for (let counter = 0; picks.size < size; counter++) {
    const digest = sha256Hex(['tieout-sample-v1', sealDigest, ...seed, counter].join('\0'));
    picks.add(Number(BigInt(`0x${digest}`) % BigInt(population)));
  }
  return [...picks];
}

function sourceFinder(records: RecordBook): (row: RecordRow) => string {
  const addresses = new Map(records.tokens().map(({ token, sourceAddress }) => [token, sourceAddress]));
  return ({ token }) => addresses.get(token ?? '') ?? '';
}

function strataOf({ records }: Examination, population: Uint32Array, by: Stratifier): Map<string, number[]> {
  const nameOf = by === 'source' ? sourceFinder(records) : (row: RecordRow): string => row[by] ?? '';
  return groupBy([...population], (index) => nameOf(records.row(index)));
}

function keyItemsOf({ records }: Examination, entries: readonly number[] = []): RecordRow[] {
  return [...new Set(entries)].map((seq) => {
    const index = records.recordAt(seq);
    const row = index === undefined ? undefined : records.row(index);
    if (row?.seq === seq && row.status !== 'retired') return row;
    throw new TieoutError('sample-input', `The key item at entry ${seq} is not a current record.`);
  });
}

/** The handles of the records that a sample is drawn from. */
export function samplePopulation(
  { records }: Examination,
  { dataset, field, status, source, changedSince, keyEntries = [] }: Omit<DrawRequest, 'size' | 'seed'> = {},
): Uint32Array {
  // A row with a blank id is always quarantined, which spares reading the others.
  const blank = new Set(records.select({ statuses: ['quarantined'] }).filter((index) => records.row(index).id === ''));
  const keys = new Set(keyEntries);
  const isWanted = (seq: number): boolean => !keys.has(seq) && (!changedSince || inRanges(changedSince.entries, seq));
  const all = records
    .select({ statuses: status && [status] }, changedSince || keys.size > 0 ? isWanted : undefined)
    .filter((index) => !blank.has(index));
  if ((dataset ?? field ?? source) === undefined) return all;
  const sourceOf = sourceFinder(records);
  return all.filter((index) => {
    const row = records.row(index);
    if (source !== undefined && sourceOf(row) !== source) return false;
    return row.dataset === (dataset ?? row.dataset) && row.field === (field ?? row.field);
  });
}

/** The sample that this bundle's seal and the auditor's seed determine. */
export function drawSample(examination: Examination, request: DrawRequest): Sample {
  const { type, path, seal } = examination.evidence;
  const refusal = (problem: string, remedy: string): TieoutError =>
    new TieoutError('sample-input', problem, { file: path, remedy });
  if (type !== 'bundle') throw refusal(`A sample cannot be drawn from a ${type}.`, 'Name a sealed bundle.');
  requireSound(examination);
  const { size, seed } = request;
  requireWhole('sample size', size, 1, MAX_SAMPLE_SIZE);
  if (seed.trim() === '' || seed.includes('\0') || !seed.isWellFormed()) {
    throw refusal('The seed is blank or is not text.', 'Choose one that the analyst could not have known.');
  }
  const population = samplePopulation(examination, request);
  if (size > population.length) {
    throw refusal(
      `A sample of ${plural(size, 'record')} cannot be drawn from ${plural(population.length, 'record')}.`,
      population.length > 0 ? 'Choose a smaller size.' : 'Check the dataset, the field and the subset.',
    );
  }
  const { stratify } = request;
  const parts = stratify ? [...strataOf(examination, population, stratify)] : [['', population] as const];
  const drawn = parts.map(([name, members]) => {
    const share = Math.ceil((size * members.length) / population.length);
    const positions = drawPositions(seal!.digest, stratify ? [seed, name] : [seed], members.length, share);
    const label = stratify === 'source' ? (examination.sources.get(name)?.name ?? name) : name;
    const stratum = { name: label, population: members.length, size: share };
    return { stratum, rows: positions.map((at) => examination.records.row(members[at])) };
  });
  return {
    population: population.length,
    records: drawn.flatMap(({ rows }) => rows),
    strata: stratify ? drawn.map(({ stratum }) => stratum) : [],
    keyItems: keyItemsOf(examination, request.keyEntries),
  };
}
