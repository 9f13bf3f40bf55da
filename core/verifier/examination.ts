import { DATABASE } from '../format/bundle/layout.js';
import { DATABASE_FILE } from '../format/log/schema.js';
import type { Source } from '../format/log/shared-entries.js';
import { damageFinding, isDatabaseDamage } from '../format/log/soundness.js';
import type { Seq } from '../format/portable/numbers.js';
import type { Finding, FindingCounts, Status } from '../format/portable/status.js';
import { TieoutError } from '../platform/errors.js';
import { foregroundAndBackground, type Work } from '../platform/work.js';
import { checkSources } from './check-sources.js';
import type { Evidence } from './evidence.js';
import type { CheckContext, EvidenceKind, KindCheck, KindResult } from './kinds/kind.js';
import { KINDS } from './kinds/registry.js';
import { LogScan } from './log-scan.js';
import {
  countMachineFindings,
  isError,
  eachMachineFinding,
  type KindOutcome,
  type MachineFindings,
} from './machine-findings.js';
import { openEvidence } from './open/open.js';
import { recordsKind } from './records/kind.js';
import type { RecordsCheck, RecordsResult } from './records/records-check.js';
import type { RecordBook } from './records/views.js';
import type { VerifySummary } from './report-types.js';
import { summarise, viewFindings, type View } from './summary.js';

/** A bundle, proof or ledger under verification. It answers questions meanwhile, and calls nothing verified early. */
export class Examination {
  readonly records: RecordBook;
  readonly sources: ReadonlyMap<string, Source>;
  private readonly scan: LogScan;
  private readonly checks: Map<EvidenceKind, KindCheck>;
  private readonly recordsCheck: RecordsCheck;
  private checked?: MachineFindings;
  private found: FindingCounts = { errors: 0, warnings: 0 };
  private verifying?: Promise<void>;
  private readonly closing = new AbortController();

  static async open(path: string, work: Work = {}): Promise<Examination> {
    return Examination.of(await openEvidence(path, work));
  }

  /** Takes over the evidence, and closes it when it is closed itself. */
  static of(evidence: Evidence): Examination {
    return new Examination(evidence);
  }

  private constructor(readonly evidence: Evidence) {
    this.scan = new LogScan(evidence, (entry) => this.recordsCheck.notice(entry));
    this.sources = this.scan.sources;
    const { type: scope, log, blobs, seal } = evidence;
    const asOf = seal?.content?.sealed_at ?? new Date().toISOString();
    const context: CheckContext = { scope, log, blobs, sources: this.sources, asOf };
    this.checks = new Map(KINDS.map((kind) => [kind, kind.startCheck(context)]));
    for (const [kind, check] of this.checks) this.scan.route(kind, check);
    this.recordsCheck = this.checks.get(recordsKind) as RecordsCheck;
    this.records = this.recordsCheck.book;
  }

  get finished(): boolean {
    return this.checked !== undefined;
  }

  /** Verified to be intact and, unless it is a ledger, well signed. Its records may still fail. */
  get isSound(): boolean {
    return this.finished && this.damage() === undefined;
  }

  get results(): readonly KindOutcome[] {
    return this.checked?.results ?? [];
  }

  /** The id in the log's first entry. */
  get ledgerId(): string | undefined {
    return this.scan.ledgerId;
  }

  /** Checks rungs 1 to 4, once. After a cancellation, open the evidence again. */
  verify(work: Work = {}): Promise<void> {
    const signal = AbortSignal.any([this.closing.signal, ...(work.signal ? [work.signal] : [])]);
    return (this.verifying ??= this.checkRungs({ ...work, signal }));
  }

  result<Result extends KindResult>(kind: EvidenceKind<Result>): Result {
    const outcome = this.results.find((other) => other.kind === kind);
    if (!outcome) throw new TieoutError('not-finished', 'Verification has not finished.', { remedy: 'Wait for it.' });
    return outcome.result as Result;
  }

