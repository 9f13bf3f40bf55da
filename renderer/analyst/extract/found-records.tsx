// The records that a document offers, and those typed beside it, each with what the verifier makes of it.
import { useState, type ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import type { Input, Output } from '../../bridge/call.js';
import type { PickedFile } from '../../bridge/files.js';
import { useRequest } from '../../bridge/use-request.js';
import { Quotation } from '../../evidence/passage.js';
import { Button, Checkbox, DataTable, ErrorNotice, StatusBadge, Text, TextField } from '../../ui/index.js';
import { describePassage } from '../../viewers/prose/passage-words.js';
import { ProseView } from '../../viewers/prose/prose-view.js';
import { PagesPane } from '../recipe/pages-pane.js';

export type Extracted = Output<'analyst.extract'>;
export type Found = Extracted['proposals'][number];

export interface Taking {
  readonly typed: readonly Found[];
  readonly taken: ReadonlySet<Found>;
}

interface Props extends Taking {
  readonly file: PickedFile;
  readonly options: Input<'analyst.extract'>['options'];
  readonly extracted: Extracted;
  readonly onChange: (taking: Taking) => void;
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

export function FoundRecords({ file, options, extracted, typed, taken, onChange }: Props): ReactElement {
  const { proposals } = extracted;
  const [selected, setSelected] = useState(proposals.at(0));
  const [draft, setDraft] = useState({ id: '', value: '' });
  const [id, value] = [draft.id.trim(), draft.value.trim()];
  const check = useRequest('analyst.check', id && value ? { file: file.handle, options, id, value } : null, {
    live: false,
  });
  const shown = check.data ?? selected;
  const rows = [...typed, ...proposals];
  const take = (records: Iterable<Found>): void => onChange({ typed, taken: new Set(records) });
  const add = (record: Found): void => {
    const known = rows.find((row) => row.id === record.id && row.value === record.value);
    onChange({ typed: known ? typed : [record, ...typed], taken: new Set([...taken, known ?? record]) });
    setSelected(known ?? record);
    setDraft({ id: '', value: '' });
  };

  return (
    <div className="analyst-beside">
      <div className="stack">
        <form
          className="analyst-part"
          onSubmit={(event) => {
            event.preventDefault();
            if (!check.data || check.loading) return;
            add(check.data);
            event.currentTarget.querySelector('input')!.focus();
          }}
        >
          <TextField mono label="Type an id" value={draft.id} onChange={(id) => setDraft({ ...draft, id })} />
          <TextField label="Its code" value={draft.value} onChange={(value) => setDraft({ ...draft, value })} />
          <Button type="submit" disabled={!check.data || check.loading}>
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
                    checked={taken.has(row)}
                    onChange={(isTaken) =>
                      take(isTaken ? [...taken, row] : [...taken].filter((other) => other !== row))
                    }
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
            <Button small onClick={() => take(taken.size === rows.length ? [] : rows)}>
              {taken.size === rows.length ? 'Take none' : 'Take all'}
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
