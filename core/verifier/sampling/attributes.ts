// Attribute sampling, as in the AICPA's tables. All rates are percentages; the risk is 100 less the confidence.
//
// Size:  the least n at which finding at most ceil(n × expected) deviations has a chance no greater than the risk,
//        were the true rate the tolerable one. 95% confidence, 5% tolerable and 1% expected give 93.
// Limit: the least rate, in steps of 0.1, at which finding at most the deviations found has such a chance.
//        95% confidence and 1 deviation in 100 give 4.7.
import { TieoutError } from '../../platform/errors.js';
import { formatCount } from '../../platform/portable/text.js';
import { firstIndex } from '../kinds/grouped-items.js';
import { binomialAtMost, hypergeometricAtMost } from './distributions.js';

export const MAX_SAMPLE_SIZE = 1_000_000;
const MAX_POPULATION = 1_000_000_000;

/** Rates are held as whole parts of this, because in floating point 400 × 3.5% is just over 14, and would round to 15. */
const PARTS = 1_000_000;

export interface SizeRequest {
  readonly confidence: number;
  readonly tolerable: number;
  readonly expected: number;
  /** With it the distribution is hypergeometric; without it, binomial. */
  readonly population?: number;
}

export interface LimitRequest {
  readonly confidence: number;
  readonly size: number;
  readonly deviations: number;
  readonly population?: number;
}

function refuse(problem: string, remedy?: string): never {
  throw new TieoutError('sample-input', problem, { remedy });
}

export function requireWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  refuse(`The ${name} must be a whole number from ${formatCount(least)} to ${formatCount(most)}.`);
}

function toParts(name: string, percent: number): number {
  const exact = (percent * PARTS) / 100;
  if (!(percent >= 0 && percent < 100) || Math.abs(exact - Math.round(exact)) > 1e-6) {
    refuse(`The ${name} must be a percentage from 0 to under 100, with at most four decimals.`);
  }
  return Math.round(exact);
}

/** Says whether a chance is within the risk. The slack lets an exact tie, such as 5 in 100, survive rounding. */
function riskTest(confidence: number): (chance: number) => boolean {
  if (!(confidence >= 50 && confidence < 100)) {
    refuse('The confidence must be a percentage from 50 to under 100.', 'For 95%, give 95.');
  }
  const risk = (100 - confidence) / 100;
  return (chance) => chance <= risk * (1 + 1e-10);
}

/** The least number from `low` to `high` that passes a test which, once passed, stays passed. `high` if none does. */
function leastPassing(low: number, high: number, passes: (value: number) => boolean): number {
  return low + firstIndex(high - low, (step) => passes(low + step));
}

/** How many items to examine. It is the whole population where no smaller sample will do. */
export function sampleSize({ confidence, tolerable, expected, population }: SizeRequest): number {
  const isWithinRisk = riskTest(confidence);
  const tolerableParts = toParts('tolerable rate', tolerable);
  const expectedParts = toParts('expected rate', expected);
  if (expectedParts >= tolerableParts) {
    refuse('The expected rate must be below the tolerable rate.', 'No sample could support the conclusion otherwise.');
  }
  if (population !== undefined) requireWhole('population', population, 1, MAX_POPULATION);
  const chance = (deviations: number, size: number): number =>
    population === undefined
      ? binomialAtMost(deviations, size, tolerableParts / PARTS)
      : hypergeometricAtMost(deviations, size, Math.ceil((population * tolerableParts) / PARTS), population);

  // Allowing more deviations never lowers the chance, so the size that suffices for fewer is a floor to jump to.
  const allowedIn = (size: number): number => Math.ceil((size * expectedParts) / PARTS);
  const most = Math.min(population ?? Infinity, MAX_SAMPLE_SIZE);
  for (let size = 1; size <= most;) {
    const allowed = allowedIn(size);
    size = leastPassing(size, most + 1, (tried) => isWithinRisk(chance(allowed, tried)));
    if (size <= most && allowedIn(size) === allowed) return size;
  }
  if (most === population) return population;
  refuse(
    `The sample would be larger than ${formatCount(MAX_SAMPLE_SIZE)}.`,
    'Raise the tolerable rate, or lower the expected rate or the confidence.',
  );
}

/** The highest deviation rate that the sample leaves plausible, in percent, rounded up to 0.1. */
export function upperDeviationLimit({ confidence, size, deviations, population }: LimitRequest): number {
  const isWithinRisk = riskTest(confidence);
  requireWhole('sample size', size, 1, MAX_SAMPLE_SIZE);
  requireWhole('number of deviations', deviations, 0, size);
  if (population === undefined) {
    return leastPassing(1, 1000, (tenths) => isWithinRisk(binomialAtMost(deviations, size, tenths / 1000))) / 10;
  }
  requireWhole('population', population, size, MAX_POPULATION);
  const isRuledOut = (deviant: number): boolean =>
    isWithinRisk(hypergeometricAtMost(deviations, size, deviant, population));
  const mostDeviant = leastPassing(deviations + 1, population + 1, isRuledOut) - 1;
  return Math.ceil((mostDeviant * 1000) / population) / 10;
}
