import './exceptions.css';
import type { ReactElement } from 'react';
import { formatInstant } from '../../core/platform/portable/time.js';
import { EXCEPTION_STATE_LABELS, registerText } from '../../core/verifier/portable/conclusions.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { SigningButton } from '../reviews/signing-dialog.js';
import { Badge, Button, Card, DataTable, EmptyState, Loaded, Page, Text, type Column } from '../ui/index.js';
import { SavingStatus, stemOf, useSaving } from '../workpapers/saving.js';

type Listed = Output<'exceptions.list'>[number];

const LOOKS = {
  open: { tone: 'bad', icon: 'flag' },
  answered: { tone: 'warn', icon: 'flag' },
  corrected: { tone: 'good', icon: 'check' },
  cleared: { tone: 'signed', icon: 'pen' },
} as const;

function About({ exception: { number, label, record, index, group } }: { exception: Listed }): ReactElement {
  const { go, showRecords, showToken } = useNavigation();
  const show =
    index !== undefined
      ? () => showRecords({ label: `Exception ${number}`, indexes: [index] })
      : group?.kind === 'records'
        ? () => showToken(group.key)
        : group?.kind === 'source' && (() => go({ list: 'sources', address: group.key }));
  return (
    <>
      {show ? (
        <button type="button" className="link" onClick={show}>
          <Text>{label}</Text>
        </button>
      ) : (
        <Text>{label}</Text>
      )}
      {record?.value && (
        <div className="muted small">
          <Text>{record.value}</Text> when raised
        </div>
      )}
    </>
  );
}

function Words({ text, by, at, after }: { text: string; by: string; at: string; after?: string }): ReactElement {
  return (
    <div>
      <Text lines>{text}</Text>
      <div className="muted small">
        <Text>{by}</Text>, {formatInstant(at)}
        {after}
      </div>
    </div>
  );
}

function Clear({ exception: { number, label, note } }: { exception: Listed }): ReactElement {
  return (
    <SigningButton
      label="Clear…"
      look={{ small: true }}
      title={`Clear exception ${number}`}
      asks="Why it no longer stands"
      confirm="Clear the exception"
      sign={(signing) => call('exceptions.clear', { ...signing, number })}
    >
      <p>
        <Text>{label}</Text>: <Text lines>{note}</Text>
      </p>
      <p className="muted">It stays in the register, with your reason. Clearing it signs nothing off.</p>
    </SigningButton>
  );
}

const COLUMNS: Column<Listed>[] = [
  { header: 'No.', numeric: true, cell: ({ number }) => number },
  { header: 'About', cell: (exception) => <About exception={exception} /> },
  {
    header: 'Note',
    cell: ({ note, reviewer, at, carried }) => (
      <Words text={note} by={reviewer} at={at} after={carried ? ', on an earlier bundle' : undefined} />
    ),
  },
  {
    header: "The client's word",
    cell: ({ answers }) => answers.map(({ answer, by, at }, key) => <Words key={key} text={answer} by={by} at={at} />),
  },
  {
    header: 'State',
    cell: ({ state, resolution }) => (
      <>
        <Badge outlined {...LOOKS[state]}>
          {EXCEPTION_STATE_LABELS[state]}
        </Badge>
        <div className="small">
          <Text lines>{resolution}</Text>
        </div>
      </>
    ),
  },
  { header: '', cell: (exception) => exception.canClear && <Clear exception={exception} /> },
];

export function ExceptionsScreen(): ReactElement {
  const { name } = useEngagement();
  const request = useRequest('exceptions.list', {});
  const saving = useSaving();
  const save = (format: 'xlsx' | 'tieout-exceptions'): Promise<void> =>
    saving.save(`${stemOf(name)}-exceptions`, format, ({ target }, options) =>
      call('exceptions.save', { target, format }, options),
    );
  const actions = !!request.data?.length && (
    <>
      <Button icon="table" disabled={saving.action.busy} onClick={() => save('xlsx')}>
        Save as Excel…
      </Button>
      <Button variant="primary" icon="save" disabled={saving.action.busy} onClick={() => save('tieout-exceptions')}>
        Save for the client…
      </Button>
    </>
  );
  return (
    <Page
      title="Exception register"
      lead="The client opens it as a to-do list. Their corrections and answers come back with the next bundle."
      actions={actions}
    >
      <SavingStatus saving={saving} />
      <Loaded request={request}>
        {(register) =>
          register.length === 0 ? (
            <EmptyState icon="flag" title="No exception has been raised">
              Raise one on a record, a token, an omitted id, a mapping line or a source, and it is listed here.
            </EmptyState>
          ) : (
            <Card title={registerText(register)} className="register">
              <DataTable label="Exceptions" rows={register} columns={COLUMNS} />
              <p className="muted small">
                An exception stands until its record has another value, with evidence for it, or a reviewer clears it.
                The client's word alone ends none.
              </p>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
