import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sampleSize, upperDeviationLimit } from '../../../core/verifier/sampling/attributes.js';
import { lacksProgram } from '../../support/workspace.js';

/** The definitions, in exact fractions and by plain search. */
const ORACLE = `
import json, sys
from fractions import Fraction as F
from math import ceil, comb
def at_most(k, n, bad, total):
    return F(sum(comb(bad, i) * comb(total - bad, n - i) for i in range(min(k, n) + 1)), comb(total, n))
def answer(confidence, tolerable, expected, population, deviations):
    risk, bad = F(100 - confidence, 100), ceil(F(population * tolerable, 100))
    sizes = range(1, population + 1)
    size = next((n for n in sizes if at_most(ceil(F(n * expected, 100)), n, bad, population) <= risk), population)
    most = max(b for b in range(population + 1) if at_most(min(deviations, size), size, b, population) > risk)
    return [size, ceil(F(most * 1000, population)) / 10]
print(json.dumps([answer(**case) for case in json.load(sys.stdin)]))`;

describe('attribute sampling', () => {
  it.each([
    [95, 5, 0, 59],
    [95, 5, 1, 93],
    [90, 5, 3.5, 400],
    [90, 8, 7, 1300],
  ])('at %d%% confidence, %d%% tolerable and %d%% expected takes %d', (confidence, tolerable, expected, size) => {
    expect(sampleSize({ confidence, tolerable, expected })).toBe(size);
  });

  it.each([
    [100, 1, 4.7],
    [20, 0, 14],
    [20, 20, 100],
  ])('gives %d items with %d deviations a limit of %d%%', (size, deviations, limit) => {
    expect(upperDeviationLimit({ confidence: 95, size, deviations })).toBe(limit);
  });

  it('counts a chance that equals the risk as within it', () => {
    expect(sampleSize({ confidence: 95, tolerable: 1, expected: 0, population: 100 })).toBe(95);
  });

  it('approaches the binomial size in a large population', () => {
    expect(sampleSize({ confidence: 95, tolerable: 5, expected: 1, population: 10_000_000 })).toBe(93);
  });

  it.skipIf(lacksProgram('python3'))('agrees with exact arithmetic in a finite population', () => {
    const arbitrary = fc.record({
      confidence: fc.constantFrom(80, 90, 95, 99),
      tolerable: fc.integer({ min: 4, max: 20 }),
      expected: fc.integer({ min: 0, max: 3 }),
      population: fc.integer({ min: 1, max: 600 }),
      deviations: fc.integer({ min: 0, max: 5 }),
    });
    const cases = fc.sample(arbitrary, { seed: 4, numRuns: 120 });
    const answers = cases.map((each) => {
      const size = sampleSize(each);
      return [size, upperDeviationLimit({ ...each, size, deviations: Math.min(each.deviations, size) })];
    });
    expect(answers).toEqual(JSON.parse(execFileSync('python3', ['-c', ORACLE], { input: JSON.stringify(cases) })));
  });

  it.each([
    [{ confidence: 0.95 }, /For 95%, give 95/],
    [{ confidence: 100 }, /confidence/],
    [{ tolerable: 100 }, /tolerable rate must be a percentage/],
    [{ expected: NaN }, /expected rate must be a percentage/],
    [{ expected: 5 }, /below the tolerable/],
    [{ tolerable: 0.0001, expected: 0 }, /larger than 1,000,000/],
    [{ population: 0 }, /population/],
  ])('refuses a plan with %o', (change, message) => {
    expect(() => sampleSize({ confidence: 95, tolerable: 5, expected: 1, ...change })).toThrow(message);
  });

  it.each([{ size: 0 }, { deviations: 11 }, { deviations: 0.5 }, { population: 9 }])(
    'refuses a result with %o',
    (change) => {
      expect(() => upperDeviationLimit({ confidence: 95, size: 10, deviations: 0, ...change })).toThrow(/whole number/);
    },
  );
});
