// Tables that were sealed with no recipe are read as release 1 read them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bytesSource, openTable, withExamination } from '../../core/index.js';
import { cellsOf } from '../support/golden.mjs';
import { projectRoot } from '../support/workspace.js';

const fixture = (name) => join(projectRoot, 'test/fixtures/release-1', name);
const released = (name) => JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8'));

it.each(Object.entries(released('cells')))('reads the same cells from %s', (name, cells) => {
  expect(cellsOf(() => openTable(bytesSource(name, readFileSync(fixture(`corpus/${name}`)))))).toEqual(cells);
});

it('gives each stored record the status that it had', async () => {
  const statuses = {};
  await withExamination(fixture('corpus.zip'), ({ records }) => {
    for (const handle of records.select()) {
      const { dataset, id, value, status } = records.row(handle);
      (statuses[dataset] ??= []).push([id, value, status]);
    }
  });
  // Release 1 verified a 0 for formulas that no spreadsheet had calculated.
  const corrected = { 'uncomputed-formulas.xlsx': ['A', 'B'].map((id) => [id, '0', 'needs-review']) };
  expect(statuses).toEqual({ ...released('statuses'), ...corrected });
});
