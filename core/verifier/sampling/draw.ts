// The draw, which reviews record and which therefore never changes.
//
// The population is the current records that have an id, in the order of their first entries, numbered from 0.
// For counter = 0, 1, 2, …: take the SHA-256 of the UTF-8 of `tieout-sample-v1`, the seal's hex digest, the seed and
// the counter in decimal, joined by NUL; read it as a big-endian number; its remainder by the population is a pick.
// A repeated pick is skipped. So a larger sample begins with the smaller one.
import { sha256Hex } from '../../format/hashing/address.js';
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import { requireSound, type Examination } from '../examination.js';
import type { RecordRow } from '../records/views.js';
import { MAX_SAMPLE_SIZE, requireWhole } from './attributes.js';
import type { DrawRequest } from './views.js';

export interface Sample {
  readonly population: number;
  /** In the order drawn. */
  readonly records: readonly RecordRow[];
}

function drawPositions(sealDigest: string, seed: string, population: number, size: number): number[] {
  const picks = new Set<number>();
  for (let counter = 0; picks.size < size; counter++) {
    const digest = sha256Hex(['tieout-sample-v1', sealDigest, seed, counter].join('\0'));
    picks.add(Number(BigInt(`0x${digest}`) % BigInt(population)));
  }
  return [...picks];
}

/** The handles of the records that a sample is drawn from. */
export function samplePopulation(
  { records }: Examination,
  { dataset, field }: Pick<DrawRequest, 'dataset' | 'field'> = {},
): Uint32Array {
  // A row with a blank id is always quarantined, which spares reading the others.
  const blank = new Set(records.select({ statuses: ['quarantined'] }).filter((index) => records.row(index).id === ''));
  const all = records.select().filter((index) => !blank.has(index));
  if (dataset === undefined && field === undefined) return all;
  return all.filter((index) => {
    const row = records.row(index);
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
      population.length > 0 ? 'Choose a smaller size.' : 'Check the dataset and the field.',
    );
  }
  const positions = drawPositions(seal!.digest, seed, population.length, size);
  return { population: population.length, records: positions.map((at) => examination.records.row(population[at])) };
}
