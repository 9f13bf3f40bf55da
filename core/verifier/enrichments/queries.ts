// The questions asked of enrichments. Each is put to one tenant's rows, and can see no others.
import { foldId } from '../../format/enrichments/entries.js';
import type {
  CheckedEnrichment,
  EnrichedRecord,
  EnrichedRecords,
  TextMatch,
  Usage,
  UsageRow,
} from '../../format/enrichments/views.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { DAY_MICROS, instantMicros, parseInstant } from '../../platform/portable/time.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { CheckedRows } from './checked-rows.js';
import { SUCCEEDED, type EnrichmentLog } from './enrichment-log.js';
import { matchesOf, textForms } from './texts.js';

const DEFAULT_DAYS = 30;

export interface RowFilter {
  readonly record?: string;
  readonly table?: string;
  readonly model?: string;
  readonly type?: string;
}

/** A date as `to` means the end of that day, in UTC. */
export interface UsageWindow {
  readonly from?: string;
  readonly to?: string;
  /** Used where there is no `from`; 30 by default. */
  readonly days?: number;
}

function boundary(text: string): number {
  const micros = instantMicros(parseInstant(text) ?? '');
  if (!Number.isNaN(micros)) return micros;
  throw new TieoutError('bad-date', `${quoted(text)} is not a date.`, { remedy: 'Write it as 2026-06-30.' });
}

function resolveWindow({ from, to, days = DEFAULT_DAYS }: UsageWindow, asOf: string): [from: number, to: number] {
  if (!Number.isInteger(days) || days < 1 || days > 36_500) {
    throw new TieoutError('bad-window', 'The number of days must be a whole number from 1 to 36500.');
  }
  const isDate = to?.trim().length === 10;
  const end = boundary(to ?? asOf) + (isDate ? DAY_MICROS : 0);
  const start = from === undefined ? end - days * DAY_MICROS : boundary(from);
  const last = isDate ? end - 1 : end;
  if (start <= last) return [start, last];
  throw new TieoutError('bad-window', 'The window ends before it begins.', { remedy: 'Check the two dates.' });
}

