import { useId, useState, type ReactElement } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { Button, EmptyState, ErrorNotice, Loaded, Panes, SearchBox } from '../ui/index.js';
import { GraphView } from './graph-view.js';
import { ImpactSummary } from './impact-summary.js';

interface ImpactTabProps {
  /** What is being traced; null for the whole graph. */
  readonly name: string | null;
  readonly onTrace: (name: string | null) => void;
  readonly onOpenRun: (seq: number) => void;
}

function NameForm({
  name,
  names,
  onTrace,
}: Omit<ImpactTabProps, 'onOpenRun'> & { names: readonly string[] }): ReactElement {
  const list = useId();
  const [typed, setTyped] = useState({ over: name, text: name ?? '' });
  const text = typed.over === name ? typed.text : (name ?? '');
  return (
    <form
      className="pane-header"
      onSubmit={(event) => {
        event.preventDefault();
        onTrace(text.trim() || null);
      }}
    >
      <SearchBox
        className="runs-name-box"
        label="Input, source, transform, mapping version or token"
        list={list}
        value={text}
        onChange={(next) => setTyped({ over: name, text: next })}
      />
      <datalist id={list}>
        {names.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
      <Button type="submit" variant="primary">
        Show impact
      </Button>
      {name !== null && <Button onClick={() => onTrace(null)}>Whole graph</Button>}
    </form>
  );
}

export function ImpactTab({ name, onTrace, onOpenRun }: ImpactTabProps): ReactElement {
  const whole = useRequest('runs.graph', {}, { live: false });
  const traced = useRequest('runs.impact', name === null ? null : { name }, { live: false });
  const actions = { onTrace, onOpenRun };
  return (
    <div className="pane">
      <NameForm name={name} names={whole.data?.names ?? []} onTrace={onTrace} />
      {name === null ? (
        <Loaded request={whole}>
          {({ graph }) =>
            graph.nodes.length > 0 ? (
              <GraphView graph={graph} {...actions} />
            ) : (
              <EmptyState icon="graph" title="Nothing to draw">
                No run here names an input or an output.
              </EmptyState>
            )
          }
        </Loaded>
      ) : traced.error ? (
        <div className="pane-body">
          <ErrorNotice error={traced.error} />
        </div>
      ) : (
        <Loaded request={traced}>
          {(found) => (
            <Panes id="impact" sizes={[320]}>
              <ImpactSummary {...found} />
              <GraphView graph={found.graph} {...actions} />
            </Panes>
          )}
        </Loaded>
      )}
    </div>
  );
}
