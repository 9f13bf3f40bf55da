import { createHash } from 'node:crypto';
import { importFile } from '../../../core/author/import/ingest.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { manifestsKind } from '../../../core/verifier/manifests/kind.js';
import { workspace } from '../../support/workspace.js';

export const BILLING = {
  interval: [47, 48],
  source_snapshot: 'snap-41',
  rate_snapshot: 'rates-12',
  source_positions: [900, 1147],
  code_digest: 'billing-v3',
  output_snapshot: 'snap-42',
};
/** By CPython. */
export const BILLING_DIGEST = '19214e2ed09f858388a9a24f323c5d4593f4e62ae29e273e16a240e06070d22c';
export const OUTPUT = 'invoice,total\n1,10.00\n';
export const STAGE = {
  name: 'bill',
  grain: 'event',
  extracted: 1147,
  accepted: 1139,
  quarantined: 6,
  deleted: 2,
  published: 1139,
};

export const hex = (text, algorithm = 'sha256') => createHash(algorithm).update(text).digest('hex');
/** Right for flat objects of ASCII text and integers. */
export const digestOf = (manifest) => hex(JSON.stringify(manifest, Object.keys(manifest).sort()));
export const wrapped = (claims = {}, manifest = BILLING) => ({
  manifest,
  digest: digestOf(manifest),
  output_checksum: hex(OUTPUT),
  stages: [STAGE],
  ...claims,
});

export function pipeline() {
  const ws = workspace();
  const ledger = ws.path('ledger');
  return {
    ws,
    ledger,
    /** Imports documents as JSON Lines, or a string as it is. */
    add(documents, options = {}, kind = 'manifests') {
      const text =
        typeof documents === 'string'
          ? documents
          : [documents]
              .flat()
              .map((one) => JSON.stringify(one))
              .join('\n');
      return importFile(ledger, kind, ws.write('runs.json', text), options);
    },
    check: (path = ledger) =>
      withExamination(path, (examination) => {
        const result = examination.result(manifestsKind);
        const runs = result.runs.filter(({ origin }) => origin !== 'tieout');
        const faults = [...result.findings()].filter(({ code }) => code !== 'run-needs-review');
        const codes = faults.map(({ severity, code }) => `${severity} ${code}`);
        return { result, runs, codes, statuses: runs.map(({ status }) => status), summary: examination.summary() };
      }),
  };
}

/** Imports the documents with OUTPUT enclosed, and checks them. */
export async function checked(documents, output = OUTPUT) {
  const { ws, add, check } = pipeline();
  const imported = await add(documents, { source: ws.write('invoices.csv', output) });
  return { imported, ...(await check()) };
}
