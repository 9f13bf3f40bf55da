import type { Database } from 'better-sqlite3';
import { errorCode } from '../../platform/errors.js';
import { formatCount } from '../../platform/portable/text.js';
import type { Finding } from '../portable/status.js';

/** Whether an error means that the database's bytes are bad, as opposed to the machine or this program. */
export function isDatabaseDamage(error: unknown): boolean {
  const code = errorCode(error) ?? '';
  return /^(SQLITE_(CORRUPT|NOTADB|FORMAT|TOOBIG|SCHEMA)|database-corrupt$|log-malformed$)/.test(code);
}

export function damageFinding(error: unknown, path: string): Finding {
  const { message } = error as Error;
  if (errorCode(error)?.startsWith('SQLITE_')) {
    return { code: 'database-corrupt', severity: 'error', message: `${path} cannot be read: ${message}.`, path };
  }
  return { code: errorCode(error)!, severity: 'error', message: `${path}: ${message}`, path };
}

/** Positions must run from 0 without a gap: an entry outside them would show in `audit_rows` and be in no tree. */
export function checkPositions(db: Database): Finding[] {
  const of = (what: string): string => `(SELECT ${what} FROM entries NOT INDEXED)`;
  const query = db.prepare(`SELECT ${of('count(*)')}, ${of('min(seq)')}, ${of('max(seq)')}`);
  const [count, first, last] = query.raw().get() as number[];
  if (count === 0 || (first === 0 && last === count - 1)) return [];
  const message = `The log has ${formatCount(count)} entries numbered ${first} to ${last}: some were removed or slipped in.`;
  return [{ code: 'log-gap', severity: 'error', message }];
}
