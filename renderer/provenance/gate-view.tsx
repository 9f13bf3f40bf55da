import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount, visible } from '../../core/platform/portable/text.js';
import { DIFFERENCE_LABELS, gateAnswers, type GateAnswer } from '../../core/verifier/portable/provenance-words.js';
import type { GateResult, RunSummary } from '../../core/verifier/provenance/views.js';
import type { RequestState } from '../bridge/use-request.js';
import { Badge, Button, DataTable, Hash, Loaded, Notice, SelectField } from '../ui/index.js';

const MOST_IDS = 30;
const FEW_ROWS = 8;

const ANSWER_LOOKS = {
  passes: { tone: 'good', icon: 'check', children: 'Passes' },
  fails: { tone: 'bad', icon: 'cross', children: 'Fails' },
  undecided: { tone: 'warn', icon: 'question', children: 'Undecided' },
  'not-asked': { tone: 'neutral', icon: 'minus', children: 'Not asked' },
} as const;

const VERDICTS = {
  pass: { tone: 'good', title: 'The run passes the gate' },
  incomplete: { tone: 'warn', title: 'Some rows could not be compared' },
  fail: { tone: 'bad', title: 'The run fails the gate' },
} as const;

function listIds(ids: readonly string[] | null): string {
  if (ids === null) return 'Not enclosed';
  const more = ids.length > MOST_IDS ? ` and ${formatCount(ids.length - MOST_IDS)} more` : '';
  return ids.slice(0, MOST_IDS).join(', ') + more || 'None';
}

function Question({ answer, children }: { answer: GateAnswer; children: ReactNode }): ReactElement {
  return (
    <section className="provenance-question stack tight">
      <div className="row">
        <Badge {...ANSWER_LOOKS[answer.state]} />
        <h2>{answer.question}</h2>
        <span>{answer.answer}</span>
      </div>
      {answer.state === 'fails' && children}
    </section>
  );
}

/** Shows a few rows at first, so that the next question stays in view. */
function FirstRows<Row>(props: Parameters<typeof DataTable<Row>>[0] & { total: number }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const rows = showsAll ? props.rows : props.rows.slice(0, FEW_ROWS);
  return (
    <>
      <DataTable {...props} rows={rows} />
      {rows.length < props.rows.length && (
        <div>
          <Button small variant="quiet" onClick={() => setShowsAll(true)}>
            Show {props.total > props.rows.length ? 'the first' : 'all'} {formatCount(props.rows.length)}
          </Button>
        </div>
      )}
    </>
  );
}

function Answers({ gate }: { gate: GateResult }): ReactElement {
  const [sql, phantom, baseline] = gateAnswers(gate);
  const { tone, title } = VERDICTS[gate.verdict];
  const outputRow = { header: 'Output row', cell: (row: { output_row_id: string }) => row.output_row_id, mono: true };
  return (
    <>
      <Notice tone={tone} title={gate.baseline === null ? title : `${title}, against ${gate.baseline}`}>
        {gate.notes.map((note) => (
          <div key={note}>{visible(note)}</div>
        ))}
      </Notice>
      <Question answer={sql}>
        <DataTable
          label="SQL fingerprints"
          rows={Object.entries(gate.fingerprints)}
          columns={[
            { header: 'Fingerprint', cell: ([fingerprint]) => <Hash value={fingerprint} label="fingerprint" /> },
            { header: 'Rows', cell: ([, rows]) => rows, numeric: true },
          ]}
        />
      </Question>
      <Question answer={phantom}>
        <FirstRows
          label="Phantom changes"
          rows={gate.phantom_details}
          total={gate.phantom.length}
          columns={[
            outputRow,
            { header: 'Events', cell: (row) => row.event_count, numeric: true },
            { header: 'Ids added', cell: (row) => listIds(row.added) },
            { header: 'Ids removed', cell: (row) => listIds(row.removed) },
          ]}
        />
      </Question>
      <Question answer={baseline}>
        <FirstRows
          label="Mismatched rows"
          rows={gate.mismatches}
          total={gate.mismatched_rows}
          columns={[outputRow, { header: 'Difference', cell: (row) => DIFFERENCE_LABELS[row.difference] }]}
        />
      </Question>
    </>
  );
}

interface GateViewProps {
  readonly gate: RequestState<GateResult>;
  readonly others: readonly RunSummary[];
  /** '' for the last good run. */
  readonly baseline: string;
  readonly onBaseline: (run: string) => void;
}

export function GateView({ gate, others, baseline, onBaseline }: GateViewProps): ReactElement {
  const choices = others.flatMap(({ run, good }) => (run ? { value: run, label: good ? `${run} (good)` : run } : []));
  return (
    <div className="pane-body stack" tabIndex={0} aria-busy={gate.loading}>
      <Loaded request={gate}>{(result) => <Answers key={result.baseline} gate={result} />}</Loaded>
      <div className="provenance-baseline">
        <SelectField
          label="Baseline"
          value={baseline}
          onChange={onBaseline}
          options={[{ value: '', label: 'The last good run' }, ...choices]}
        />
      </div>
    </div>
  );
}
