import type { ReactElement } from 'react';
import { passTone, shortBasis } from '../../core/verifier/portable/basis-words.js';
import { Badge, type IconName, type Tone } from '../ui/index.js';
import type { Engagement } from './engagement.js';

const LOOKS = {
  checking: { word: 'Checking', tone: 'neutral', icon: 'clock' },
  pass: { word: 'Pass', tone: 'good', icon: 'check' },
  incomplete: { word: 'Incomplete', tone: 'warn', icon: 'question' },
  fail: { word: 'Fail', tone: 'bad', icon: 'cross' },
} as const;

export function verdictLook({ finished, summary }: Engagement): { word: string; tone: Tone; icon: IconName } {
  const look = LOOKS[finished ? summary.verdict : 'checking'];
  return look === LOOKS.pass ? { ...look, tone: passTone(summary.basis) } : look;
}

export function VerdictBadge({ engagement }: { engagement: Engagement }): ReactElement {
  const { word, tone, icon } = verdictLook(engagement);
  const { basis } = engagement.summary;
  return (
    <>
      <span role="status" aria-label={`Verdict: ${word}`} className="row">
        <Badge tone={tone} icon={icon}>
          {word}
        </Badge>
      </span>
      {engagement.finished && (
        <span className="muted small ellipsis" title={basis.text}>
          {shortBasis(basis)}
        </span>
      )}
    </>
  );
}
