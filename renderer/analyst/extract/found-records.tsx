// The records that a document offers, and those typed beside it, each with what the verifier makes of it.
import { useState, type ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import type { Input } from '../../bridge/call.js';
import type { PickedFile } from '../../bridge/files.js';
import { useRequest } from '../../bridge/use-request.js';
import { Quotation } from '../../evidence/passage.js';
import { Button, Checkbox, DataTable, ErrorNotice, StatusBadge, Text, TextField } from '../../ui/index.js';
import { describePassage } from '../../viewers/prose/passage-words.js';
import { ProseView } from '../../viewers/prose/prose-view.js';
import { PagesPane } from '../recipe/pages-pane.js';
import { keyOf, type Extracted, type Found, type Taking } from './use-taking.js';

interface Props extends Taking {
  readonly file: PickedFile;
  readonly options: Input<'analyst.extract'>['options'];
  readonly extracted: Extracted;
}

function Verdict({ id, value, status, reason, quote, page }: Found): ReactElement {
  return (
    <div className="stack tight">
      <div>
        <StatusBadge status={status} /> {page !== null && <span className="muted">Page {page}. </span>}
        <Text>{reason ?? ''}</Text>
      </div>
      {quote && <Quotation {...{ quote, id, value }} />}
    </div>
  );
}

function DocumentView({
  file,
  options,
  extracted: { prose },
  record,
}: Pick<Props, 'file' | 'options' | 'extracted'> & { record?: Found }): ReactElement {
  const isText = prose !== null && prose.format !== 'pdf';
  const named = record && !isText && { file: file.handle, options, id: record.id, value: record.value };
  const marks = useRequest('analyst.marks', named || null, { live: false });
  const target = record && {
    id: record.id,
    citation: { match: record.match },
    verified: record.status === 'verified',
  };
  if (!isText)
    return (
      <PagesPane
        file={file}
        highlights={(!marks.loading && marks.data) || []}
        target={marks.loading ? undefined : target}
      />
    );
  return (
    <div className="viewer">
      <ProseView document={prose} spans={record?.spans} legend={target && describePassage(target)} />
    </div>
  );
}

export function FoundRecords({ file, options, extracted, rows, isTaken, take, type }: Props): ReactElement {
  const [selected, setSelected] = useState<Pick<Found, 'id' | 'value'> | undefined>(rows.at(0));
  const [draft, setDraft] = useState({ id: '', value: '' });
  const claim = { id: draft.id.trim(), value: draft.value.trim() };
  const isWhole = claim.id !== '' && claim.value !== '';
  const check = useRequest('analyst.check', isWhole ? { file: file.handle, options, claims: [claim] } : null, {
    live: false,
  });
  const selectedKey = selected && keyOf(selected);
  const shown = check.data?.[0] ?? rows.find((row) => keyOf(row) === selectedKey);
  const areAllTaken = rows.every(isTaken);

  return (
    <div className="analyst-beside">
      <div className="stack">
        <form
          className="analyst-part"
          onSubmit={(event) => {
            event.preventDefault();
            if (!isWhole) return;
            type(claim);
            setSelected(claim);
            setDraft({ id: '', value: '' });
            event.currentTarget.querySelector('input')!.focus();
          }}
        >
          <TextField mono label="Type an id" value={draft.id} onChange={(id) => setDraft({ ...draft, id })} />
          <TextField label="Its code" value={draft.value} onChange={(value) => setDraft({ ...draft, value })} />
          <Button type="submit" disabled={!isWhole}>
            Add
          </Button>
        </form>
        <ErrorNotice error={check.error} />
        <div className="analyst-list">
          <DataTable
            label="Records in the document"
            rows={rows}
            empty="Tieout finds no record to propose here. Type each one, and it is checked against the document."
            isSelected={(row) => row === shown}
            onRowClick={setSelected}
            columns={[
              {
                header: 'Take',
                mono: true,
                cell: (row) => (
                  <Checkbox
                    label={visible(row.id)}
                    checked={isTaken(row)}
                    onChange={(isTicked) => take([row], isTicked)}
                  />
                ),
              },
              { header: 'Code', cell: (row) => row.value },
              { header: 'Check', cell: ({ status }) => <StatusBadge status={status} /> },
            ]}
          />
        </div>
        {rows.length > 1 && (
          <div>
            <Button small onClick={() => take(rows, !areAllTaken)}>
              {areAllTaken ? 'Take none' : 'Take all'}
            </Button>
          </div>
        )}
        <div role="status" aria-label="The check">
          {shown && <Verdict {...shown} />}
        </div>
      </div>
      <div className="analyst-pages">
        <DocumentView key={file.handle} {...{ file, options, extracted }} record={shown} />
      </div>
    </div>
  );
}
