// The workbook's sheets: the full lists, and those that have no CSV file of their own.
import { STATUSES } from '../../../format/portable/status.js';
import { reconciliation } from '../../../verifier/portable/reconciliation.js';
import { columnsRead } from '../../../verifier/portable/recipe-words.js';
import type { List, ListCell } from '../spreadsheet/list.js';
import { CHANGE_ORDER, countChanges, evidenceName, reviewerName, type Basis } from './basis.js';
import { engagementFacts, verdictBanner } from './first-page.js';
import { HASH, LISTS, list, yesNo } from './lists.js';
import { samplesOf } from './sample-sections.js';
import { WORKBOOK_SHEETS } from './slots.js';

const SENTENCE = 80;

/** A CSV file keeps its columns where programs expect them; a reader of the workbook must not miss this one. */
function withHowBesideConclusion(source: List): List {
  const names = source.columns.map(({ name }) => name);
  if (names.at(-1) !== 'how_concluded') return source;
  const at = names.indexOf('conclusion') + 1;
  const moved = <T>(cells: readonly T[]): T[] => cells.slice(0, -1).toSpliced(at, 0, cells.at(-1)!);
  return {
    ...source,
    columns: moved(source.columns),
    *rows() {
      for (const row of source.rows()) yield moved(row);
    },
  };
}

function workDone({ summary }: Basis): List {
  const { columns, rows } = reconciliation(summary.basis);
  return list('Work done', Object.fromEntries(columns.map((name) => [name, name.length + 6])), rows.length, () => rows);
}

/** Of the records whose source is prose. They have a sheet of their own, since most bundles have none. */
function quotations({ examination: { records: book }, settlement }: Basis): List[] {
  const tokens = book
    .tokens()
    .filter(({ recipes }) => recipes.some(({ recipe }) => recipe?.read === 'passage' || recipe?.read === 'rezoning'));
  const indexes = tokens.flatMap(({ token }) => [...book.select({ token })]);
  if (indexes.length === 0) return [];
  const columns = {
    id: 18,
    value: 14,
    status: 14,
    match: 11,
    quote: 120,
    page: 7,
    source: 28,
    how_concluded: 17,
    read_by_ocr: 12,
  };
  return [
    list('Quotations', columns, indexes.length, function* () {
      for (const index of indexes) {
        const record = book.row(index);
        const { id, value, status, match = null, quote = null, page = null, seq } = record;
        yield [
          id,
          value,
          status,
          match,
          quote,
          page,
          book.current(record)?.source?.name ?? null,
          settlement.mannerOf(seq),
          yesNo(!!record.ocr),
        ];
      }
    }),
  ];
}

function reviewNotes({ settlement: { notes } }: Basis): List[] {
  const columns = { number: 9, on: 50, note: 60, raised_by: 24, at: 22, replies: 60, cleared_at: 22 };
  // prettier-ignore
  const rows = notes.map(({ number, about, note, reviewer, at, replies, cleared }) => [
    number, about, note, reviewer, at, replies.map((each) => `${each.reviewer}: ${each.note}`).join('\n') || null, cleared?.at ?? null,
  ]);
  return rows.length > 0 ? [list('Review notes', columns, rows.length, () => rows)] : [];
}

function about(basis: Basis, population: readonly string[]): List {
  const { summary, settlement } = basis;
  const { seal } = summary;
  const rows: ListCell[][] = [
    ['Verdict', summary.verdict],
    ['Meaning', verdictBanner(basis).text.replace('\n', ' ')],
    ...engagementFacts(basis, samplesOf(basis), population).flatMap(([label, cell]) =>
      String(typeof cell === 'object' ? cell.text : cell)
        .split('\n')
        .map((line) => [label, line]),
    ),
    ['Bundle', evidenceName(basis)],
    ['Seal digest', seal.digest],
    ['Seal status', seal.status],
    ['Signer, as claimed', seal.signer],
    ['Key trusted as', seal.trusted_as],
    ['Key fingerprint', seal.fingerprint],
    ['Sealed', seal.sealed_at],
    ...summary.rungs.map(({ title, state, summary: text }) => [title, `${state}: ${text}`]),
    ...(['total', ...STATUSES] as const).map((status) => [`Records, ${status}`, summary.records[status]]),
    ...settlement.details.map((review) => [
      'Review',
      `${reviewerName(review)}; last line ${review.summary.head ?? 'unknown'}`,
    ]),
    ...samplesOf(basis).map(({ number, evaluation }) => [`Sample ${number}`, evaluation.statement]),
    ...summary.todo.map((text) => ['Left to do', text]),
    ...summary.notes.map((text) => ['Scope', text]),
    ...summary.not_proven.map((text) => ['Not proven', text]),
  ].filter(([, value]) => value !== null);
  return list('Summary', { item: 26, value: 140 }, rows.length, () => rows);
}

