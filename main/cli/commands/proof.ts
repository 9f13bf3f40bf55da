import type { Command } from 'commander';
import { STATUS_LABELS } from '../../../core/format/portable/status.js';
import { quoted } from '../../../core/platform/portable/text.js';
import { oneRecord } from '../one-record.js';
import { say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
The proof holds the seal, the record's history, and its sources and mapping tables whole, so it discloses all that
those files say. It cannot show that no later row exists. Check one with \`tieout verify\` or \`tieout trace\`.

Example:
  tieout proof june.zip 048-217-009 parcel.tieout-proof`;

interface Options {
  dataset?: string;
  field?: string;
  json?: boolean;
}

async function cutProof(bundle: string, id: string, target: string, options: Options): Promise<void> {
  const { requireSound, withExamination } = await import('../../../core/verifier/examination.js');
  const { writeProof } = await import('../../../core/audit/proof/write-proof.js');
  const proof = await withExamination(
    bundle,
    (examination) => {
      if (examination.evidence.type === 'bundle') requireSound(examination);
      return writeProof(examination, oneRecord(examination, id, options), target, terminalWork);
    },
    terminalWork,
  );
  if (options.json) return sayJson(proof);
  say(
    `Wrote ${proof.path}, a proof of ${quoted(proof.id)} (${STATUS_LABELS[proof.status].toLowerCase()}).`,
    '',
    'It discloses:',
    ...proof.summary.map((line) => `  - ${line}`),
    '',
    proof.caveat,
  );
}

export function register(program: Command): void {
  program
    .command('proof')
    .description('cut one record and its evidence out of a bundle, as a file that verifies alone')
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<ID>', "the record's id")
    .argument('<PROOF>', 'the file to write')
    .option('--dataset <D>', 'its dataset, if the id is in several')
    .option('--field <F>', 'its field, if the id has several')
    .option('--json', 'print what it discloses as JSON')
    .addHelpText('after', HELP)
    .action(cutProof);
}
