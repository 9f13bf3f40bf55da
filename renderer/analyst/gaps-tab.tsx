import { useState, type ReactElement } from 'react';
import { formatCount, plural, visible } from '../../core/platform/portable/text.js';
import type { RecordRow } from '../../core/verifier/records/views.js';
import { Button, Card, Checkbox, DataTable } from '../ui/index.js';
import { DeclareDialog, type Declaration, type Subjects } from './declare-dialog.js';
import type { Announce, Ledger, LedgerStatus } from './ledger.js';
import { QuarantineGroups } from './quarantine-groups.js';

interface Props {
  readonly ledger: Ledger;
  readonly status: LedgerStatus;
  readonly onChanged: Announce;
  readonly onCorrect: (group: LedgerStatus['quarantineGroups'][number]) => void;
}

export function GapsTab({
  ledger,
  status: { records, retired, quarantine, quarantineGroups, otherQuarantine },
  onChanged,
  onCorrect,
}: Props): ReactElement {
  const [selected, setSelected] = useState<readonly RecordRow[]>([]);
  const [declaring, setDeclaring] = useState<{ type: Declaration; subjects: Subjects }>();
  const subjects = {
    ...selected.at(0),
    ids: selected.flatMap(({ id }) => id || []),
    entries: selected.flatMap(({ id, seq }) => (id === '' ? seq : [])),
  };
  // One declaration is about one dataset and field.
  const fitsSelection = ({ dataset, field }: RecordRow): boolean =>
    selected.length === 0 || (dataset === selected[0].dataset && field === selected[0].field);
  const actions = (
    <>
      <Button icon="ban" onClick={() => setDeclaring({ type: 'irrecoverable', subjects })}>
        Declare irrecoverable…
      </Button>
      <Button icon="minus" onClick={() => setDeclaring({ type: 'retire', subjects })}>
        Retire…
      </Button>
    </>
  );

  return (
    <>
      {quarantineGroups.length > 0 && (
        <Card title="Why rows were refused">
          <QuarantineGroups
            groups={quarantineGroups}
            actions={(group) =>
              ['unmapped', 'ambiguous', 'step'].includes(group.cause) ? (
                <Button small onClick={() => onCorrect(group)}>
                  Correct…
                </Button>
              ) : (
                <Button small onClick={() => setDeclaring({ type: 'retire', subjects: group })}>
                  Retire these…
                </Button>
              )
            }
          />
        </Card>
      )}
      <Card title="Declared gaps" actions={actions}>
        <p className="muted">
          {plural(records.irrecoverable, 'record')} declared irrecoverable, {formatCount(retired)} retired, and{' '}
          {plural(records.unstamped, 'live value')} with no token.
          {quarantine.length > 0 && ' To declare or retire quarantined records, tick them below first.'}
        </p>
      </Card>
      <Card title={`${plural(records.quarantined, 'record')} in quarantine`}>
        {quarantine.length < records.quarantined && (
          <p className="muted">The first {formatCount(quarantine.length)} are listed.</p>
        )}
        <DataTable
          label="Quarantined records"
          rows={quarantine}
          empty="No row has been refused."
          isSelected={(row) => selected.includes(row)}
          columns={[
            {
              header: 'Id',
              mono: true,
              cell: (row) => (
                <Checkbox
                  label={visible(row.id) || '(blank)'}
                  checked={selected.includes(row)}
                  disabled={!fitsSelection(row)}
                  onChange={(checked) =>
                    setSelected(checked ? [...selected, row] : selected.filter((other) => other !== row))
                  }
                />
              ),
            },
            { header: 'Dataset', cell: ({ dataset }) => dataset },
            { header: 'Field', cell: ({ field }) => field },
            { header: 'Reason', cell: ({ reason }) => reason },
          ]}
        />
      </Card>
      {otherQuarantine.length > 0 && (
        <Card title="Other evidence in quarantine">
          <p className="muted">To mend a row, correct the pipeline’s export and import it again.</p>
          <DataTable
            label="Other evidence in quarantine"
            rows={otherQuarantine}
            columns={[{ header: 'Reason', cell: (reason) => reason }]}
          />
        </Card>
      )}
      {declaring && (
        <DeclareDialog ledger={ledger} {...declaring} onDone={onChanged} onClose={() => setDeclaring(undefined)} />
      )}
    </>
  );
}
