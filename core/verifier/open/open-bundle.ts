import type { Database } from 'better-sqlite3';
import { DATABASE } from '../../format/bundle/layout.js';
import type { Seal } from '../../format/bundle/seal.js';
import { EMPTY_LOG } from '../../format/log/log.js';
import { RootJob } from '../../format/log/root-job.js';
import { compareSchema } from '../../format/log/schema.js';
import { checkPositions, damageFinding, isDatabaseDamage } from '../../format/log/soundness.js';
import { SqliteLog, openUntrusted } from '../../format/log/sqlite-log.js';
import type { Finding } from '../../format/portable/status.js';
import { errorCode } from '../../platform/errors.js';
import { LIMITS } from '../../platform/limits.js';
import { formatCount } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { openBag } from '../bag/open-bag.js';
import type { Evidence } from '../evidence.js';

interface OpenedLog {
  readonly db?: Database;
  readonly log?: SqliteLog;
  readonly findings: Finding[];
}

const problem = (code: string, message: string): Finding => ({ code, severity: 'error', message, path: DATABASE });

/** The table of entries is read even if the rest of the schema is wrong, so that every finding can be reported. */
function openLog(path: string | undefined): OpenedLog {
  if (!path)
    return { findings: [problem('log-unreadable', `${DATABASE} could not be read, so no record was checked.`)] };
  let db: Database | undefined;
  try {
    db = openUntrusted(path);
    const { differences, readable } = compareSchema(db);
    const findings = differences.map((what) => problem('schema-mismatch', `${DATABASE} is not in format 1: ${what}.`));
    const log = readable ? new SqliteLog(db) : undefined;
    if (!log || log.size <= LIMITS.entries) return { db, log, findings };
    const message = `${DATABASE} numbers its entries past the limit of ${formatCount(LIMITS.entries)}.`;
    return { db, findings: [...findings, problem('limit-exceeded', message)] };
  } catch (error) {
    db?.close();
    // A header or schema that SQLite rejects can give any of its errors; only the machine's own are not damage.
    if (!/^SQLITE_(?!FULL|NOMEM)/.test(errorCode(error) ?? '')) throw error;
    return { findings: [damageFinding(error, DATABASE)] };
  }
}

async function checkLog(
  db: Database,
  log: SqliteLog,
  job: RootJob,
  seal: Seal | undefined,
  work: Work,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    if (seal && seal.log.size !== log.size) {
      const sizes = `${formatCount(log.size)} entries, and the seal says ${formatCount(seal.log.size)}`;
      findings.push(problem('log-size-mismatch', `The log in ${DATABASE} has ${sizes}.`));
    }
    findings.push(...checkPositions(db));
    const root = await job.finish(work);
    if (seal && seal.log.root !== root) {
      findings.push(problem('log-root-mismatch', `The entries in ${DATABASE} do not give the sealed Merkle root.`));
    }
  } catch (error) {
    if (!isDatabaseDamage(error)) throw error;
    findings.push(damageFinding(error, DATABASE));
  }
  return findings;
}

export async function openBundle(path: string, work: Work = {}): Promise<Evidence> {
  const bag = await openBag(path, work);
  let opened: OpenedLog;
  try {
    opened = openLog(bag.databasePath);
  } catch (error) {
    await bag.close();
    throw error;
  }
  const { db, log, findings } = opened;
  let files: Promise<Finding[]> | undefined;
  let rootJob: RootJob | undefined;
  const prepare = (later: Work): void => {
    rootJob ??= db && log && new RootJob(db, log);
    files ??= bag.checkFiles(later);
    // A failure surfaces when it is awaited.
    files.catch(() => {});
  };
  return {
    type: 'bundle',
    path,
    seal: bag.seal,
    log: log ?? EMPTY_LOG,
    blobs: bag.blobs,
    prepare,
    checkIntact: async (later) => {
      prepare(later);
      const logFindings = db && log && rootJob ? await checkLog(db, log, rootJob, bag.seal?.content, later) : [];
      return [...(await files!), ...findings, ...logFindings];
    },
    knownRoot: (subtree) => rootJob?.knownRoot(subtree),
    close: async () => {
      await rootJob?.stop();
      db?.close();
      await bag.close();
    },
  };
}
