// Pins the cells that each version of each sealed reader gives. If this fails, the change needs a new version.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { isKnownTableReader, openSealedTable } from '../../../../core/sources/registry.js';
import { cellsOf } from '../../../support/golden.mjs';
import { projectRoot } from '../../../support/workspace.js';
import { source } from './read.js';

const fixtures = join(projectRoot, 'test/fixtures');
const pinned = readdirSync(join(fixtures, 'readers'))
  .filter((name) => name.endsWith('.jsonl'))
  .flatMap((name) =>
    readFileSync(join(fixtures, 'readers', name), 'utf8')
      .trimEnd()
      .split('\n'),
  )
  .map((line) => JSON.parse(line));

it.each(pinned)('$reader.format $reader.version reads $file as it always has', async ({ file, reader, cells }) => {
  const table = await openSealedTable(source('blob', readFileSync(join(fixtures, file))), reader);
  expect(cellsOf(() => table)).toEqual(cells);
});

it('has cells for the newest version of each reader', () => {
  const versions = new Set(pinned.map(({ reader }) => `${reader.format} ${reader.version}`));
  const unpinned = pinned
    .map(({ reader }) => ({ format: reader.format, version: reader.version + 1 }))
    .filter((next) => isKnownTableReader(next) && !versions.has(`${next.format} ${next.version}`));
  expect([unpinned, versions.size >= 3]).toEqual([[], true]);
});
