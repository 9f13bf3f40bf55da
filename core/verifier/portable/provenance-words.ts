// The words that the command line, the window and the workpaper share for row provenance.
import type { EventOrder } from '../../format/provenance/hashes.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import type { SqlState } from '../provenance/check-sql.js';
import type { GateResult, MismatchedRow, RunSummary } from '../provenance/views.js';

export const ORDER_LABELS: Readonly<Record<EventOrder, string>> = {
  numeric: 'numeric',
  bytewise: 'bytewise',
  collated: 'English collation',
  'collated-ignoring-punctuation': 'English collation (punctuation ignored)',
};

export const SQL_LABELS: Readonly<Record<SqlState['state'], string>> = {
  recomputed: 'Recomputed',
  'not-enclosed': 'Not enclosed',
  contradicted: 'Does not recompute',
};

export const DIFFERENCE_LABELS: Readonly<Record<MismatchedRow['difference'], string>> = {
  missing: 'Not in the baseline',
  events: 'Other input events',
  sql: 'Other SQL',
};

export function describeOrders(orders: RunSummary['orders']): string {
  const used = Object.entries(orders) as [EventOrder, number][];
  return used.map(([order, rows]) => `${ORDER_LABELS[order]} (${formatCount(rows)})`).join(', ');
}

export interface GateAnswer {
  readonly question: string;
  readonly answer: string;
  readonly state: 'passes' | 'fails' | 'undecided' | 'not-asked';
}

/** The gate's three questions, in order: SQL, phantom changes, baseline. */
export function gateAnswers(gate: GateResult): readonly [GateAnswer, GateAnswer, GateAnswer] {
  const fingerprints = Object.keys(gate.fingerprints).length;
  const isWhole = gate.undecided_rows === 0;
  const no = isWhole ? 'No.' : 'Not in the rows that could be compared.';
  const failsIf = (fails: boolean): GateAnswer['state'] => (fails ? 'fails' : isWhole ? 'passes' : 'undecided');
  const split = `${formatCount(gate.missing_rows)} missing, ${formatCount(gate.differing_rows)} different`;
  return [
    {
      question: 'Does the run use more than one SQL fingerprint?',
      answer: fingerprints > 1 ? `Yes, ${formatCount(fingerprints)}.` : no,
      state: failsIf(fingerprints > 1),
    },
    {
      question: 'Did inputs change while their count stayed the same?',
      answer: gate.phantom.length > 0 ? `Yes, in ${plural(gate.phantom.length, 'row')}.` : no,
      state: failsIf(gate.phantom.length > 0),
    },
    {
      question: 'How many rows are missing from, or differ from, the baseline?',
      answer:
        gate.baseline === null
          ? 'There is no baseline.'
          : `${formatCount(gate.mismatched_rows)} of ${formatCount(gate.rows)}${gate.mismatched_rows ? `: ${split}` : ''}.`,
      state: gate.baseline === null ? 'not-asked' : failsIf(gate.mismatched_rows > 0),
    },
  ];
}
