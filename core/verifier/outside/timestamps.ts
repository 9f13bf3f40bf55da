// Independent time: what each reply stamps, and which of those things claim to be later than it.
import { createHash, hash } from 'node:crypto';
import { entriesOf } from '../../format/log/log.js';
import { readReviewFile } from '../../format/review/read-file.js';
import { instantMicros } from '../../platform/portable/time.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';
import type { Roots } from './pki/roots.js';
import { readTimeToken, type TimeToken } from './pki/time-token.js';
import type { TimeCheck, TimestampReport } from './views.js';

/** Times at which something is said to have happened. `as_of` is not one: a rezoning may take effect next year. */
const PAST_TIMES = ['created_at', 'retrieved_at', 'recorded_at', 'produced_at'];
/** Where a row has a time of its own: when it was recorded, or last updated. */
const ROW_TIMES: Readonly<Record<string, number>> = { 'value/1': 5, 'live/1': 4 };
const ANY_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

class LaterClaims {
  found: TimestampReport['later'] = null;

  constructor(private readonly token: TimeToken) {}

  isLater(time: unknown): time is string {
    return typeof time === 'string' && instantMicros(time) > this.token.latest * 1000;
  }

  note(what: string, times: readonly unknown[]): void {
    const claims = times.find((time) => this.isLater(time));
    if (claims) this.found = { first: what, claims, ...this.found, count: (this.found?.count ?? 0) + 1 };
  }
}

/** What cannot be parsed is reported as damage elsewhere. */
function parseOrNothing(text: string): Record<string | number, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

async function laterInBundle({ seal, log }: Evidence, token: TimeToken, work: Work): Promise<TimestampReport['later']> {
  const later = new LaterClaims(token);
  later.note('the seal', [seal?.content?.sealed_at]);
  for (const { seq, kind, body } of entriesOf(log)) {
    if (seq % 8192 === 0) await checkpoint(work, 'Comparing times with the timestamp', seq, log.size);
    if (!body.includes('\\') && !body.match(ANY_TIME)?.some((time) => later.isLater(time))) continue;
    const fields = parseOrNothing(body);
    later.note(`entry ${seq}`, [...PAST_TIMES.map((key) => fields[key]), fields[ROW_TIMES[kind]]]);
  }
  return later.found;
}

/** A review only grows, so a timestamp still fits the lines that it had. */
function stampedReview(path: string, token: TimeToken): Pick<TimestampReport, 'review' | 'later'> | undefined {
  const bytes = readReviewFile(path);
  const digest = createHash(token.hash!);
  const later = new LaterClaims(token);
  for (let start = 0, lines = 1, end; (end = bytes.indexOf(10, start) + 1) > 0; start = end, lines++) {
    const line = bytes.subarray(start, end);
    const { at, reviewer } = parseOrNothing(line.toString('utf8', 0, line.indexOf(9)));
    later.note(`line ${lines}`, [at]);
    if (digest.update(line).copy().digest().equals(token.digest)) {
      return { review: { path, reviewer: String(reviewer), lines }, later: later.found };
    }
  }
  return undefined;
}

const stamps = (token: TimeToken, bytes: Uint8Array): boolean =>
  token.hash !== undefined && hash(token.hash, bytes, 'buffer').equals(token.digest);

function ofOtherSubject({ hash: name, check }: TimeToken): TimeCheck {
  return name === undefined ? check : { ...check, status: 'invalid', root: null, doubt: { code: 'other-subject' } };
}

export function checkTimestampOver(reply: string, data: Uint8Array, roots?: Roots): TimeCheck {
  const token = readTimeToken(reply, roots);
  return stamps(token, data) ? token.check : ofOtherSubject(token);
}

/** Checks a reply that should be about this seal, or about one of these reviews. */
export async function checkTimestampOf(
  evidence: Evidence,
  reviews: readonly string[],
  path: string,
  roots: Roots | undefined,
  work: Work,
): Promise<TimestampReport> {
  const token = readTimeToken(path, roots);
  if (evidence.seal && stamps(token, evidence.seal.bytes)) {
    const later = token.check.status === 'invalid' ? null : await laterInBundle(evidence, token, work);
    return { path, of: 'seal', review: null, ...token.check, later };
  }
  for (const review of token.hash ? reviews : []) {
    const stamped = stampedReview(review, token);
    if (stamped) return { path, of: 'review', ...token.check, ...stamped };
  }
  return { path, of: null, review: null, ...ofOtherSubject(token), later: null };
}
