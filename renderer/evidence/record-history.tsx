import type { ReactElement } from 'react';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { HistoryRow } from '../../core/verifier/records/views.js';
import { Badge, Button, StatusBadge, Text } from '../ui/index.js';

const VIA = { stamp: '', import: ', imported', reconcile: ', by reconciliation', backfill: ', by backfill' };
const NO_VALUE = {
  value: 'No value',
  quarantined: 'Refused',
  irrecoverable: 'Source declared lost',
  retired: 'Retired',
};

const ASPECTS: Record<HistoryRow['changed'][number], [label: string, read: (step: HistoryRow) => string | null]> = {
  value: ['Value', (step) => step.target_value],
  source: ['Source', (step) => step.source?.name ?? step.source_address],
  transform: ['Transform', (step) => step.transform_id],
  mapping: ['Mapping', (step) => step.mapping_version],
};

function Change({
  aspect,
  from,
  to,
}: {
  aspect: keyof typeof ASPECTS;
  from: HistoryRow;
  to: HistoryRow;
}): ReactElement {
  const [label, read] = ASPECTS[aspect];
  return (
    <div className="small">
      <span className="muted">{label}: </span>
      {read(from) === read(to) ? (
        'another file of the same name'
      ) : (
        <>
          <Text>{read(from) ?? 'none'}</Text> → <Text>{read(to) ?? 'none'}</Text>
        </>
      )}
    </div>
  );
}

interface HistoryProps {
  readonly history: readonly HistoryRow[];
  /** The step whose source is on screen. */
  readonly shown: HistoryRow | undefined;
  readonly onShow: (step: HistoryRow) => void;
}

export function RecordHistory({ history, shown, onShow }: HistoryProps): ReactElement {
  const standingBefore = (at: number): HistoryRow => history.slice(0, at).findLast(({ voided }) => !voided)!;
  const steps = history.map((step, at) => (
    <li
      key={step.seq}
      className="history-step"
      aria-current={step === shown || undefined}
      data-voided={step.voided || undefined}
    >
      <div className="spread">
        <strong className="ellipsis">
          {step.target_value === null ? NO_VALUE[step.type] : <Text>{step.target_value}</Text>}
        </strong>
        {step.voided ? (
          <Badge icon="ban">Voided</Badge>
        ) : step.current ? (
          <Badge tone="info" icon="arrow">
            Current
          </Badge>
        ) : (
          <StatusBadge status={step.status} />
        )}
      </div>
      <div className="muted small">
        Recorded {formatInstant(step.recorded_at)}
        {step.via && VIA[step.via]}
      </div>
      {step.as_of && <div className="muted small">As of {formatInstant(step.as_of)}</div>}
      {step.changed.map((aspect) => (
        <Change key={aspect} aspect={aspect} from={standingBefore(at)} to={step} />
      ))}
      {!step.current && step.reason && (
        <div className="small">
          <Text>{step.reason}</Text>
        </div>
      )}
      {step.source && step !== shown && (
        <Button small variant="quiet" icon="document" onClick={() => onShow(step)}>
          Show its source
        </Button>
      )}
    </li>
  ));
  return (
    <section className="stack tight">
      <h3>History, newest first</h3>
      <ol className="history" aria-label="History">
        {steps.reverse()}
      </ol>
    </section>
  );
}
