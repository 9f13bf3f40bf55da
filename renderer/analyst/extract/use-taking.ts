import { useState } from 'react';
import type { Input, Output } from '../../bridge/call.js';
import { useRequest } from '../../bridge/use-request.js';

export type Extracted = Output<'analyst.extract'>;
export type Found = Extracted['proposals'][number];
type Claim = Pick<Found, 'id' | 'value'>;

export interface Taking {
  /** Those that were typed, the latest first, and then those that the document offers. */
  readonly rows: readonly Found[];
  readonly isTaken: (row: Found) => boolean;
  readonly take: (rows: readonly Found[], isTaken: boolean) => void;
  readonly type: (claim: Claim) => void;
  /** The records are still being checked. */
  readonly isBusy: boolean;
}

export const keyOf = ({ id, value }: Claim): string => `${id}\0${value}`;

/** What is typed and ticked belongs to the document, and is checked again if that is read in another way. */
export function useTaking(
  file: string | undefined,
  input: Input<'analyst.extract'> | null,
  extracted?: Extracted,
): Taking {
  const fresh = { file, claims: [] as Claim[], ticks: new Map<string, boolean>() };
  const [stored, setChosen] = useState(fresh);
  const { claims, ticks } = stored.file === file ? stored : fresh;
  const typed = useRequest('analyst.check', input && extracted ? { ...input, claims } : null, { live: false });
  const all = extracted ? [...(typed.data ?? []), ...extracted.proposals] : [];
  const ticked = (some: readonly Claim[], isTaken: boolean): typeof ticks =>
    new Map([...ticks, ...some.map((each) => [keyOf(each), isTaken] as const)]);
  return {
    rows: [...new Map(all.map((row) => [keyOf(row), row])).values()],
    // A row of a table is a record. A change that prose does not plainly enact is for the analyst to take or leave.
    isTaken: (row) => ticks.get(keyOf(row)) ?? (extracted?.read === 'table' || row.status === 'verified'),
    take: (rows, isTaken) => setChosen({ file, claims, ticks: ticked(rows, isTaken) }),
    type: (claim) => setChosen({ file, claims: [claim, ...claims], ticks: ticked([claim], true) }),
    isBusy: typed.loading,
  };
}
