import { useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, CopyButton, DataTable, Dialog, Loaded, Notice } from '../ui/index.js';
import type { Ledger } from './ledger.js';

function OmittedDialog({ ledger, count, onClose }: Props & { onClose: () => void }): ReactElement {
  const request = useRequest('analyst.omitted', { ledger: ledger.id }, { live: false });
  return (
    <Dialog wide title="Ids that a source has and the ledger lacks" onClose={onClose}>
      <Loaded request={request}>
        {(rows) => (
          <>
            <div className="row muted">
              {rows.length < count ? `The first ${formatCount(rows.length)} of ` : ''}
              {plural(count, 'id')}
              <CopyButton text={rows.map(({ id }) => id).join('\n')} label="Copy these ids" />
            </div>
            <DataTable
              label="Omitted ids"
              rows={rows}
              columns={[
                { header: 'Id', cell: ({ id }) => id || '(blank)', mono: true },
                { header: 'Source', cell: ({ sourceName }) => sourceName },
                {
                  header: 'Where',
                  cell: ({ place }) => (place.confirmed ? `${place.unit} ${formatCount(place.number)}` : ''),
                },
              ]}
            />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

interface Props {
  readonly ledger: Ledger;
  readonly count: number;
}

export function OmittedIds({ ledger, count }: Props): ReactElement {
  const [isListed, setListed] = useState(false);
  return (
    <Notice tone="warn" title={`${plural(count, 'id')} omitted`}>
      <div className="spread">
        Your sources list ids that the ledger lacks. Add their records, or the auditor will see them as missing.
        <Button small onClick={() => setListed(true)}>
          List them…
        </Button>
      </div>
      {isListed && <OmittedDialog ledger={ledger} count={count} onClose={() => setListed(false)} />}
    </Notice>
  );
}
