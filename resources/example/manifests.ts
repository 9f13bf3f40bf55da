// The example's pipeline, which is fictional: the zoning roll is made from the parcels, impact fees are billed from the
// roll, the billing is corrected after a wrong rate table, and notices go out.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFile } from '../../core/author/import/ingest.js';
import {
  makeManifest,
  manifestJson,
  type Manifest,
  type ManifestEnvelope,
  type RunClaims,
} from '../../core/author/manifests/record.js';
import { contentAddress } from '../../core/format/hashing/address.js';

const JUNE = ['2026-06-01', '2026-07-01'] as const;
const PERMITS = 1139;

const numbered = (count: number, line: (number: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => line(at + 1));
const permit = (number: number): string => `P26-${String(number).padStart(4, '0')}`;
const fees = (rate: number): string[] => [
  'permit,fee',
  ...numbered(PERMITS, (n) => `${permit(n)},${rate * (1 + (n % 4))}.00`),
];

export async function addManifests(ledger: string, inputsFolder: string): Promise<void> {
  const outputs = join(inputsFolder, 'run-outputs');
  mkdirSync(outputs, { recursive: true });

  function run(file: string, lines: readonly string[], manifest: Manifest, claims: RunClaims): ManifestEnvelope {
    const bytes = Buffer.from(`${lines.join('\n')}\n`);
    writeFileSync(join(outputs, file), bytes);
    return makeManifest({ interval: JUNE, ...manifest }, { ...claims, output_checksum: contentAddress(bytes) });
  }

  function billing(rates: string, rate: number, version: string, claims: RunClaims): ManifestEnvelope {
    const manifest: Manifest = {
      job: 'bill-impact-fees',
      inputs: [
        { name: 'zoning_roll', version: 'snap-41' },
        { name: 'permits', version: 'permits-88', positions: [900, 2047] },
        { name: 'fee_rates', version: rates },
      ],
      outputs: [{ name: 'impact_fees', version }],
      code_digest: 'billing-v3',
      schema_version: 'fees-2',
      parameters: { currency: 'USD', partition_key: 'permit' },
    };
    const counts = { extracted: 1147, accepted: PERMITS, quarantined: 6, deleted: 2, published: PERMITS };
    const stages = [{ name: 'price permits', grain: 'permit', ...counts }];
    return run(`impact_fees-${version}.csv`, fees(rate), manifest, {
      stages,
      consumers: ['General ledger'],
      ...claims,
    });
  }

  const roll = run(
    'zoning_roll-snap-41.csv',
    ['zone,fee_class', 'TR,residential', 'SR,rural', 'CR-1,residential', 'CB-1,commercial'],
    {
      job: 'build-zoning-roll',
      inputs: [{ name: 'parcels', version: '2026-06-30' }],
      outputs: [{ name: 'zoning_roll', version: 'snap-41' }],
      code_digest: 'roll-v7',
    },
    {
      run_id: 'roll-2026-06',
      finished_at: '2026-07-01T06:10:00Z',
      stages: [
        { name: 'classify', grain: 'zone', extracted: 4, accepted: 4, quarantined: 0, deleted: 0, published: 4 },
      ],
      consumers: ['Public zoning map'],
    },
  );
  const billed = billing('rates-12', 410, 'snap-42', {
    run_id: 'billing-2026-06',
    finished_at: '2026-07-01T07:00:00Z',
    retention: { fee_rates: '2026-07-03' },
  });
  const corrected = billing('rates-13', 425, 'snap-43', {
    run_id: 'billing-2026-06-corrected',
    finished_at: '2026-07-06T15:30:00Z',
    supersedes: billed.digest,
  });
  const notices = run(
    'fee_notices-batch-7.csv',
    ['notice,permit', ...numbered(PERMITS, (n) => `${n},${permit(n)}`)],
    {
      job: 'print-fee-notices',
      inputs: [{ name: 'impact_fees', version: 'snap-43' }],
      outputs: [{ name: 'fee_notices', version: 'batch-7' }],
      code_digest: 'notices-v1',
    },
    { run_id: 'notices-2026-06', finished_at: '2026-07-07T08:00:00Z', consumers: ['Mail house'] },
  );

  const file = join(inputsFolder, 'replay-manifests.jsonl');
  writeFileSync(file, [roll, billed, corrected, notices].map((envelope) => `${manifestJson(envelope)}\n`).join(''));
  await importFile(ledger, 'manifests', file, { sources: outputs, origin: 'Pima County billing pipeline (fictional)' });
}
