// Bundles whose weight is their documents. These are random bytes, so each record needs review.
import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { at, measure, peer, remove, report, tieout, verifying, writeLines } from './harness.mjs';

function sealSources(count, size) {
  mkdirSync(at('documents'));
  const filler = randomBytes(Math.min(size, 10_000_000));
  for (let number = 0; number < count; number++) {
    const file = openSync(at('documents', `${number}.bin`), 'w');
    filler.writeUInt32BE(number);
    for (let written = 0; written < size; written += filler.length) writeFileSync(file, filler);
    closeSync(file);
  }
  writeLines('cited.csv', 'parcel_id,raw_value,source', count, (number) => `p-${number},R1,${number}.bin`);
  const stamp = tieout(
    'stamp',
    'heavy',
    'cited.csv',
    '--sources',
    'documents',
    '--transform',
    'scan@1.0.0/index',
    '--identity-mapping',
    '--origin',
    'Benchmark',
  );
  remove('documents');
  const exported = tieout('export', 'heavy', 'heavy-bundle', '--key', 'key');
  remove('heavy');
  return { stamp, exported, verify: verifying('heavy-bundle', { 'needs-review': count }) };
}

export function sources() {
  for (const [work, count, size, ratio] of [
    ['2 GB in 200 sources', 200, 10_000_000, 1 / 1.5],
    ['20,000 sources of 20 KB', 20_000, 20_000, 0.7],
  ]) {
    const { stamp, exported, verify } = sealSources(count, size);
    const [ours, theirs] = measure([verify, () => peer('bagit.py', '--validate', '--quiet', 'heavy-bundle')]);
    report(`\`verify\`, ${work}`, ours, { beside: '`bagit.py --validate`', theirs, ratio });
    report('`stamp`, the same', stamp);
    report('`export`, the same', exported);
    remove('heavy-bundle');
  }
}

export function hugeSource() {
  const { stamp, exported, verify } = sealSources(1, 5_000_000_000);
  for (const [name, run] of Object.entries({ stamp, export: exported, verify: verify() })) {
    report(`\`${name}\`, one 5 GB source`, run, { megabytes: 250 });
  }
  remove('heavy-bundle');
}
