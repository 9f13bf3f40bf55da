import type { Finding } from '../../format/portable/status.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { CheckContext } from '../kinds/kind.js';
import type { ProvenanceLog } from './provenance-log.js';
import { MAX_SQL_BYTES, readSql } from './sql-text.js';

export interface SqlState {
  readonly fingerprint: string;
  readonly state: 'recomputed' | 'not-enclosed' | 'contradicted';
  readonly name: string | null;
  readonly address: string | null;
}

type Reading = { readonly text: string } | { readonly problem: string };

/** The enclosed text, only if it has this fingerprint. */
export async function readEnclosedSql(
  { blobs }: CheckContext,
  address: string,
  fingerprint: string,
  work: Work,
): Promise<Reading> {
  const blob = await blobs.open(address, 'query.sql', work);
  if (blob.state !== 'intact') return { problem: `is ${blob.state}` };
  try {
    if (blob.bytes.size > MAX_SQL_BYTES) return { problem: 'is too large to be SQL' };
    const { text, fingerprints } = readSql(blob.bytes);
    return fingerprints.includes(fingerprint) ? { text } : { problem: `has the fingerprint ${fingerprints[0]}` };
  } catch (error) {
    if (!(error instanceof TieoutError) || error.code === 'io') throw error;
    return { problem: 'is not text' };
  } finally {
    blob.bytes.close();
  }
}

/** Recomputes each enclosed SQL text's fingerprint. `states` is indexed like the log's fingerprints. */
export async function checkSql(
  log: ProvenanceLog,
  context: CheckContext,
  work: Work,
): Promise<{ readonly states: readonly SqlState[]; readonly findings: readonly Finding[] }> {
  const states = Array.from({ length: log.fingerprints.size }, (_, at): SqlState => {
    return { fingerprint: log.fingerprints.text(at), state: 'not-enclosed', name: null, address: null };
  });
  const findings: Finding[] = [];
  for (const [done, { seq, fingerprint, address }] of log.sql.entries()) {
    const name = context.sources.get(address)?.name ?? address;
    const reading = await readEnclosedSql(context, address, fingerprint, work);
    const at = log.fingerprints.find(fingerprint);
    if ('problem' in reading) {
      const message = `${quoted(name)}, enclosed as the SQL of fingerprint ${fingerprint}, ${reading.problem}.`;
      findings.push({ code: 'provenance-sql-mismatch', severity: 'error', message, seq });
    } else if (at < 0) {
      const message = `No provenance row has the fingerprint of ${quoted(name)}, which is ${fingerprint}.`;
      findings.push({ code: 'provenance-sql-unused', severity: 'warning', message, seq });
    }
    if (at >= 0 && states[at].state !== 'contradicted') {
      states[at] = { fingerprint, state: 'problem' in reading ? 'contradicted' : 'recomputed', name, address };
    }
    await checkpoint(work, 'Recomputing SQL fingerprints', done, log.sql.length);
  }
  return { states, findings };
}
