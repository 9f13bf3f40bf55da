// npm run bench [-- GROUP...]: prints the table of docs/performance.md.
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { RUNS, at, shared, tieout } from './harness.mjs';
import { growth } from './growth.mjs';
import { kinds } from './kinds.mjs';
import { map, overlay } from './maps.mjs';
import { pdf } from './pdf.mjs';
import { prose } from './prose.mjs';
import { reviews } from './reviews.mjs';
import { longHistory, rows, steps, tenMillion, variants } from './rows.mjs';
import { hugeSource, sources } from './sources.mjs';
import { inWindow } from './window.mjs';

const GROUPS = {
  rows,
  steps,
  variants,
  growth,
  history: longHistory,
  kinds,
  sources,
  pdf,
  prose,
  reviews,
  overlay,
  'ten-million': tenMillion,
  'huge-source': hugeSource,
  window: inWindow,
  map,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = chosen.find((name) => !(name in GROUPS));
if (unknown || !existsSync(shared('bench/baseline.py'))) {
  console.error(
    unknown
      ? `The groups are ${Object.keys(GROUPS).join(', ')}.`
      : `Set TIEOUT_SHARED: ${shared()} lacks the public files.`,
  );
  process.exit(2);
}

writeFileSync(at('signers'), tieout('keygen', 'key', '--name', 'bench').stdout);
console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, median of up to ${RUNS} runs.\n`,
);
console.log('| Work | Time | Peak memory | Beside | Ratio | At most |\n|---|--:|--:|---|--:|---|');
for (const name of chosen) await GROUPS[name]();
