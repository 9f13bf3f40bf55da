import type { ReactElement } from 'react';
import type { Rung } from '../../core/verifier/report-types.js';
import { Badge, Text, withShortHashes } from '../ui/index.js';

const LOOKS = {
  holds: { tone: 'good', icon: 'check', children: 'Holds' },
  open: { tone: 'warn', icon: 'question', children: 'Open' },
  fails: { tone: 'bad', icon: 'cross', children: 'Fails' },
  pending: { tone: 'neutral', icon: 'clock', children: 'Waiting' },
} as const;

export function RungsCard({ rungs }: { rungs: readonly Rung[] }): ReactElement {
  return (
    <ol className="card rungs" aria-label="The five checks">
      {rungs.map(({ name, title, state, summary }, at) => (
        <li key={name} className="stack tight" data-rung={name} data-state={state}>
          <div className="spread">
            <h2>
              {at + 1}. {title}
            </h2>
            <Badge {...LOOKS[state]} />
          </div>
          <p className="muted small">
            <Text>{withShortHashes(summary)}</Text>
          </p>
        </li>
      ))}
    </ol>
  );
}
