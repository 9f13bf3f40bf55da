// The ledgers and the jobs that this user has opened. The window names one by its id, never by a path.
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { TieoutError } from '../../../core/platform/errors.js';
import { readStored, writeStored } from '../stored-json.js';

const MOST_KEPT = 12;

export interface KnownFile {
  readonly id: string;
  readonly name: string;
  readonly path: string;
}

export class KnownFiles {
  constructor(
    private readonly listFile: string,
    private readonly noun: string,
  ) {}

  /** The most recently added is first. */
  list(): KnownFile[] {
    return readStored<KnownFile[]>(this.listFile) ?? [];
  }

  remember(path: string): KnownFile {
    const all = this.list();
    const file = all.find((other) => other.path === path) ?? { id: randomUUID(), name: basename(path), path };
    writeStored(this.listFile, [file, ...all.filter((other) => other !== file)].slice(0, MOST_KEPT));
    return file;
  }

  get(id: string): KnownFile {
    const file = this.list().find((other) => other.id === id);
    if (!file) throw new TieoutError(`no-${this.noun}`, `This ${this.noun} is not open.`, { remedy: 'Open it again.' });
    return file;
  }
}

export const knownLedgers = (userData: string): KnownFiles => new KnownFiles(join(userData, 'ledgers.json'), 'ledger');

export const ledgerPath = (userData: string, id: string): string => knownLedgers(userData).get(id).path;

/** Each ledger has its own. */
export function knownJobs(userData: string, ledger: string): KnownFiles {
  return new KnownFiles(join(userData, 'jobs', `${knownLedgers(userData).get(ledger).id}.json`), 'job');
}
