// The auditor's exception register, as a to-do list.
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { call, type Output } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { Badge, Button, Card, DataTable, FileField, Loaded, Page, StatusBadge, Text, type Tone } from '../ui/index.js';
import { ReasonDialog } from './history/reason-dialog.js';
import type { Announce, Ledger } from './ledger.js';

type ToDo = Output<'analyst.exceptions'>[number];

const PROGRESS: Readonly<Record<ToDo['progress'], readonly [string, Tone]>> = {
  'to-do': ['To do', 'warn'],
  answered: ['Answered', 'info'],
  corrected: ['Corrected', 'good'],
  closed: ['Closed by the auditor', 'neutral'],
};

interface Props {
  readonly ledger: Ledger;
  readonly isShown: boolean;
  readonly onChanged: Announce;
  readonly children: ReactNode;
}

function Conversation({ note, raised_by, raised_at, answers, resolution }: ToDo): ReactElement {
  const said = [{ answer: note, by: raised_by, at: raised_at }, ...answers];
  return (
    <div className="stack tight">
      {said.map(({ answer, by, at }, index) => (
        <div key={index}>
          <Text>{answer}</Text>
          <div className="muted small">
            <Text>{`${by}, ${formatInstant(at)}`}</Text>
          </div>
        </div>
      ))}
      {resolution && <Text>{resolution}</Text>}
    </div>
  );
}

export function ExceptionsTab({ ledger, isShown, onChanged, children }: Props): ReactElement {
  const { identity } = useIdentity();
  const [register, setRegister] = useState<PickedFile>();
  const [answering, setAnswering] = useState<ToDo>();
  const named = register && { ledger: ledger.id, register: register.handle };
  const request = useRequest('analyst.exceptions', (isShown && named) || null, { live: false });
  return (
    <Page
      title="Auditor’s exceptions"
      lead="Correct each record, or answer. Both reach the auditor in your next bundle; an answer alone clears nothing."
    >
      {children}
      <Card>
        <FileField
          label="Exception register"
          hint={!register && 'The file that the auditor sent you. Its name ends in .tieout-exceptions.'}
          value={register}
          onChange={setRegister}
        />
      </Card>
      <Loaded request={request}>
        {(list) => (
          <Card
            title={`${formatCount(list.filter(({ progress }) => progress === 'to-do').length)} of ${plural(list.length, 'exception')} to do`}
          >
            <DataTable
              label="Exceptions"
              rows={list}
              columns={[
                { header: 'No.', cell: ({ number }) => number, numeric: true },
                { header: 'About', cell: ({ about }) => about },
                { header: 'Note and answers', cell: (each) => <Conversation {...each} /> },
                { header: 'Value then', cell: ({ record }) => record?.value },
                {
                  header: 'Value now',
                  cell: ({ current }) =>
                    current && (
                      <>
                        <Text>{current.value ?? ''}</Text> <StatusBadge status={current.status} />
                      </>
                    ),
                },
                {
                  header: 'State',
                  cell: ({ progress }) => (
                    <Badge outlined tone={PROGRESS[progress][1]}>
                      {PROGRESS[progress][0]}
                    </Badge>
                  ),
                },
                {
                  header: '',
                  cell: (each) =>
                    each.progress !== 'closed' && (
                      <Button small aria-label={`Answer exception ${each.number}…`} onClick={() => setAnswering(each)}>
                        Answer…
                      </Button>
                    ),
                },
              ]}
            />
          </Card>
        )}
      </Loaded>
      {answering && (
        <ReasonDialog
          title={`Answer exception ${answering.number}`}
          verb="Record this answer"
          label="Your answer"
          onClose={() => setAnswering(undefined)}
          onSubmit={async (answer, options) => {
            await call('analyst.answer', { ...named!, number: answering.number, answer, by: identity?.name }, options);
            setAnswering(undefined);
            request.reload();
            onChanged(`Your answer to exception ${answering.number} goes with the next bundle.`);
          }}
        >
          <strong>
            <Text>{answering.about}</Text>
          </strong>
          <Conversation {...answering} />
        </ReasonDialog>
      )}
    </Page>
  );
}
