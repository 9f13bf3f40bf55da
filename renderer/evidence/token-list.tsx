import { useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import type { Status } from '../../core/format/portable/status.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import type { ListedToken } from '../../main/engine/handlers/records.js';
import { ON_LIST, useCommands, useCommandsWait } from '../app/commands.js';
import { useEngagement } from '../app/engagement.js';
import { useArrival } from '../app/navigation.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import {
  Button,
  EmptyState,
  ErrorNotice,
  SearchBox,
  StatusBadge,
  Text,
  VirtualList,
  shortHash,
  type SelectKeys,
} from '../ui/index.js';
import { useSettled } from '../ui/use-settled.js';
import { StatusFilters } from './filters.js';
import { worstStatus } from './worst-status.js';

function Row({ token, isFinished }: { token: ListedToken; isFinished: boolean }): ReactElement {
  return (
    <div className="list-row">
      <strong className="ellipsis">
        <Text>{token.source?.name ?? 'Source not enclosed'}</Text>
      </strong>
      <div className="spread small">
        <span className="muted ellipsis">{plural(token.counts.total, 'record')}</span>
        <StatusBadge status={worstStatus(token, isFinished)} />
      </div>
      <div className="spread list-row-detail">
        <code className="muted ellipsis">{shortHash(token.token)}</code>
        <ConclusionBadge state={token.conclusion} />
      </div>
    </div>
  );
}

interface TokenListProps {
  readonly chosen: readonly string[];
  readonly onChoose: (tokens: readonly string[]) => void;
}

export function TokenList({ chosen, onChoose }: TokenListProps): ReactElement {
  const { finished, revision } = useEngagement();
  const [typed, setTyped] = useState('');
  const [status, setStatus] = useState<Status>();
  const [conclusion, setConclusion] = useState<ReviewState>();
  /** The row with the keyboard's focus, and the one from which Shift extends. */
  const [cursor, setCursor] = useState<{ position: number; anchor: number }>();
  const [isAllReviewed, setAllReviewed] = useState(false);
  const moving = useAction();
  const query = { search: useSettled(typed), status, conclusion };
  const queryKey = JSON.stringify(query);
  const counted = useRequest('records.countTokens', query);
  const count = counted.data?.count ?? 0;
  const isChosen = useMemo(() => new Set(chosen), [chosen]);

  async function chooseRange(anchor: number, position: number): Promise<void> {
    const range = { from: Math.min(anchor, position), to: Math.max(anchor, position) + 1 };
    const tokens = await moving.run('records.tokenKeys', { query, ...range });
    if (!tokens) return;
    setCursor({ anchor, position });
    setAllReviewed(false);
    onChoose(tokens);
  }
  function onSelect(position: number, { token }: { token: string }, keys?: SelectKeys): void {
    if (keys?.extend && cursor) return void chooseRange(cursor.anchor, position);
    setCursor({ position, anchor: position });
    setAllReviewed(false);
    onChoose(
      !keys?.toggle ? [token] : isChosen.has(token) ? chosen.filter((each) => each !== token) : [...chosen, token],
    );
  }
  const step = async (by: number): Promise<void> => {
    const position = (cursor?.position ?? -1) + by;
    if (position >= 0 && position < count) await chooseRange(position, position);
  };
  async function nextUnreviewed(): Promise<void> {
    const next = await moving.run('records.nextUnreviewedToken', { query, after: chosen.at(-1) ?? null });
    if (next) onSelect(next.position, next);
    else setAllReviewed(next === null);
  }
  useCommands({ next: () => step(1), previous: () => step(-1), 'next-unreviewed': nextUnreviewed });
  useCommandsWait(typed !== query.search || counted.loading || moving.busy, ON_LIST);

  const startAtTop = useEffectEvent(() => void chooseRange(0, 0));
  useEffect(() => startAtTop(), [queryKey, finished]);
  useArrival((destination) => {
    if (destination.list !== 'tokens') return;
    setTyped(destination.token ?? '');
    setStatus(undefined);
    setConclusion(undefined);
  });

  return (
    <>
      <div className="list-controls stack tight">
        <SearchBox label="Search by source or token" value={typed} onChange={setTyped} />
        <StatusFilters status={status} onStatus={setStatus} conclusion={conclusion} onConclusion={setConclusion} />
        <ErrorNotice error={counted.error ?? moving.error} />
      </div>
      {counted.data && (
        <VirtualList
          label="Tokens"
          count={count}
          rowHeight={74}
          sourceKey={queryKey}
          revision={revision}
          load={(offset, limit) => call('records.tokens', { query, offset, limit })}
          renderRow={(token) => <Row token={token} isFinished={finished} />}
          selected={cursor?.position}
          isChosen={({ token }) => isChosen.has(token)}
          onSelect={onSelect}
          empty={
            <EmptyState icon="hash" title={counted.data.total > 0 ? 'No token matches' : 'No tokens'}>
              {counted.data.total > 0
                ? 'Change the search or the filters.'
                : 'A token is made when records are stamped.'}
            </EmptyState>
          }
        />
      )}
      <div className="list-footer row">
        <span className="grow ellipsis muted small" role="status">
          {isAllReviewed
            ? 'All are reviewed'
            : chosen.length > 1
              ? `${formatCount(chosen.length)} chosen`
              : plural(count, 'token')}
        </span>
        <Button
          small
          variant="quiet"
          aria-label="Choose all tokens"
          title="Ctrl or Shift and a click chooses several"
          disabled={count < 2}
          onClick={() => chooseRange(count - 1, 0)}
        >
          All
        </Button>
        <Button
          small
          variant="quiet"
          title="Next unreviewed (N)"
          disabled={!finished || count === 0}
          onClick={nextUnreviewed}
        >
          Next unreviewed
        </Button>
      </div>
    </>
  );
}
