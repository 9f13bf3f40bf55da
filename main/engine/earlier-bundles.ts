// What the window remembers of each bundle that was reviewed in it, so that an exception stands in the ledger's next
// bundle even if nobody thinks of comparing the two.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { carryExceptions } from '../../core/verifier/compare/carry.js';
import type { Examination } from '../../core/verifier/examination.js';
import type { CarriedException, RegisteredException } from '../../core/verifier/review/views.js';
import { readStored, writeStored } from './stored-json.js';

interface Remembered {
  readonly ledger: string;
  readonly seal: string;
  readonly logSize: number;
  readonly sealedAt: string;
  readonly path: string;
  readonly register: readonly RegisteredException[];
}

const inOrder = (a: Remembered, b: Remembered): number =>
  a.logSize - b.logSize || Date.parse(a.sealedAt) - Date.parse(b.sealedAt);

/** Only of a sound bundle whose verification has finished. */
export class EarlierBundles {
  /** The one that came last before this. */
  readonly latest: Remembered | undefined;
  /** Those of all of them, as this bundle leaves them. */
  readonly exceptions: readonly CarriedException[];
  private readonly own: Remembered;
  private written: string | undefined;

  constructor(
    examination: Examination,
    private readonly folder: string,
  ) {
    const { ledger, digest, log_size, sealed_at } = examination.summary({}).seal;
    const { path } = examination.evidence;
    this.own = { ledger: ledger!, seal: digest!, logSize: log_size!, sealedAt: sealed_at!, path, register: [] };
    const earlier = (existsSync(folder) ? readdirSync(folder) : [])
      .flatMap((name) => (name.endsWith('.json') && readStored<Remembered>(join(folder, name))) || [])
      .filter((each) => each.ledger === ledger && inOrder(each, this.own) < 0)
      .sort(inOrder);
    const byId = new Map(earlier.flatMap(({ register }) => register).map((each) => [each.id, each]));
    this.latest = earlier.at(-1);
    this.exceptions = carryExceptions([...byId.values()], examination);
  }

  remember(register: readonly RegisteredException[]): void {
    const text = JSON.stringify(register);
    if (text === this.written) return;
    writeStored(join(this.folder, `${this.own.seal}.json`), { ...this.own, register });
    this.written = text;
  }
}
