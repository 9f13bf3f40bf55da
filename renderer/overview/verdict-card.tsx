import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { verdictLook } from '../app/verdict-badge.js';
import { Button, Icon, Text } from '../ui/index.js';
import { LeftToDo } from './left-to-do.js';

const MEANINGS = {
  pass: 'Nothing contradicts a current value, and nothing is left to do.',
  incomplete: 'Nothing has failed, but there is work left to do.',
  fail: 'Something contradicts this evidence. Do not rely on it as it stands.',
};

export function VerdictCard(): ReactElement {
  const engagement = useEngagement();
  const { finished, summary } = engagement;
  const { go, showRecords } = useNavigation();
  const { word, tone, icon } = verdictLook(engagement);
  return (
    <section className={`card verdict tone-${tone}`} aria-label="Verdict">
      <span className="verdict-mark">
        <Icon name={icon} size={20} />
      </span>
      <div className="stack grow">
        <div>
          <h1 className="toned">{word}</h1>
          <p>
            {finished
              ? MEANINGS[summary.verdict]
              : 'Nothing counts as verified until every check has run. You can look through the records meanwhile.'}
          </p>
        </div>
        {finished && (
          <p className="verdict-basis">
            <Text>{summary.basis.text}</Text>
          </p>
        )}
        {finished && summary.todo_items.length > 0 && <LeftToDo items={summary.todo_items} />}
        <div className="row wrap verdict-actions">
          <Button variant="primary" onClick={() => showRecords({})}>
            Review the evidence
          </Button>
          {finished && summary.errors + summary.warnings > 0 && (
            <Button onClick={() => go({ list: 'findings' })}>
              {plural(summary.errors + summary.warnings, 'finding')}
            </Button>
          )}
        </div>
      </div>
    </section>
  );
}
