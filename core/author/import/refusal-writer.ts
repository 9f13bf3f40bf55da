import { sha256Hex } from '../../format/hashing/address.js';
import { parseBody } from '../../format/log/body.js';
import { entriesOf } from '../../format/log/log.js';
import { refusalBody, isName } from '../../format/refusal.js';
import { StringTable } from '../../platform/compact/string-table.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Tally } from './tally.js';

/** Where a row came from, and what it held. */
export interface RowOrigin {
  readonly file: string;
  readonly place: string;
  readonly cells: readonly unknown[];
}

/** Appends refusals, each once. */
export class RefusalWriter {
  private readonly known = new StringTable();

  constructor(
    private readonly writer: LedgerWriter,
    private readonly kind: string,
    private readonly tally: Tally,
  ) {
    for (const { body } of entriesOf(writer.log, { kinds: [kind] })) {
      this.known.intern(parseBody(body, refusalBody).digest);
    }
  }

  refuse({ file, place, cells }: RowOrigin, scope: string, id: string, problem: string): void {
    const digest = sha256Hex(JSON.stringify(cells));
    const reason = problem.replaceAll('\0', '\\0').toWellFormed();
    const refusal = { place, id: isName(id) ? id : null, reason };
    this.tally.refuse(refusal);
    if (!this.known.addNew(digest)) return;
    const recorded_at = this.writer.now;
    this.writer.append(this.kind, { file, ...refusal, scope: isName(scope) ? scope : null, digest, recorded_at });
  }
}
