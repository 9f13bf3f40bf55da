import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { sampleSize, upperDeviationLimit } from '../../core/verifier/sampling/attributes.js';
import { lacksShared, shared } from '../support/workspace.js';

const cells = (name) => parse(readFileSync(shared('vectors', name)), { columns: true, cast: true });

describe.skipIf(lacksShared())("the AICPA's attribute sampling tables", () => {
  it('give every sample size', () => {
    const table = cells('aicpa-sample-sizes.csv');
    const sizes = table.map((cell) =>
      sampleSize({
        confidence: 100 - cell.risk_pct,
        tolerable: cell.tolerable_rate_pct,
        expected: cell.expected_rate_pct,
      }),
    );
    expect(sizes).toHaveLength(392);
    expect(sizes).toEqual(table.map((cell) => cell.recomputed_exact_binomial));
  });

  it('give every upper limit', () => {
    const table = cells('aicpa-upper-limits.csv');
    const limits = table.map((cell) =>
      upperDeviationLimit({ confidence: 100 - cell.risk_pct, size: cell.sample_size, deviations: cell.deviations }),
    );
    expect(limits).toHaveLength(462);
    expect(limits).toEqual(table.map((cell) => cell.upper_limit_pct));
  });
});
