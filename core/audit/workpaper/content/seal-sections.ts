// The parts of a paper that say which evidence it is about, and what it does not show.
import { formatCount } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { Rung } from '../../../verifier/report-types.js';
import { bullets, facts, heading, note, table, type Block, type Cell } from '../blocks.js';
import { SEAL_WORDS, evidenceName, type Basis } from './basis.js';

const RUNG_WORDS: Readonly<Record<Rung['state'], Cell>> = {
  holds: { text: 'Holds', tone: 'good' },
  open: { text: 'Open', tone: 'warn' },
  fails: { text: 'Fails', tone: 'bad' },
  pending: { text: 'Not checked', tone: 'neutral' },
};

export function sealSection(basis: Basis): Block[] {
  const { seal, type } = basis.summary;
  const signer = seal.signer === null ? 'Unknown' : `${seal.signer}, as the seal claims`;
  return [
    heading('Seal and signer'),
    facts(
      [type === 'proof' ? 'Proof' : 'Bundle', evidenceName(basis)],
      ['Seal digest', seal.digest ?? 'The seal is missing.'],
      ['Signature', SEAL_WORDS[seal.status]],
      ['Signer', seal.trusted_as !== null && seal.trusted_as === seal.signer ? seal.signer : signer],
      seal.trusted_as !== null && seal.trusted_as !== seal.signer && ['Key trusted as', seal.trusted_as],
      seal.fingerprint !== null && ['Key fingerprint', seal.fingerprint],
      seal.sealed_at !== null && ['Sealed', `${formatInstant(seal.sealed_at)}, by the signer's clock`],
      seal.ledger !== null && ['Ledger', `${seal.ledger}, ${formatCount(seal.log_size ?? 0)} entries`],
    ),
  ];
}

export function rungsSection({ summary }: Basis): Block[] {
  const rows = summary.rungs.map(({ title, state, summary: text }, at) => ({
    cells: [`${at + 1}.\u00a0${title}`, RUNG_WORDS[state], text],
  }));
  return [heading('Checks performed'), table(['Check', 'Result', 'What was found'], rows)];
}

export function notProvenSection({ summary }: Basis): Block[] {
  return [
    heading('What was not proven'),
    bullets(summary.not_proven),
    note(
      'This paper is not itself signed. The evidence is the sealed bundle and the signed review files: keep them with it. ' +
        'To repeat the checks, open them in Tieout, or run tieout verify with --signers and one --review for each file.',
    ),
  ];
}
