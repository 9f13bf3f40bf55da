import { basename, join, relative, resolve, sep } from 'node:path';
import { blobPath } from '../../format/hashing/address.js';
import { refuseInsideBundle } from '../../format/ledger/database.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf, type LogReader } from '../../format/log/log.js';
import { RootJob } from '../../format/log/root-job.js';
import { DATABASE_FILE, ENTRIES_TABLE, GUARDS_AND_VIEW, PAGE_SIZE, markFormat } from '../../format/log/schema.js';
import { OVERRIDE_KIND, ledgerBody, overrideBody } from '../../format/log/shared-entries.js';
import { SqliteLog, openUntrusted } from '../../format/log/sqlite-log.js';
import type { Signer } from '../../format/signing/keys.js';
import { allowedSignersLine } from '../../format/signing/trust-list.js';
import { TieoutError } from '../../platform/errors.js';
import { loadSqlite } from '../../platform/node20.js';
import { unknownOptions } from '../../platform/options.js';
import { makeScratch } from '../../platform/scratch.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { withExamination, type Examination } from '../../verifier/examination.js';
import { explainLedgerError, openLedger } from '../../verifier/open/open-ledger.js';
import type { VerifySummary } from '../../verifier/report-types.js';
import { writeLedger } from '../ledger/ledger.js';
import { enclosedSources } from '../records/withhold.js';
import { Refusal, refusal } from '../refusal.js';
import { writeBag } from './write-bag.js';

const ENTRIES_PER_COPY = 1 << 15;

export interface ExportOptions {
  readonly signer: Signer;
  /** The signer's name in the seal; by default the key's comment. */
  readonly name?: string;
  /** The reason for exporting although a check refuses. It is sealed, and clears nothing. */
  readonly override?: string;
  /** Seals only this tenant's AI-enrichment rows, as a ledger of their own. */
  readonly tenant?: string;
}

export interface ExportResult {
  readonly path: string;
  /** Of seal.json. With the fingerprint, it is what to send the auditor by another channel. */
  readonly digest: string;
  readonly fingerprint: string;
  readonly allowedSignersLine: string;
  /** What verifying the finished bundle found. */
  readonly summary: VerifySummary;
  readonly warnings: readonly string[];
}

/** Thrown when a check refuses the export; `override` gets past it. */
export class ExportRefused extends Refusal {
  constructor(
    ledger: string,
    readonly refusals: readonly string[],
  ) {
    super('export-refused', { code: 'export-refused', refusals }, { file: ledger });
  }
}

/** Copies the first `size` entries, in order, into a new database, which leaves it as compact as a vacuum would. */
async function copyLog(ledger: string, size: number, path: string, work: Work): Promise<void> {
  const db = new (loadSqlite())(path, { timeout: 120_000 });
  try {
    // The file is thrown away if anything fails, so it needs no journal on the disk.
    for (const pragma of [PAGE_SIZE, 'journal_mode = MEMORY', 'synchronous = OFF', 'cache_size = -4000'])
      db.pragma(pragma);
    markFormat(db);
    db.exec(ENTRIES_TABLE);
    db.prepare('ATTACH ? AS ledger').run(resolve(ledger, DATABASE_FILE));
    db.pragma('ledger.cache_size = -2000');
    const copy = db.prepare('INSERT INTO main.entries SELECT * FROM ledger.entries WHERE seq >= ? AND seq < ?');
    for (let from = 0; from < size; from += ENTRIES_PER_COPY) {
      copy.run(from, Math.min(from + ENTRIES_PER_COPY, size));
      await checkpoint(work, 'Copying the log', from, size);
    }
    db.exec('DETACH ledger');
    for (const statement of GUARDS_AND_VIEW) db.exec(statement);
  } finally {
    db.close();
  }
}

async function rootOf(path: string, work: Work): Promise<string> {
  const db = openUntrusted(path);
  try {
    return await new RootJob(db, new SqliteLog(db)).finish(work);
  } finally {
    db.close();
  }
}

function isOverridden(log: LogReader, reason: string | undefined, refusals: readonly string[]): boolean {
  return [...entriesOf(log, { kinds: [OVERRIDE_KIND] })]
    .map(({ body }) => parseBody(body, overrideBody))
    .some((sealed) => sealed.reason === reason && refusals.every((each) => sealed.refusals.includes(each)));
}

