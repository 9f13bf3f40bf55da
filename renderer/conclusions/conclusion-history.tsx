import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { EARLIER_REVIEW, VERDICT_LABELS } from '../../core/verifier/portable/conclusions.js';
import type { Subject } from '../../core/verifier/review/views.js';
import type { CreditedConclusion } from '../../main/engine/handlers/conclusions.js';
import { Badge, Text } from '../ui/index.js';
import { ConclusionBadge } from './conclusion-badge.js';

const STATES = { 'sign-off': 'signed-off', accept: 'accepted', exception: 'exception', withdraw: null } as const;

function Entry({ conclusion, subject }: { conclusion: CreditedConclusion; subject: Subject }): ReactElement {
  const { verdict, standing, reviewer, at, note, bulk, box, lateReason, trustedAs, counts } = conclusion;
  const on = conclusion.subject;
  const remarks = [
    formatInstant(at),
    on.type === 'group' && on.kind === EARLIER_REVIEW
      ? 'in reliance on the earlier review'
      : on.type !== subject.type
        ? 'in bulk, with its group'
        : bulk && 'in bulk',
    on.type === 'group' &&
      subject.type === 'group' &&
      on.only &&
      `its ${plural(conclusion.items, 'verified item')} only`,
    box && `box on page ${box.page}`,
  ];
  return (
    <div className="conclusion small">
      <div className="row wrap">
        {standing && counts ? (
          <ConclusionBadge state={STATES[verdict]} />
        ) : (
          <span className="muted">{VERDICT_LABELS[verdict]}</span>
        )}
        <Text>{trustedAs === null || trustedAs === reviewer ? reviewer : `${reviewer} (the key of ${trustedAs})`}</Text>
        {standing && !counts && (
          <Badge tone="warn" icon="warning">
            Does not count
          </Badge>
        )}
        <span className="muted">{remarks.filter(Boolean).join(' · ')}</span>
      </div>
      {note && <Text lines>{note}</Text>}
      {lateReason !== null && (
        <div className="muted">
          Added after completion: <Text>{lateReason}</Text>
        </div>
      )}
    </div>
  );
}

export function ConclusionHistory({
  conclusions,
  subject,
}: {
  conclusions: readonly CreditedConclusion[];
  subject: Subject;
}): ReactElement | null {
  if (conclusions.length === 0) return null;
  const list = (isStanding: boolean): ReactElement[] =>
    conclusions
      .filter(({ standing }) => standing === isStanding)
      .reverse()
      .map((conclusion, at) => <Entry key={at} conclusion={conclusion} subject={subject} />);
  const earlier = list(false);
  return (
    <div className="conclusion-history stack tight" tabIndex={0}>
      {list(true)}
      {earlier.length > 0 && (
        <details className="small">
          <summary className="muted">Replaced or withdrawn ({earlier.length})</summary>
          <div className="stack tight">{earlier}</div>
        </details>
      )}
    </div>
  );
}