function tokens({ examination, settlement }: Basis): List {
  const columns = {
    ...{ source: 28, records: 10, verified: 10, recomputed: 13, conclusion: 13, id_columns: 18, raw_column: 18 },
    ...{ transform_id: 30, mapping_version: 28, lineage_id: HASH, source_address: HASH },
  };
  const all = examination.records.tokens();
  // prettier-ignore
  return list('Tokens', columns, all.length, () => all.map(({ token, counts, recipes, ...rest }) => [
    rest.source?.name ?? null, counts.total, counts.verified, yesNo(rest.recomputed === true),
    settlement.stateOfGroup('records', token), columnsRead(recipes, (read) => read.id_columns.join(' + ')) || null, columnsRead(recipes) || null,
    rest.transformId, rest.mappingVersion, token, rest.sourceAddress,
  ]));
}

function completeness({ examination }: Basis): List {
  const columns = {
    ...{ source: 28, dataset: 12, field: 14, rows: 10, stamped: 10, repeats: 10, quarantined: 13, elsewhere: 12 },
    ...{ omitted: 10, declared_partial: SENTENCE },
  };
  const all = examination.records.completeness();
  // prettier-ignore
  return list('Completeness', columns, all.length, () => all.map((item) => [
    item.source.name, item.dataset, item.field, item.sourceRows, item.stamped, item.repeats, item.quarantined, item.elsewhere,
    item.omitted, item.partial,
  ]));
}

function files({ examination }: Basis): List {
  const columns = { name: 32, role: 12, bytes: 12, origin: 50, retrieved_at: 22, retrieved_by: 18, address: HASH };
  const all = [...examination.sources.values()];
  return list('Files', columns, all.length, () =>
    all.map((file) => [
      file.name,
      file.role,
      file.size,
      file.origin,
      file.retrieved_at,
      file.retrieved_by,
      file.address,
    ]),
  );
}

function mappings({ examination }: Basis): List {
  const rows = examination.records
    .mappings()
    .flatMap(({ version, lines, further }) =>
      [lines, ...further.map((table) => table.lines)].flatMap((ofTable, at) =>
        ofTable.map(({ line, raw, keys = [], target, records }) => [
          at === 0 ? version : `${version}, table ${at + 1}`,
          line,
          [...keys, raw].join(' / '),
          target,
          records,
        ]),
      ),
    );
  return list('Mappings', { mapping_version: 28, line: 8, raw: 30, target: 20, records: 10 }, rows.length, () => rows);
}

function changes({ since }: Basis): List[] {
  if (!since?.compared) return [];
  const columns = {
    change: 10,
    id: 18,
    dataset: 12,
    field: 14,
    value_before: 16,
    value_after: 16,
    status_before: 16,
    status_after: 16,
    value_changed: 15,
  };
  const changed = list('Changes', columns, countChanges(since), function* () {
    for (const type of CHANGE_ORDER) {
      for (const { id, dataset, field, before, after } of since.changes(type)) {
        yield [
          type === 'value_changed' || type === 'restamped' ? 'changed' : type,
          id,
          dataset,
          field,
          before?.value ?? null,
          after?.value ?? null,
          before?.status ?? null,
          after?.status ?? null,
          yesNo(type === 'value_changed'),
        ];
      }
    }
  });
  return [changed];
}

/** Every sheet of the workbook. */
export function workbookLists(basis: Basis, population: readonly string[]): List[] {
  const ofKinds = basis.examination.results
    .flatMap(({ result }) => result.tables())
    .map(({ title, note, columns, rows }): List => {
      // A kind's note may say that its table is not whole.
      const remark = note ? [columns.map((_, at) => (at === 0 ? note : null))] : [];
      return {
        title,
        columns: columns.map((name) => ({ name, width: 24 })),
        expectedRows: rows.length,
        rows: () => [...rows, ...remark],
      };
    });
  const makers = [
    workDone,
    ...Object.values(LISTS),
    quotations,
    reviewNotes,
    completeness,
    changes,
    tokens,
    mappings,
    files,
    ...WORKBOOK_SHEETS,
  ];
  return [about(basis, population), ...makers.flatMap((make) => make(basis)).map(withHowBesideConclusion), ...ofKinds];
}
