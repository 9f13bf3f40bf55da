// The five rungs, each reported by itself.
import type { StatusCounts } from '../format/portable/status.js';
import { formatCount, plural } from '../platform/portable/text.js';
import type { Evidence } from './evidence.js';
import { isError, type MachineFindings } from './machine-findings.js';
import type { Rung, SealReport, Settlement } from './report-types.js';
import type { Manner } from './review/views.js';

type Judged = readonly [state: Rung['state'], summary: string];

/** The items of every kind together, but for Tieout's own manifests where they verify. */
export interface Population {
  readonly counts: StatusCounts;
  readonly accepted: number;
  readonly manners: Readonly<Record<Manner, number>>;
}

const PENDING: Judged = ['pending', 'Not checked yet.'];

function intact({ intact: findings }: MachineFindings, { type, log }: Evidence): Judged {
  const errors = findings.filter(isError);
  if (errors.length > 0)
    return ['fails', errors[0].message + (errors.length > 1 ? ` (${formatCount(errors.length - 1)} more)` : '')];
  if (type === 'proof') return ['holds', 'Every entry in this proof is in the sealed log.'];
  if (type === 'ledger') return ['holds', `The log's ${plural(log.size, 'entry is', 'entries are')} in order.`];
  return [
    'holds',
    `Every file matches the seal, and the log's ${plural(log.size, 'entry gives', 'entries give')} the sealed root.`,
  ];
}

function signed(seal: SealReport, { type }: Evidence): Judged {
  if (type === 'ledger') return ['open', 'A ledger is not sealed until it is exported.'];
  switch (seal.status) {
    case 'trusted':
      return ['holds', `Signed with a key that your list trusts as ${seal.trusted_as}.`];
    case 'signer-unchecked':
      return ['open', 'The signature is good, but its key has not been checked against a list of your own.'];
    case 'untrusted':
      return ['fails', 'The signature is good, but its key is not on your list.'];
    case 'invalid':
      return ['fails', 'The seal or its signature is missing or does not hold.'];
  }
}

function recomputed({ records, sources }: MachineFindings): Judged {
  const broken = sources.filter(isError).length;
  if (records.failedAtRung[3] > 0)
    return ['fails', `The token or the source of ${plural(records.failedAtRung[3], 'record')} does not recompute.`];
  if (broken > 0) return ['fails', `${plural(broken, 'source is', 'sources are')} missing or altered.`];
  const { stamped } = records;
  if (stamped === 0) return ['holds', 'Every source hashes to its address; no record has a token to recompute.'];
  return ['holds', `Every source hashes to its address, and the tokens of ${plural(stamped, 'record')} recompute.`];
}

function reperformed({ records }: MachineFindings, { counts }: Population): Judged {
  const failed = counts.failed - records.failedAtRung[3];
  if (failed > 0)
    return ['fails', `The evidence contradicts ${formatCount(failed)} of ${plural(counts.total, 'item')}.`];
  if (counts.total === 0) return ['open', 'There is nothing to re-perform.'];
  const omitted =
    records.omitted > 0
      ? `; ${plural(records.omitted, 'id in the sources was', 'ids in the sources were')} omitted`
      : '';
  const summary = `${formatCount(counts.verified)} of ${plural(counts.total, 'item follows', 'items follow')} from the enclosed evidence${omitted}.`;
  return [counts.verified === counts.total && records.omitted === 0 ? 'holds' : 'open', summary];
}

function signedOff({ counts, accepted, manners }: Population, settlement: Settlement | undefined): Judged {
  if (settlement?.findings.some(isError)) return ['fails', settlement.findings.find(isError)!.message];
  if (!settlement?.reviews.length) return ['open', 'Nobody has signed off yet.'];
  const exceptions =
    settlement.exceptions > 0 ? `, and ${plural(settlement.exceptions, 'exception stands', 'exceptions stand')}` : '';
  const isWhole = counts.total > 0 && accepted >= counts.total && settlement.exceptions === 0;
  const untested = manners.bulk + manners.relied;
  const how = untested > 0 ? ` (${formatCount(untested)} of them in bulk or in reliance on an earlier review)` : '';
  return [
    isWhole ? 'holds' : 'open',
    `${formatCount(accepted)} of ${plural(counts.total, 'item')} signed off or accepted${how}${exceptions}.`,
  ];
}

export function judgeRungs(
  evidence: Evidence,
  checked: MachineFindings | undefined,
  seal: SealReport,
  population: Population,
  settlement: Settlement | undefined,
): Rung[] {
  const rung = (name: Rung['name'], title: string, [state, summary]: Judged): Rung => ({ name, title, state, summary });
  // Whatever is said of a damaged log's content may be about something that was never sealed.
  const ifIntact = (judged: Judged): Judged =>
    judged[0] === 'holds' && checked!.intact.some(isError)
      ? ['open', 'Nothing contradicts it, but the evidence is not intact.']
      : judged;
  return [
    rung('intact', 'Intact', checked ? intact(checked, evidence) : PENDING),
    rung('signed', 'Signed', signed(seal, evidence)),
    rung('recomputed', 'Recomputed', checked ? ifIntact(recomputed(checked)) : PENDING),
    rung('re-performed', 'Re-performed', checked ? ifIntact(reperformed(checked, population)) : PENDING),
    rung('signed-off', 'Signed off', checked ? ifIntact(signedOff(population, settlement)) : PENDING),
  ];
}
