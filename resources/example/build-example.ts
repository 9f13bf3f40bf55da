// Makes the fictional Pima County case with the same library calls that an analyst's own program would use.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportBundle } from '../../core/author/export/export.js';
import { generateKey, loadSigner } from '../../core/format/signing/keys.js';
import { TieoutError } from '../../core/platform/errors.js';
import { addEnrichments } from './enrichments.js';
import { addManifests } from './manifests.js';
import { addProvenance } from './provenance.js';
import { addRecords } from './records.js';

export interface Example {
  readonly bundle: string;
  /** An allowed_signers file that trusts the bundle's signer. */
  readonly signers: string;
  readonly ledger: string;
  /** The folder of files that the analyst started from. */
  readonly inputs: string;
}

const SIGNER = 'analyst@example.org';

/** `folder` must be empty, or not exist. The signing key is made afresh, and is not kept. */
export async function buildExample(folder: string): Promise<Example> {
  const example = {
    bundle: join(folder, 'pima-county-example'),
    signers: join(folder, 'allowed_signers'),
    ledger: join(folder, 'ledger'),
    inputs: join(folder, 'inputs'),
  };
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new TieoutError('target-exists', 'This folder is not empty.', { file: folder, remedy: 'Choose a new one.' });
  }
  mkdirSync(example.inputs, { recursive: true });
  for (const add of [addRecords, addProvenance, addManifests, addEnrichments])
    await add(example.ledger, example.inputs);

  const signer = loadSigner(generateKey(SIGNER).privateKey);
  const { allowedSignersLine } = await exportBundle(example.ledger, example.bundle, { signer });
  writeFileSync(example.signers, `${allowedSignersLine.trimEnd()}\n`);
  return example;
}
