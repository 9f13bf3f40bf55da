import { useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { Quoted } from '../../main/engine/quotations.js';
import { useEngagement } from '../app/engagement.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField } from '../reviews/signing-dialog.js';
import { Button, Checkbox, Dialog, EmptyState, ErrorNotice, Loaded, Notice, Text, TextField } from '../ui/index.js';
import { MatchBadge, Quotation, withoutSource } from './passage.js';

/** A conclusion covers one page, so that none covers a quotation that was not listed. */
const PAGE = 25;

interface RowProps {
  readonly record: Quoted;
  readonly isTicked: boolean;
  readonly onTick: (isTicked: boolean) => void;
  readonly onOpen: () => void;
}

function Row({ record, isTicked, onTick, onOpen }: RowProps): ReactElement {
  const { id, value, raw, quote, page, sourceName, reason, hasDoubt } = record;
  const label = (
    <strong>
      <Text>{`${id} = ${value}`}</Text>
    </strong>
  );
  return (
    <li className="stack tight">
      <div className="spread">
        <Checkbox label={label} checked={isTicked} onChange={onTick} />
        {record.ocr && <MatchBadge match="agrees" isOcr />}
        <button type="button" className="link small ellipsis" title="Open this record" onClick={onOpen}>
          <Text>{page === undefined ? sourceName : `${sourceName}, page ${formatCount(page)}`}</Text>
        </button>
      </div>
      <Quotation quote={quote ?? ''} id={id} value={raw} />
      {hasDoubt && reason && <Notice tone="warn">{withoutSource(reason, sourceName)}</Notice>}
    </li>
  );
}

interface Props {
  readonly selection: number;
  readonly onOpen: (index: number) => void;
  readonly onClose: () => void;
}

export function QuotationsDialog({ selection, onOpen, onClose }: Props): ReactElement {
  const engagement = useEngagement().id;
  const { ensureIdentity } = useIdentity();
  const [offset, setOffset] = useState(0);
  const request = useRequest('records.quotations', { selection, offset, limit: PAGE });
  const action = useAction();
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  const [note, setNote] = useState('');
  const [lateReason, setLateReason] = useState('');
  const [signed, setSigned] = useState(0);

  const { rows = [], total = 0, isCompleted } = request.data ?? {};
  if (!request.loading && offset > 0 && offset >= total) setOffset(Math.max(0, offset - PAGE));
  const isTicked = (record: Quoted): boolean => chosen.get(record.index) ?? !(record.hasDoubt || record.ocr);
  const indexes = rows.filter(isTicked).map(({ index }) => index);

  async function signOff(): Promise<void> {
    const conclusion = { engagement, indexes, note: note.trim(), lateReason };
    if (await action.attempt(async () => (await ensureIdentity()) && call('records.signOffQuotations', conclusion)))
      setSigned(signed + indexes.length);
  }

  const actions = (
    <>
      {total > PAGE && (
        <>
          <Button disabled={offset === 0} onClick={() => setOffset(offset - PAGE)}>
            Previous
          </Button>
          <Button disabled={offset + PAGE >= total} onClick={() => setOffset(offset + PAGE)}>
            Next
          </Button>
        </>
      )}
      <span className="grow muted small" role="status">
        {total > PAGE && `${formatCount(offset + 1)}–${formatCount(offset + rows.length)} of ${formatCount(total)}. `}
        {signed > 0 && `${plural(signed, 'record')} signed off in bulk. `}
        {indexes.length === 1 && 'Open a single record to sign it off.'}
      </span>
      <Button onClick={onClose}>Close</Button>
      <Button
        variant="primary"
        icon="pen"
        disabled={indexes.length < 2 || action.busy || request.loading}
        onClick={signOff}
      >
        Sign off {formatCount(indexes.length)} ticked
      </Button>
    </>
  );
  return (
    <Dialog title="Quotations that agree" wide onClose={onClose} actions={actions}>
      <p className="muted">
        Read each one, and untick any that you doubt. Your review will say that they were read as a list and signed off
        in bulk, not tested one by one. Those with something against them start unticked.
      </p>
      <ErrorNotice error={action.error} />
      <Loaded request={request}>
        {() =>
          rows.length === 0 ? (
            <EmptyState icon="check" title="None is left without a conclusion" />
          ) : (
            <ol className="quotations" aria-label="Quotations">
              {rows.map((record) => (
                <Row
                  key={record.index}
                  record={record}
                  isTicked={isTicked(record)}
                  onTick={(is) => setChosen(new Map(chosen).set(record.index, is))}
                  onOpen={() => onOpen(record.index)}
                />
              ))}
            </ol>
          )
        }
      </Loaded>
      {rows.length > 0 && <TextField label="Note (optional)" maxLength={9_000} value={note} onChange={setNote} />}
      {isCompleted && <LateReasonField value={lateReason} onChange={setLateReason} />}
    </Dialog>
  );
}