function confirm(built: Examination, ledger: string, override: string | undefined): VerifySummary {
  if (!built.isSound) {
    const remedy = 'Nothing was exported. Restore the ledger from a backup.';
    throw new TieoutError('ledger-damaged', `The bundle would not verify. ${built.damage()}`, {
      file: ledger,
      remedy,
      damaged: true,
    });
  }
  const refusals = built.results.flatMap(({ result }) => result.exportRefusals ?? []);
  if (refusals.length > 0 && !isOverridden(built.evidence.log, override, refusals))
    throw new ExportRefused(ledger, refusals);
  return built.summary();
}

function nameWarnings(target: string): string[] {
  const ending = /\.(tar(\.\w+)?|t[gbx]z2?|gz|bz2|xz|zst|7z|rar|zipx|sqlite3?|db)$/i.exec(resolve(target))?.[0];
  if (!ending) return [];
  return [
    `${basename(target)} is a folder, and not a ${ending} file. For one file, export to a name that ends in .zip.`,
  ];
}

async function seal(ledger: string, target: string, options: ExportOptions, work: Work): Promise<ExportResult> {
  const { signer, name: signerName = signer.name } = options;
  if (!signerName.trim())
    throw refusal('bad-option', {
      code: 'use-option',
      problem: 'The key has no name.',
      advice: 'Give one with',
      options: ['name'],
    });
  const line = allowedSignersLine(signerName, signer.publicKey);
  const { log, close } = await openLedger(ledger, work);
  try {
    const sources = enclosedSources(log).filter(({ withheld }) => withheld === null);
    let summary!: VerifySummary;
    await writeBag(
      target,
      {
        ledgerId: parseBody(log.entry(0)?.body ?? '', ledgerBody).id,
        signer,
        signerName,
        sealedAt: new Date().toISOString(),
        blobs: sources.map(({ address }) => ({ address, path: join(ledger, blobPath(address)) })),
        writeDatabase: async (path) => {
          await copyLog(ledger, log.size, path, work);
          return { size: log.size, root: await rootOf(path, work) };
        },
        confirm: async (path) => {
          summary = await withExamination(path, (built) => confirm(built, ledger, options.override), work);
        },
      },
      work,
    );
    return {
      path: target,
      digest: summary.seal.digest!,
      fingerprint: signer.fingerprint,
      allowedSignersLine: line,
      summary,
      warnings: nameWarnings(target),
    };
  } catch (error) {
    throw explainLedgerError(error, ledger);
  } finally {
    await close();
  }
}

async function sealTenant(
  ledger: string,
  target: string,
  tenant: string,
  options: ExportOptions,
  work: Work,
): Promise<ExportResult> {
  const { copyTenant } = await import('../enrichments/tenant-export.js');
  const whole = await openLedger(ledger, work);
  const scratch = makeScratch();
  try {
    await writeLedger(scratch.path, (writer) => copyTenant(whole, tenant, writer), work);
    return await seal(scratch.path, target, options, work);
  } finally {
    await whole.close();
    scratch.remove();
  }
}

/** Seals a snapshot of the ledger. It succeeds only after reopening and verifying what it wrote. */
export async function exportBundle(
  ledger: string,
  target: string,
  options: ExportOptions,
  work: Work = {},
): Promise<ExportResult> {
  refuseInsideBundle(join(target, '..'));
  if (relative(ledger, target).split(sep)[0] === 'blobs') {
    throw new TieoutError('bad-option', "This is among the ledger's own documents.", {
      file: target,
      remedy: 'Choose another place.',
    });
  }
  unknownOptions('exportBundle', options, ['signer', 'name', 'override', 'tenant']);
  const { override: reason, tenant } = options;
  if (reason?.trim() === '') throw refusal('bad-option', { code: 'needs-reason', option: 'override' });
  if (tenant !== undefined) return sealTenant(ledger, target, tenant, options, work);
  try {
    return await seal(ledger, target, options, work);
  } catch (error) {
    if (!(error instanceof ExportRefused) || reason === undefined) throw error;
    // In the ledger, not only the bundle, so that the next period's log still extends this one.
    const { refusals } = error;
    await writeLedger(
      ledger,
      async (writer) => writer.append(OVERRIDE_KIND, { reason, refusals, recorded_at: writer.now }),
      work,
    );
    return seal(ledger, target, options, work);
  }
}