const toInstant = (micros: number): string => new Date(Math.floor(micros / 1000)).toISOString();
const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export class TenantQueries {
  private readonly log: EnrichmentLog;

  /** `tenant` is an index into the log's tenants, or -1; `rows` are that tenant's. */
  constructor(
    private readonly checked: CheckedRows,
    private readonly tenant: number,
    private readonly rows: Uint32Array,
    private readonly asOf: string,
  ) {
    this.log = checked.log;
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  /** Row numbers, newest first. */
  select(filter: RowFilter): Uint32Array {
    return this.where(filter).sort((a, b) => this.compareTimes(b, a));
  }

  /** Every enrichment of a record, failures included, newest first. */
  history(record: string, filter: Omit<RowFilter, 'record'> = {}): CheckedEnrichment[] {
    return Array.from(this.select({ ...filter, record }), (row) => this.checked.view(row));
  }

  /** The first row of each distinct record that a model version enriched successfully. */
  distinctRows(model: string, filter: Omit<RowFilter, 'model'> = {}): Uint32Array {
    const { log } = this;
    const seen = new StringTable();
    const places = new StringTable();
    return this.where({ ...filter, model }).filter((row) => {
      const { source_table, datasource } = log.batch(row).body;
      const place = places.intern(`${source_table}\0${foldId(datasource)}`);
      return log.has(row, SUCCEEDED) && seen.addNew(String(place), log.record.get(row));
    });
  }

  /** The distinct records that a model version enriched successfully, in the order first logged. */
  records(model: string, filter: Omit<RowFilter, 'model'> = {}): EnrichedRecord[] {
    return [...this.eachRecord(model, filter)];
  }

  /** The same, read one at a time: a model may have enriched millions. */
  eachRecord(model: string, filter: Omit<RowFilter, 'model'> = {}): EnrichedRecords {
    const { log } = this;
    const rows = this.distinctRows(model, filter);
    return {
      count: rows.length,
      *[Symbol.iterator]() {
        for (const row of rows) {
          const { SourceTable, SourceRecordId, DatasourceId } = log.read(row);
          yield { SourceTable, SourceRecordId, DatasourceId };
        }
      },
    };
  }

  /** Successful rows by model and type, most tokens first. */
  usage(window: UsageWindow = {}, filter: RowFilter = {}): Usage {
    const { log } = this;
    const [from, to] = resolveWindow(window, this.asOf);
    const groups = new Map<string, { count: number; counted: number; tokens: number; first: number; last: number }>();
    const days = new Map<number, { count: number; tokens: number }>();
    for (const row of this.where(filter)) {
      const time = log.processedAt.get(row);
      if (!log.has(row, SUCCEEDED) || time < from || time > to) continue;
      const { model, body } = log.batch(row);
      const [key, dayNumber] = [`${model},${body.type}`, Math.floor(time / DAY_MICROS)];
      if (!groups.has(key)) groups.set(key, { count: 0, counted: 0, tokens: 0, first: row, last: row });
      if (!days.has(dayNumber)) days.set(dayNumber, { count: 0, tokens: 0 });
      const [group, day, tokens] = [groups.get(key)!, days.get(dayNumber)!, log.tokens.get(row)];
      for (const sum of [group, day]) {
        sum.count++;
        sum.tokens += tokens || 0;
      }
      if (!Number.isNaN(tokens)) group.counted++;
      if (this.compareTimes(row, group.first) < 0) group.first = row;
      if (this.compareTimes(row, group.last) > 0) group.last = row;
    }
    const rows = [...groups.values()].map(({ count, counted, tokens, first, last }): UsageRow => {
      const { ModelId, EnrichmentType, ProcessedAt } = log.read(first);
      const totals = { TotalTokens: counted ? tokens : null, MeanTokens: counted ? tokens / counted : null };
      return {
        ModelId,
        EnrichmentType,
        Count: count,
        ...totals,
        FirstRun: ProcessedAt,
        LastRun: log.read(last).ProcessedAt,
      };
    });
    rows.sort(
      (a, b) =>
        (b.TotalTokens ?? 0) - (a.TotalTokens ?? 0) ||
        byText(a.ModelId, b.ModelId) ||
        byText(a.EnrichmentType, b.EnrichmentType),
    );
    const daily = [...days].sort(([a], [b]) => a - b);
    return {
      from: toInstant(from),
      to: toInstant(to),
      rows,
      days: daily.map(([day, sums]) => ({ day: toInstant(day * DAY_MICROS).slice(0, 10), ...sums })),
    };
  }

  /** The rows that have this text (or this file's bytes) as their input or output, newest first. */
  async matchText(held: string | Uint8Array, filter: RowFilter = {}, work: Work = {}): Promise<TextMatch[]> {
    const forms = textForms(held);
    const matches: TextMatch[] = [];
    const rows = this.select(filter);
    for (const [done, row] of rows.entries()) {
      matches.push(...matchesOf(this.checked.view(row), forms));
      if (done % 1024 === 0) await checkpoint(work, 'Comparing hashes', done, rows.length);
    }
    return matches;
  }

  private where({ record, table, model, type }: RowFilter): Uint32Array {
    const { log } = this;
    const wanted = record === undefined ? undefined : log.records.find(foldId(record), this.tenant);
    return this.rows.filter((row) => {
      if (wanted !== undefined && log.record.get(row) !== wanted) return false;
      const { body } = log.batch(row);
      return (
        body.source_table === (table ?? body.source_table) &&
        body.model === (model ?? body.model) &&
        body.type === (type ?? body.type)
      );
    });
  }

  private compareTimes(a: number, b: number): number {
    const { processedAt, nanos } = this.log;
    return processedAt.get(a) - processedAt.get(b) || nanos.get(a) - nanos.get(b) || a - b;
  }
}
