// The lists behind the report. Each is cut to a length that can be read; the workbook has them whole.
import { STATUSES } from '../../../format/portable/status.js';
import { formatInstant } from '../../../platform/portable/time.js';
import { columnsRead } from '../../../verifier/portable/recipe-words.js';
import type { TokenSummary } from '../../../verifier/records/views.js';
import type { ReviewState } from '../../../verifier/review/views.js';
import { heading, note, present, subheading, type Block, type Cell, type TableRow } from '../blocks.js';
import { columnsText, firstRows, mannerCell, statusCell, type Basis } from './basis.js';

const MOST_ROWS = 200;
const TOKEN_STATES: Readonly<Record<ReviewState, Cell>> = {
  unreviewed: 'None on the token',
  'signed-off': { text: 'Signed off in bulk', tone: 'signed' },
  accepted: { text: 'Gaps accepted', tone: 'signed' },
  exception: { text: 'Exception', tone: 'bad' },
};

export function unverifiedSection({ examination: { records }, settlement }: Basis): Block[] {
  const failed = records.select({ statuses: ['failed'] });
  const open = records.select({ statuses: STATUSES.filter((status) => status !== 'verified' && status !== 'failed') });
  if (failed.length + open.length === 0) return [];
  const toRow = (index: number): TableRow => {
    const { id, value, status, seq, reason } = records.row(index);
    return {
      cells: [id || '(blank id)', value ?? '', statusCell(status), mannerCell(settlement.mannerOf(seq))],
      detail: reason ?? '',
    };
  };
  return [
    heading('Records not verified'),
    ...firstRows(['Id', 'Value', 'Status', 'Conclusion'], [...failed, ...open], MOST_ROWS, toRow),
  ];
}

export function tokensSection({ examination, settlement }: Basis): Block[] {
  const tokens = examination.records.tokens();
  if (tokens.length === 0) return [];
  const toRow = ({
    token,
    source,
    counts,
    transformId,
    mappingVersion,
    columns,
    recipes,
    recomputed,
  }: TokenSummary): TableRow => ({
    cells: [
      source?.name ?? 'Not enclosed',
      counts.total,
      counts.verified,
      recomputed ? { text: 'Yes', tone: 'good' } : { text: 'No', tone: 'bad' },
      TOKEN_STATES[settlement.stateOfGroup('records', token)],
    ],
    detail: present([
      token,
      `Transform ${transformId}; mapping ${mappingVersion}`,
      columns && `Read ${columnsRead(recipes, columnsText)}`,
    ]).join('\n'),
  });
  return [
    heading('Lineage tokens'),
    note('A token names one source, transform and mapping. Counts are of the records whose current value it stamps.'),
    ...firstRows(['Source', 'Records', 'Verified', 'Recomputed', 'Conclusion'], tokens, MOST_ROWS, toRow),
  ];
}

export function filesSection({ examination }: Basis): Block[] {
  const files = [...examination.sources.values()];
  if (files.length === 0) return [];
  return [
    heading('Enclosed files'),
    note('Origin, time and retriever are as the signer stated them.'),
    ...firstRows(['File', 'Role', 'Bytes', 'Retrieved', 'By'], files, MOST_ROWS, (file) => ({
      cells: [file.name, file.role, file.size, formatInstant(file.retrieved_at), file.retrieved_by],
      detail: `${file.address}\nOrigin: ${file.origin ?? 'none stated'}`,
    })),
  ];
}

export function kindSections({ examination }: Basis): Block[] {
  return examination.results.flatMap(({ kind, result }) => {
    const blocks = result
      .tables()
      .flatMap(({ title, note: remark, columns, rows }) =>
        present([
          subheading(title),
          remark && note(remark),
          ...firstRows(columns, rows, MOST_ROWS, (cells) => ({ cells })),
        ]),
      );
    return blocks.length > 0 ? [heading(kind.title), ...blocks] : [];
  });
}
