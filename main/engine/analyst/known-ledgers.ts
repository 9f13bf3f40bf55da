// The ledgers that this user has opened. The window names one by its id, never by a path.
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { TieoutError } from '../../../core/platform/errors.js';
import { readStored, writeStored } from '../stored-json.js';

const MOST_KEPT = 12;

export interface KnownLedger {
  readonly id: string;
  readonly name: string;
  readonly path: string;
}

const listFile = (userData: string): string => join(userData, 'ledgers.json');

/** The most recently added is first. */
export function knownLedgers(userData: string): KnownLedger[] {
  return readStored<KnownLedger[]>(listFile(userData)) ?? [];
}

export function rememberLedger(userData: string, path: string): KnownLedger {
  const all = knownLedgers(userData);
  const ledger = all.find((other) => other.path === path) ?? { id: randomUUID(), name: basename(path), path };
  writeStored(listFile(userData), [ledger, ...all.filter((other) => other !== ledger)].slice(0, MOST_KEPT));
  return ledger;
}

export function ledgerPath(userData: string, id: string): string {
  const ledger = knownLedgers(userData).find((other) => other.id === id);
  if (!ledger) throw new TieoutError('no-ledger', 'This ledger is not open.', { remedy: 'Open it again.' });
  return ledger.path;
}
