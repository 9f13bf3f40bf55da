// The list that each kind of claimed evidence shows: filters above, and rows that are fetched a page at a time.
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Status } from '../../core/format/portable/status.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import { call, type Input, type Output } from '../bridge/call.js';
import { useRevision } from '../bridge/revision.js';
import { useRequest, type RequestState } from '../bridge/use-request.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { ErrorNotice, VirtualList } from '../ui/index.js';
import { ClaimBadge } from './claim-status.js';

interface Pages {
  'enrichments.history': Output<'enrichments.history'>;
  'provenance.rows': Output<'provenance.rows'>;
}
type RowOf<Name extends keyof Pages> = Pages[Name]['items'][number];

interface ListPresentation<Row> {
  readonly label: string;
  readonly filters: ReactNode;
  readonly empty: ReactNode;
  readonly describe: (row: Row) => { title: ReactNode; detail: ReactNode; status: Status; conclusion: ReviewState };
}

/** The list, and the row that is selected in it. A new query drops the selection. */
export function useClaimList<Name extends keyof Pages>(
  name: Name,
  query: Omit<Input<Name>, 'offset' | 'limit'>,
  { label, filters, empty, describe }: ListPresentation<RowOf<Name>>,
): [list: ReactElement, selected: RowOf<Name> | undefined] {
  const [chosen, setChosen] = useState<{ sourceKey: string; index: number; row: RowOf<Name> }>();
  const revision = useRevision();
  const page = (offset: number, limit: number): Input<Name> => ({ ...query, offset, limit }) as Input<Name>;
  const found = useRequest(name, page(0, 1), { live: false }) as unknown as RequestState<Pages[Name]>;
  const sourceKey = JSON.stringify(query);
  const selected = chosen?.sourceKey === sourceKey ? chosen : undefined;

  const renderRow = (row: RowOf<Name>): ReactElement => {
    const { title, detail, status, conclusion } = describe(row);
    return (
      <div className="list-row">
        <div className="spread">
          <span className="ellipsis">{title}</span>
          <ClaimBadge status={status} />
        </div>
        <div className="spread small muted">
          <span className="ellipsis">{detail}</span>
          <ConclusionBadge state={conclusion} />
        </div>
      </div>
    );
  };
  const list = (
    <div className="pane">
      <div className="claims-filters">{filters}</div>
      <ErrorNotice error={found.error} />
      <VirtualList<RowOf<Name>>
        label={label}
        count={found.data?.total ?? 0}
        rowHeight={52}
        sourceKey={sourceKey}
        revision={revision}
        load={async (offset, limit) => ((await call(name, page(offset, limit))) as unknown as Pages[Name]).items}
        selected={selected?.index}
        onSelect={(index, row) => setChosen({ sourceKey, index, row })}
        empty={found.data && empty}
        renderRow={renderRow}
      />
    </div>
  );
  return [list, selected?.row];
}
