import { useState, type ReactElement } from 'react';
import { STATUSES, STATUS_LABELS, type Status } from '../../core/format/portable/status.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import {
  ActionStatus,
  Button,
  Card,
  DataTable,
  Loaded,
  Notice,
  Page,
  SearchBox,
  SelectField,
  StatusBadge,
} from '../ui/index.js';
import type { Ledger } from './ledger.js';

const FORMATS = { xlsx: 'Excel', csv: 'CSV', json: 'JSON' } as const;
const SHOWN = [
  { value: '', label: 'All current records' },
  ...[...STATUSES, 'retired' as const].map((value) => ({ value, label: STATUS_LABELS[value] })),
] as const;

export function RecordsTab({ ledger }: { ledger: Ledger }): ReactElement {
  const [shown, setShown] = useState<Status | 'retired' | ''>('');
  const [typed, setTyped] = useState('');
  // Each search verifies the ledger, so it waits for Enter.
  const [search, setSearch] = useState('');
  const [saved, setSaved] = useState<string>();
  const saving = useAction();
  const query = { ledger: ledger.id, statuses: shown ? [shown] : [] };
  const request = useRequest('analyst.records', { ...query, search: typed && search }, { live: false });

  const save = async (format: keyof typeof FORMATS): Promise<void> => {
    const defaultName = `${ledger.name} ${shown || 'records'}.${format}`;
    const filters = [{ name: FORMATS[format], extensions: [format] }];
    const target = await chooseSaveTarget({ title: 'Save the records', defaultName, filters });
    if (!target) return;
    const count = await saving.run('analyst.saveRecords', { ...query, format, target: target.handle });
    setSaved(count === undefined ? undefined : `Saved ${plural(count, 'record')} in ${target.name}.`);
  };
  const buttons = (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).map((format) => (
    <Button key={format} icon="save" disabled={saving.busy} onClick={() => void save(format)}>
      Save as {FORMATS[format]}…
    </Button>
  ));

  return (
    <Page title="List of records" lead="Saving takes every record of the chosen status." actions={buttons}>
      <ActionStatus action={saving} />
      {saved && <Notice tone="good">{saved}</Notice>}
      <Card>
        <div className="analyst-fields">
          <SelectField hideLabel label="Status" options={SHOWN} value={shown} onChange={setShown} />
          <SearchBox
            label="Type an id, and press Enter"
            value={typed}
            onChange={(text) => {
              setTyped(text);
              if (text === '') setSearch('');
            }}
            onKeyDown={({ key }) => key === 'Enter' && setSearch(typed)}
          />
        </div>
        <Loaded request={{ ...request, data: request.loading ? undefined : request.data }}>
          {({ total, rows }) => (
            <>
              <p className="muted">
                {plural(total, 'record')}
                {rows.length < total && `; the first ${formatCount(rows.length)} are listed`}.
              </p>
              <DataTable
                label="Records"
                rows={rows}
                empty=""
                columns={[
                  { header: 'Id', cell: ({ id }) => id || '(blank)', mono: true },
                  { header: 'Field', cell: ({ dataset, field }) => `${dataset}.${field}` },
                  { header: 'Value', cell: ({ value }) => value },
                  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
                  { header: 'Why', cell: ({ reason }) => reason },
                ]}
              />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
