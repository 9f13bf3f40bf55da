import type { ReactElement } from 'react';
import { plural, visible, visibleLines } from '../../core/platform/portable/text.js';
import { SQL_LABELS } from '../../core/verifier/portable/provenance-words.js';
import type { RunSummary } from '../../core/verifier/provenance/views.js';
import { useRequest } from '../bridge/use-request.js';
import { Badge, Hash, Loaded } from '../ui/index.js';

const MOST_TEXTS = 20;

const LOOKS = {
  recomputed: { tone: 'good', icon: 'check' },
  'not-enclosed': { tone: 'warn', icon: 'question' },
  contradicted: { tone: 'bad', icon: 'cross' },
} as const;

function SqlText({ sql: { fingerprint, state, name, rows } }: { sql: RunSummary['sql'][number] }): ReactElement {
  const request = useRequest('provenance.sql', state === 'recomputed' ? { fingerprint } : null, { live: false });
  return (
    <section className="stack tight">
      <div className="row">
        <Badge {...LOOKS[state]}>{SQL_LABELS[state]}</Badge>
        <h2>{visible(name ?? 'Claimed fingerprint')}</h2>
        <Hash value={fingerprint} label="fingerprint" />
        <span className="muted">{plural(rows, 'row')}</span>
      </div>
      <Loaded request={request}>
        {({ text }) => text !== null && <pre className="claims-text">{visibleLines(text.replace(/\r\n?/g, '\n'))}</pre>}
      </Loaded>
    </section>
  );
}

export function SqlView({ run }: { run: RunSummary }): ReactElement {
  return (
    <div className="pane-body stack" tabIndex={0}>
      {run.sql.slice(0, MOST_TEXTS).map((sql) => (
        <SqlText key={sql.fingerprint} sql={sql} />
      ))}
      {run.sql.length > MOST_TEXTS && <p className="muted">The first {MOST_TEXTS} are shown.</p>}
      <p className="muted small">A fingerprint shows which text the pipeline named, not that the database ran it.</p>
    </div>
  );
}
