import { useState, type ReactElement } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, DataTable, Loaded, Text, type Column } from '../ui/index.js';
import { SigningButton } from './signing-dialog.js';

type Line = Output<'reviews.lines'>['lines'][number];

const AT_FIRST = 8;

function About({ line: { about, record, subject } }: { line: Line }): ReactElement {
  const { showRecords, showToken } = useNavigation();
  const token = subject?.type === 'group' && subject.kind === 'records' ? subject.key : undefined;
  if (record === undefined && token === undefined) return <Text>{about}</Text>;
  const show = (): void => (token ? showToken(token) : showRecords({ label: 'From a review', indexes: [record!] }));
  return (
    <button type="button" className="link" onClick={show}>
      <Text>{about}</Text>
    </button>
  );
}

const COLUMNS: Column<Line>[] = [
  { header: 'Line', numeric: true, cell: ({ link }) => link },
  { header: 'When', cell: ({ at }) => <span className="review-unbroken">{formatInstant(at)}</span> },
  { header: 'What', cell: ({ action }) => <span className="review-unbroken">{action}</span> },
  { header: 'On', cell: (line) => <About line={line} /> },
  {
    header: 'Note',
    cell: ({ note, lateReason }) => (
      <>
        <Text lines>{note}</Text>
        {lateReason !== null && (
          <div className="muted">
            Added after completion: <Text>{lateReason}</Text>
          </div>
        )}
      </>
    ),
  },
];

const noteColumn = (name: string): Column<Line> => ({
  header: '',
  cell: ({ link, action, about }) => (
    <SigningButton
      label="Raise a note…"
      look={{ small: true, variant: 'quiet' }}
      title={`Raise a review note on line ${link}`}
      asks="What should be done or explained"
      confirm="Raise the note"
      sign={(signing) => call('reviews.raiseNote', { ...signing, name, link })}
    >
      <p>
        {action}: <Text>{about}</Text>
      </p>
      <p className="muted">The verdict stays incomplete until you clear the note.</p>
    </SigningButton>
  ),
});

/** All that one review holds, newest first. */
export function ReviewLog({ name, label, isOwn }: { name: string; label: string; isOwn: boolean }): ReactElement {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <Loaded request={useRequest('reviews.lines', { name, limit })}>
      {({ lines, total }) => (
        <div>
          <DataTable label={label} rows={lines} columns={isOwn ? COLUMNS : [...COLUMNS, noteColumn(name)]} />
          {total > lines.length && (
            <Button small variant="quiet" onClick={() => setLimit(limit * 25)}>
              Show earlier ({formatCount(total - lines.length)} left)
            </Button>
          )}
        </div>
      )}
    </Loaded>
  );
}
