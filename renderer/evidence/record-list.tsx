import { useEffect, useEffectEvent, useRef, useState, type ClipboardEvent, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { RecordFilter } from '../../core/verifier/records/views.js';
import { ON_LIST, useCommands, useCommandsWait } from '../app/commands.js';
import { useEngagement } from '../app/engagement.js';
import { useArrival, useNavigation, type RecordSet } from '../app/navigation.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { BulkPanel } from '../conclusions/bulk-panel.js';
import { Button, Dialog, EmptyState, ErrorNotice, IconButton, SearchBox, VirtualList, shortHash } from '../ui/index.js';
import { useSettled } from '../ui/use-settled.js';
import { FilterChip, StatusFilters } from './filters.js';
import { MatchFilter } from './match-filter.js';
import { MatchNotices } from './match-notices.js';
import { pastedIds } from './pasted-ids.js';
import { QuotationsDialog } from './quotations-dialog.js';
import { RecordFilterDialog } from './record-filter-dialog.js';
import { RecordListRow } from './record-list-row.js';

const RETRY_MS = 400;

interface Cursor {
  readonly selection: number;
  readonly position: number;
  readonly index: number;
}

/** Each part of the set that has no control of its own, with the set as it would be without it. */
function chipsOf(set: RecordSet): [label: string, without: RecordSet][] {
  const { label, filter = {}, conclusion, match } = set;
  if (label) return [[label, { conclusion, match, filter: { statuses: filter.statuses } }]];
  const { ids, value, token, mapping } = filter;
  const words = {
    ids: ids && plural(ids.length, 'pasted id'),
    value: value !== undefined && `Value ${value}`,
    token: token && `Token ${shortHash(token)}`,
    mapping: mapping && `Mapping ${mapping.raw ?? mapping.version}`,
  };
  return Object.entries(words).flatMap(([part, text]) =>
    text ? [[text, { ...set, filter: { ...filter, [part]: undefined } }]] : [],
  );
}

export function RecordList({ onChoose }: { onChoose: (index: number | undefined) => void }): ReactElement {
  const { finished, revision, summary } = useEngagement();
  const { showScreen } = useNavigation();
  const [set, setSet] = useState<RecordSet>({});
  const [typed, setTyped] = useState('');
  const [dialog, setDialog] = useState<'filter' | 'bulk' | 'quotations'>();
  const [cursor, setCursor] = useState<Cursor>();
  const [isAllReviewed, setAllReviewed] = useState(false);
  /** The selection in which the cursor has been placed. */
  const [placedIn, setPlacedIn] = useState<number>();
  /** The record to put the cursor on when the next selection comes. */
  const wanted = useRef<number>(undefined);
  const moving = useAction();

  const search = useSettled(typed).trim() || undefined;
  const { filter = {}, conclusion, match, seqs, indexes, retired } = set;
  const request = useRequest(
    'records.select',
    { filter: { ...filter, search }, conclusion, match, seqs, indexes, retired },
    { live: false },
  );
  const { data: listed, reload } = request;

  const moveTo = (next: Cursor | undefined): void => {
    setCursor(next);
    setAllReviewed(false);
    onChoose(next?.index);
  };
  const changeFilter = (change: RecordFilter): void => setSet({ ...set, filter: { ...filter, ...change } });

  useArrival((destination) => {
    if (destination.list !== 'records') return;
    const { ids, filter, ...rest } = destination.set;
    const label = rest.label ?? ((rest.seqs ?? rest.indexes) && 'Chosen records');
    setSet({ ...rest, label, filter: { ...filter, ...(ids && { ids }) } });
    setTyped('');
    wanted.current = rest.start;
    reload();
  });

  // The log is still being read while verification runs, so a search that has found nothing is tried again.
  const refresh = useEffectEvent(() => {
    wanted.current ??= cursor?.index;
    reload();
  });
  const isWaitingForMore = !finished && listed?.count === 0;
  const [startedEarly] = useState(!finished);
  useEffect(() => void (finished && startedEarly && refresh()), [finished, startedEarly]);
  useEffect(() => {
    if (!isWaitingForMore) return;
    const timer = setTimeout(() => refresh(), RETRY_MS);
    return () => clearTimeout(timer);
  }, [isWaitingForMore, listed]);

  const onListed = useEffectEvent(async (isLatest: () => boolean) => {
    // An answer that a newer question has overtaken must not use up the record that is wanted.
    if (request.loading) return;
    const { selection, first } = listed!;
    const index = wanted.current;
    wanted.current = undefined;
    const position = index === undefined ? -1 : await moving.run('records.position', { selection, index });
    if (!isLatest()) return;
    setPlacedIn(selection);
    if (position !== undefined && position >= 0) moveTo({ selection, position, index: index! });
    else moveTo(first === undefined ? undefined : { selection, position: 0, index: first });
  });
  useEffect(() => {
    let isLatest = true;
    if (listed) void onListed(() => isLatest);
    return () => void (isLatest = false);
  }, [listed]);

  const here = cursor?.selection === listed?.selection ? cursor : undefined;
  async function step(by: number): Promise<void> {
    if (!listed || !here || here.position + by < 0) return;
    const [selection, position] = [listed.selection, here.position + by];
    const [record] = (await moving.run('records.page', { selection, offset: position, limit: 1 })) ?? [];
    if (record) moveTo({ selection, position, index: record.index });
  }
  async function nextUnreviewed(): Promise<void> {
    if (!listed) return;
    const { selection } = listed;
    const next = await moving.run('records.nextUnreviewed', { selection, after: here?.position ?? -1 });
    if (next) moveTo({ selection, ...next });
    else setAllReviewed(next === null);
  }
  useCommands({ next: () => step(1), previous: () => step(-1), 'next-unreviewed': nextUnreviewed });
  const isSearching = (typed.trim() || undefined) !== search || request.loading;
  useCommandsWait(isSearching || (listed !== undefined && listed.selection !== placedIn), ON_LIST);

  async function openRecord(selection: number, index: number): Promise<void> {
    setDialog(undefined);
    const position = await moving.run('records.position', { selection, index });
    if (position !== undefined) moveTo({ selection, position, index });
  }

  function onPaste(event: ClipboardEvent): void {
    const ids = pastedIds(event.clipboardData.getData('text'));
    if (ids.length < 2) return;
    event.preventDefault();
    setTyped('');
    setSet({ filter: { ids } });
  }

  const chips = chipsOf(set);
  const isNarrowed = Boolean(search || chips.length > 0 || conclusion || match || filter.statuses);
  const showAll = (): void => {
    setSet({});
    setTyped('');
  };
  const empty = isNarrowed ? (
    <EmptyState icon="search" title="No record matches" action={<Button onClick={showAll}>Show all records</Button>}>
      {finished
        ? 'An id that the source has and the ledger lacks is listed on the overview, under Completeness.'
        : 'Verification is still running.'}
    </EmptyState>
  ) : (
    <EmptyState icon="list" title={finished ? 'No records' : 'Reading the records'}>
      {finished && `This ${summary.type} holds no stamped records.`}
    </EmptyState>
  );

  return (
    <>
      <div className="list-controls stack tight">
        <div className="row">
          <SearchBox
            data-finds-records
            className="grow"
            label="Search by id"
            value={typed}
            onChange={(text) => {
              // Clearing the search leaves the reviewer on the record that they found.
              wanted.current = text === '' ? cursor?.index : undefined;
              setTyped(text);
            }}
            onPaste={onPaste}
            onKeyDown={({ key, currentTarget }) => {
              if (key === 'Enter' || key === 'ArrowDown')
                currentTarget.closest('.screen')!.querySelector<HTMLElement>('.virtual-list')?.focus();
            }}
          />
          <IconButton icon="filter" label="Filter by ids, value or token" onClick={() => setDialog('filter')} />
        </div>
        <StatusFilters
          status={filter.statuses?.[0]}
          onStatus={(status) => changeFilter({ statuses: status && [status] })}
          conclusion={conclusion}
          onConclusion={(state) => setSet({ ...set, conclusion: state })}
        />
        <MatchFilter
          match={match}
          onMatch={(chosen) => setSet({ ...set, match: chosen })}
          onRead={() => setDialog('quotations')}
        />
        {chips.length > 0 && (
          <div className="row wrap">
            {chips.map(([label, without]) => (
              <FilterChip key={label} label={label} onRemove={() => setSet(without)} />
            ))}
            {set.isSample && (
              <Button small variant={isAllReviewed ? 'primary' : 'quiet'} onClick={() => showScreen('sampling')}>
                See its result
              </Button>
            )}
          </div>
        )}
        {listed && <MatchNotices listed={listed} />}
        <ErrorNotice error={request.error ?? moving.error} />
      </div>
      {listed && (
        <VirtualList
          label="Records"
          count={listed.count}
          rowHeight={52}
          sourceKey={String(listed.selection)}
          revision={revision}
          load={(offset, limit) => call('records.page', { selection: listed.selection, offset, limit })}
          renderRow={(record) => <RecordListRow record={record} />}
          selected={here?.position}
          onSelect={(position, { index }) => moveTo({ selection: listed.selection, position, index })}
          empty={empty}
        />
      )}
      <div className="list-footer row">
        <span className="grow ellipsis muted small" role="status">
          {isAllReviewed ? 'All are reviewed' : listed && (finished ? plural(listed.count, 'record') : 'Still reading')}
        </span>
        {isNarrowed && finished && summary.type === 'bundle' && listed && listed.count > 1 && (
          <Button
            small
            variant="quiet"
            aria-label="Conclude on all these records"
            title="Conclude on all these records"
            onClick={() => setDialog('bulk')}
          >
            All…
          </Button>
        )}
        <Button
          small
          variant="quiet"
          title="Next unreviewed (N)"
          disabled={!finished || !listed?.count}
          onClick={nextUnreviewed}
        >
          Next unreviewed
        </Button>
      </div>
      {dialog === 'filter' && (
        <RecordFilterDialog
          filter={filter}
          onApply={(change) => (set.label ? setSet({ filter: change }) : changeFilter(change))}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'quotations' && listed && (
        <QuotationsDialog
          selection={listed.selection}
          onOpen={(index) => openRecord(listed.selection, index)}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'bulk' && listed && (
        <Dialog title={`Conclude on ${plural(listed.count, 'record')}`} onClose={() => setDialog(undefined)}>
          <BulkPanel many={{ selection: listed.selection }} />
        </Dialog>
      )}
    </>
  );
}
