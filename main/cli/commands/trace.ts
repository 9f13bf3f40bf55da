import type { Command } from 'commander';
import { formatInstant } from '../../../core/platform/portable/time.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { describeRecipe, describeTrail, type RecipeLine } from '../../../core/verifier/portable/recipe-words.js';
import type { HistoryRow, RecordDetail } from '../../../core/verifier/records/views.js';
import type { SealReport } from '../../../core/verifier/report-types.js';
import { oneRecord } from '../one-record.js';
import { EXIT, columns, say, sayJson, terminalWork } from '../terminal.js';

interface Flags {
  readonly dataset?: string;
  readonly field?: string;
  readonly signers?: string;
  readonly json?: boolean;
}

function historyLine(row: HistoryRow): string[] {
  const from =
    row.type === 'value' ? `${row.source?.name ?? 'a lost source'}, ${row.transform_id}, ${row.mapping_version}` : '';
  return [
    formatInstant(row.as_of ?? row.recorded_at),
    row.target_value ?? '',
    row.voided ? 'voided' : row.status + (row.current ? ', current' : ''),
    from,
  ];
}

function sealSentence({ status, signer, sealed_at, fingerprint }: SealReport): string {
  if (status === 'invalid') return 'This is a ledger, which is not sealed yet.';
  const trust = {
    trusted: 'which your list trusts',
    untrusted: 'which is NOT on your list',
    'signer-unchecked': 'not checked against a list of yours',
  };
  return `Sealed ${formatInstant(sealed_at!)} by ${signer}, with the key ${fingerprint} (${trust[status]}).`;
}

function section(title: string, lines: readonly RecipeLine[]): string[] {
  return ['', title, ...columns(lines.map(({ label, text }) => [label, text]))];
}

async function print(
  record: RecordDetail,
  seal: SealReport,
  damage: string | undefined,
  caveats: readonly string[],
): Promise<void> {
  const { describeRecord } = await import('../../../core/audit/trace/narrative.js');
  const current = record.history.find((row) => row.current);
  const hashes = [
    ['token', record.token],
    ['source', current?.source_address],
  ].filter((row): row is string[] => Boolean(row[1]));
  say(...describeRecord(record), damage === undefined ? sealSentence(seal) : 'The seal does not hold.', ...caveats);
  if (current?.recipe?.recipe && current.trail)
    say(...section('From the cell to the value:', describeTrail(current.trail, current.recipe)));
  if (current?.recipe?.recipe) say(...section('Recipe:', describeRecipe(current.recipe)));
  if (hashes.length > 0) say('', ...columns(hashes));
  if (record.history.length > 0) say('', 'History, oldest first:', ...columns(record.history.map(historyLine)));
}

async function run(path: string, id: string, flags: Flags): Promise<void> {
  const { requireSound, withExamination } = await import('../../../core/verifier/examination.js');
  const { readTrustList } = await import('../../../core/format/signing/trust-list.js');
  const signers = flags.signers === undefined ? undefined : readTrustList(flags.signers);
  const trace = async (examination: Examination): Promise<void> => {
    if (examination.records.find(id, flags).length === 0) requireSound(examination);
    const damage = examination.damage();
    const found = examination.records.detail(oneRecord(examination, id, flags));
    // Nothing in a bundle that does not match its seal is called verified.
    const unsound = {
      status: 'failed',
      code: 'evidence-damaged',
      reason: `The evidence is damaged. ${damage}`,
    } as const;
    const distrust = <T extends RecordDetail | HistoryRow>(row: T): T =>
      damage && row.status !== 'failed' ? { ...row, ...unsound } : row;
    const record = { ...distrust(found), history: found.history.map(distrust) };
    const { seal } = examination.summary({ signers });
    process.exitCode = record.status === 'failed' || seal.status === 'untrusted' ? EXIT.fail : EXIT.done;
    const { PROOF_CAVEAT } = await import('../../../core/audit/proof/disclosure.js');
    const caveats = examination.evidence.type === 'proof' ? [PROOF_CAVEAT] : [];
    if (!flags.json) return print(record, seal, damage, caveats);
    const { dataset, field, value, status, code, reason, history, live } = record;
    sayJson({
      id,
      dataset,
      field,
      value,
      status,
      code,
      reason,
      intact: damage === undefined,
      seal,
      history,
      live,
      caveats,
    });
  };
  await withExamination(path, trace, terminalWork);
}

export function register(program: Command): void {
  program
    .command('trace')
    .summary('say where one value came from')
    .description("Tell one record's lineage in sentences, with its history. The whole bundle is verified first.")
    .argument('<bundle>', 'a bundle, a proof or a ledger')
    .argument('<id>', "the record's id, exactly")
    .option('--dataset <name>', 'needed only if several datasets have the id')
    .option('--field <name>', 'needed only if several fields have the id')
    .option('--signers <file>', 'your own allowed_signers list')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      '\nExits 0 unless the record or the seal fails.\n\nExample:\n  tieout trace june.zip 048-217-009',
    )
    .action(run);
}
