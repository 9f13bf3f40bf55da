// The workpaper's full lists, for a spreadsheet. Column names and status words are those of the JSON results.
import { verdictText } from '../../../verifier/portable/conclusions.js';
import { registerList } from '../../review/register.js';
import type { List } from '../spreadsheet/list.js';
import { allConclusions, type Basis } from './basis.js';
import { samplesOf } from './sample-sections.js';

export const HASH = 72;

export function list(title: string, widths: Record<string, number>, expectedRows: number, rows: List['rows']): List {
  return { title, columns: Object.entries(widths).map(([name, width]) => ({ name, width })), expectedRows, rows };
}

function records({ examination, settlement, summary }: Basis): List {
  const book = examination.records;
  const columns = {
    ...{ id: 18, dataset: 12, field: 14, value: 14, status: 14, conclusion: 13, reason: 40 },
    ...{ source_says: 20, source: 28, place: 14, recorded_at: 22, entry: 9 },
    ...{ transform_id: 30, mapping_version: 28, lineage_id: HASH, source_address: HASH, how_concluded: 17 },
  };
  return list('Records', columns, summary.records.total, function* () {
    for (const index of book.select()) {
      const record = book.row(index);
      const { id, dataset, field, value, status, reason, seq, token } = record;
      const row = book.current(record);
      const place = row?.place?.confirmed ? `${row.place.unit} ${row.place.number}` : null;
      // prettier-ignore
      yield [
        id, dataset, field, value, status, settlement.stateOf(seq), reason,
        row?.source_says ?? null, row?.source?.name ?? null, place, row?.recorded_at ?? null, seq,
        row?.transform_id ?? null, row?.mapping_version ?? null, token, row?.source_address ?? null, settlement.mannerOf(seq),
      ];
    }
  });
}

function findings(basis: Basis): List {
  const columns = { severity: 10, code: 26, id: 18, message: 120, entry: 9, path: 40 };
  return list('Findings', columns, basis.summary.errors + basis.summary.warnings, function* () {
    for (const { severity, code, id, message, seq, path } of basis.findings()) {
      yield [severity, code, id ?? null, message, seq ?? null, path ?? null];
    }
  });
}

export const yesNo = (truth: boolean): string => (truth ? 'yes' : 'no');

function conclusions(basis: Basis): List {
  const columns = {
    ...{ subject: 28, conclusion: 12, standing: 10, items: 9, bulk: 7, reviewer: 24, trusted: 9, at: 22, note: 60 },
    ...{ late_reason: 30, marked_page: 14, entry: 9, group: HASH, link: 7, fingerprint: 54, how_concluded: 22 },
  };
  const all = allConclusions(basis);
  return list('Conclusions', columns, all.length, function* () {
    for (const { conclusion, review } of all) {
      const { label, verdict, standing, items, bulk, reviewer, at, note, lateReason, box, subject, link } = conclusion;
      const target = subject.type === 'entry' ? [subject.seq, null] : [null, subject.key];
      // prettier-ignore
      yield [
        label, verdict, yesNo(standing), items, yesNo(bulk), reviewer, yesNo(review.summary.status === 'trusted'), at, note,
        lateReason, box?.page ?? null, ...target, link, review.summary.fingerprint, verdictText(conclusion),
      ];
    }
  });
}

function samples(basis: Basis): List {
  const columns = { sample: 9, seed: 20, order: 8, id: 18, value: 14, outcome: 12, reason: 32, entry: 9, key_item: 10 };
  const rows = samplesOf(basis).flatMap(({ number, draw, evaluation }) =>
    evaluation.items.map((item, at) => [
      number,
      draw.seed,
      at + 1,
      item.id,
      item.value,
      item.outcome,
      item.reason,
      item.seq,
      yesNo(item.isKey),
    ]),
  );
  return list('Samples', columns, rows.length, () => rows);
}

function omitted({ examination, summary }: Basis): List {
  const columns = { id: 18, dataset: 12, field: 14, source: 32, place: 14, declared_partial: 17 };
  return list('Omitted', columns, summary.omitted + summary.omitted_declared, function* () {
    for (const { id, dataset, field, sourceName, place, declared } of examination.records.omitted()) {
      yield [id, dataset, field, sourceName, `${place.unit} ${place.number}`, yesNo(declared)];
    }
  });
}

const exceptions = ({ settlement }: Basis): List => registerList(settlement.register);

export const LISTS = { records, findings, conclusions, samples, omitted, exceptions };
