import { Option, type Command } from 'commander';
import type { WorkpaperOptions } from '../../../core/audit/workpaper/write-workpaper.js';
import { TieoutError } from '../../../core/platform/errors.js';
import type { ReviewSettlement } from '../../../core/verifier/review/settle.js';
import { verifyOptionsOf } from '../in-hand-flags.js';
import { oneRecord } from '../one-record.js';
import { addPaperFlags, type PaperFlags } from '../paper-flags.js';
import { EXIT, say, sayJson, terminalWork } from '../terminal.js';

const HELP = `
The bundle is verified afresh, and FILE's ending decides what is written:
  .pdf    the report to file, or with --id the sheet of one record
  .xlsx   a summary and every list in full
  .csv    one list

A workpaper is written whatever the verdict; the exit code is 1 if that is "fail".

Examples:
  tieout workpaper june.zip june.pdf --signers allowed_signers --review mine.tieout-review
  tieout workpaper june.zip findings.csv --list findings`;

interface Options extends PaperFlags, Pick<WorkpaperOptions, 'list'> {
  id?: string;
  dataset?: string;
  field?: string;
}

async function write(bundle: string, target: string, options: Options): Promise<void> {
  const { id, list, client, period, reference, paper, overwrite } = options;
  if (id === undefined && (options.dataset ?? options.field) !== undefined) {
    throw new TieoutError('bad-option', '--dataset and --field choose between records with one id.', {
      remedy: 'Give --id too.',
    });
  }
  const { withVerification } = await import('../../../core/verifier/verify.js');
  const { checkTarget, writeWorkpaper } = await import('../../../core/audit/workpaper/write-workpaper.js');
  const chosen = { list, client, period, reference, paper, overwrite };
  checkTarget(target, { ...chosen, record: id === undefined ? undefined : 0 });
  const written = await withVerification(
    bundle,
    verifyOptionsOf(options),
    ({ examination, view, since: comparison }) =>
      writeWorkpaper(examination, target, {
        ...chosen,
        ...terminalWork,
        signers: view.signers,
        since: comparison,
        contributions: view.contributions,
        settlement: view.settlement as ReviewSettlement | undefined,
        record: id === undefined ? undefined : oneRecord(examination, id, options),
      }),
    terminalWork,
  );
  if (options.json) sayJson(written);
  else say(`Wrote ${written.path}. The verdict is "${written.verdict}".`, written.basis.text);
  if (written.verdict === 'fail') process.exitCode = EXIT.fail;
}

export function register(program: Command): void {
  const lists = ['records', 'findings', 'conclusions', 'samples', 'omitted', 'exceptions'];
  const command = program
    .command('workpaper')
    .description('write a workpaper of a bundle, as PDF, Excel or CSV')
    .argument('<BUNDLE>', 'a bundle or a proof')
    .argument('<FILE>', 'the file to write: .pdf, .xlsx or .csv');
  addPaperFlags(command)
    .addOption(new Option('--list <LIST>', 'what a CSV file holds (default: records)').choices(lists))
    .option('--id <ID>', 'write the sheet of this one record')
    .option('--dataset <D>', 'its dataset, if the id is in several')
    .option('--field <F>', 'its field, if the id has several')
    .addHelpText('after', HELP)
    .action(write);
}
