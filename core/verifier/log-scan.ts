// One pass over the log: each entry goes to its kind's check, and the entries that all kinds share are kept here.
import { MalformedBody, parseBody, parseStrictJson } from '../format/log/body.js';
import { isKindName, type LogEntry } from '../format/log/log.js';
import * as shared from '../format/log/shared-entries.js';
import { OWN_RUN_KIND } from '../format/manifests/entries.js';
import type { Finding } from '../format/portable/status.js';
import { formatCount, plural, quoted } from '../platform/portable/text.js';
import { checkpoint, type Work } from '../platform/work.js';
import type { Evidence } from './evidence.js';
import type { EvidenceKind, KindCheck } from './kinds/kind.js';

/** Past this many, malformed entries are only counted: a hostile log could have a hundred million. */
const MALFORMED_LISTED = 10_000;
const UNKNOWN_KINDS_LISTED = 100;

type Accept = (entry: LogEntry) => void;

export class LogScan {
  readonly sources = new Map<string, shared.Source>();
  /** How many entries there are of each kind that this version does not know. */
  readonly unknownKinds = new Map<string, number>();
  ledgerId: string | undefined;
  private readonly noted: Finding[] = [];
  private malformed = 0;
  private readonly acceptors = new Map<string, Accept>([
    [shared.LEDGER_KIND, (entry) => this.ledger(entry)],
    [shared.SOURCE_KIND, (entry) => this.source(entry)],
    [shared.OVERRIDE_KIND, (entry) => this.override(entry)],
  ]);

  /** `notice` is told of each well-formed entry that is one of Tieout's own runs, or of an unknown kind. */
  constructor(
    private readonly evidence: Evidence,
    private readonly notice: Accept,
  ) {}

  route(kind: EvidenceKind, check: KindCheck): void {
    for (const name of kind.entryKinds) this.acceptors.set(name, (entry) => check.accept(entry));
  }

  async run(work: Work): Promise<void> {
    const { log } = this.evidence;
    for (const chunk of log.chunks()) {
      this.acceptAll(chunk);
      await checkpoint(work, 'Reading the entries', chunk.at(-1)?.seq ?? 0, log.size);
    }
  }

  findings(): Finding[] {
    const findings = [...this.noted];
    if (this.malformed > MALFORMED_LISTED) {
      const message = `${formatCount(this.malformed - MALFORMED_LISTED)} more entries are malformed.`;
      findings.push({ code: 'entry-malformed', severity: 'error', message });
    }
    for (const [kind, count] of this.unknownKinds) {
      const message = `The log has ${plural(count, 'entry', 'entries')} of kind ${kind}, which this version cannot check.`;
      findings.push({ code: 'unknown-kind', severity: 'warning', message });
    }
    const { type, seal, log } = this.evidence;
    if (type === 'bundle' && seal?.content && log.size > 0 && seal.content.ledger !== this.ledgerId) {
      const message = 'The first entry of the log does not name the ledger that the seal names.';
      findings.push({ code: 'ledger-mismatch', severity: 'error', message, seq: 0 });
    }
    return findings;
  }

  private acceptAll(entries: readonly LogEntry[]): void {
    let kind: string | undefined;
    let accept: Accept | undefined;
    let isNoticed = false;
    for (const entry of entries) {
      if (entry.kind !== kind) {
        accept = this.acceptors.get((kind = entry.kind));
        isNoticed = !accept || kind === OWN_RUN_KIND;
      }
      try {
        if (accept) accept(entry);
        else this.unknown(entry);
        if (isNoticed) this.notice(entry);
      } catch (error) {
        if (!(error instanceof MalformedBody)) throw error;
        if (++this.malformed > MALFORMED_LISTED) continue;
        const message = `Entry ${entry.seq} (${entry.kind}) is malformed: ${error.message}.`;
        this.noted.push({ code: 'entry-malformed', severity: 'error', message, seq: entry.seq });
      }
    }
  }

  private ledger({ seq, body }: LogEntry): void {
    if (seq !== 0) throw new MalformedBody('only the first entry may name the ledger');
    this.ledgerId = parseBody(body, shared.ledgerBody).id;
  }

  private source({ seq, body }: LogEntry): void {
    const source = Object.assign(parseBody(body, shared.sourceBody), { seq });
    // A name hints at a format, so a new one could turn a table that contradicts its records into an unread file.
    const known = this.sources.get(source.address);
    if (known && known.name !== source.name) throw new MalformedBody(`it renames the source of entry ${known.seq}`);
    this.sources.set(source.address, source);
  }

  private override({ seq, body }: LogEntry): void {
    const { reason, refusals } = parseBody(body, shared.overrideBody);
    const message = `Export was refused and overridden, for the reason ${quoted(reason)}. ${refusals.join(' ')}`;
    this.noted.push({ code: 'export-overridden', severity: 'warning', message, seq });
  }

  private unknown({ kind, body }: LogEntry): void {
    if (!isKindName(kind)) throw new MalformedBody('its kind is not a short name in printable ASCII');
    parseStrictJson(body);
    const key = this.unknownKinds.has(kind) || this.unknownKinds.size < UNKNOWN_KINDS_LISTED ? kind : '(others)';
    this.unknownKinds.set(key, (this.unknownKinds.get(key) ?? 0) + 1);
  }
}