  statusOf(seq: Seq): Status | undefined {
    for (const { result } of this.results) {
      const status = result.statusOf(seq);
      if (status) return status;
    }
    return undefined;
  }

  /** The first reason why the evidence is not sound. */
  damage(): string | undefined {
    const finding = this.checked && [...this.checked.signed, ...this.checked.intact].find(isError);
    const isSigned = this.evidence.type === 'ledger' || (this.evidence.seal?.content && this.evidence.seal.signedBy);
    return finding?.message ?? (isSigned ? undefined : 'The seal is missing or not well signed.');
  }

  summary(view: View = {}): VerifySummary {
    return summarise(this.evidence, this.checked, this.found, view);
  }

  /** Errors first. */
  *findings(view: View = {}): Iterable<Finding> {
    const own = viewFindings(this.evidence, view);
    for (const severity of ['error', 'warning'] as const) {
      yield* own.filter((finding) => finding.severity === severity);
      if (!this.checked || this.found[`${severity}s`] === 0) continue;
      for (const finding of eachMachineFinding(this.checked)) if (finding.severity === severity) yield finding;
    }
  }

  async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    await this.verifying?.catch(() => {});
    await this.evidence.close();
  }

  private async checkRungs(given: Work): Promise<void> {
    const [work, background] = foregroundAndBackground(given);
    const { evidence, scan } = this;
    const damage: Finding[] = [];
    const despiteDamage = async <T>(step: Promise<T>): Promise<T | undefined> =>
      step.catch((error: unknown) => {
        if (!isDatabaseDamage(error)) throw error;
        if (damage.length === 0)
          damage.push(damageFinding(error, evidence.type === 'ledger' ? DATABASE_FILE : DATABASE));
        return undefined;
      });

    evidence.prepare?.(background);
    await despiteDamage(scan.run(work));
    const results: KindOutcome[] = [];
    for (const [kind, check] of this.checks) results.push({ kind, result: await check.finish(work) });
    const sources = await checkSources(evidence, this.sources, this.recordsCheck, work);
    const files = (await despiteDamage(evidence.checkIntact(work))) ?? [];
    const isAboutSeal = ({ code }: Finding): boolean => code.startsWith('seal-signature-');
    const isNews = ({ code }: Finding): boolean => !files.some((other) => other.code === code);
    const records = results.find(({ kind }) => kind === recordsKind)!.result as RecordsResult;
    const checked: MachineFindings = {
      signed: files.filter(isAboutSeal),
      intact: [...files.filter((finding) => !isAboutSeal(finding)), ...damage.filter(isNews), ...scan.findings()],
      sources,
      results,
      records,
      unknownEntries: [...scan.unknownKinds.values()].reduce((sum, count) => sum + count, records.unknownRecipes),
    };

    this.found = countMachineFindings(checked);
    this.checked = checked;
    this.recordsCheck.publish();
  }
}

/** Opens and verifies. The caller closes the examination. */
export async function examine(path: string, work: Work = {}): Promise<Examination> {
  const examination = await Examination.open(path, work);
  try {
    await examination.verify(work);
    return examination;
  } catch (error) {
    await examination.close();
    throw error;
  }
}

export async function withExamination<T>(
  path: string,
  job: (examination: Examination) => T | Promise<T>,
  work: Work = {},
): Promise<T> {
  const examination = await examine(path, work);
  try {
    return await job(examination);
  } finally {
    await examination.close();
  }
}

/** For whatever answers a question from the evidence: an answer from damaged evidence would mislead. */
export function requireSound(examination: Examination): void {
  if (examination.isSound) return;
  const { type, path } = examination.evidence;
  if (!examination.finished)
    throw new TieoutError('not-finished', 'Verification has not finished.', { remedy: 'Wait for it.' });
  throw new TieoutError('evidence-damaged', `This ${type} is damaged. ${examination.damage()}`, {
    file: path,
    remedy: type === 'ledger' ? 'Restore it from a backup.' : 'Verify it to see every finding, and ask for it again.',
    damaged: true,
  });
}
