import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { verdictLook } from '../app/verdict-badge.js';
import { Button, Icon, Text } from '../ui/index.js';

const MEANINGS = {
  pass: 'The signer is trusted, nothing is omitted, and every item is verified or accepted in a review.',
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
        {finished && summary.todo.length > 0 && (
          <div>
            <h2>Left to do</h2>
            <ul>
              {summary.todo.map((sentence, at) => (
                <li key={at}>
                  <Text>{sentence}</Text>
                </li>
              ))}
            </ul>
          </div>
        )}
        <div className="row wrap verdict-actions">
          <Button variant="primary" onClick={() => showRecords({})}>
            Review the evidence
          </Button>
          {finished && summary.unsettled > 0 && summary.records['needs-review'] > 0 && (
            <Button onClick={() => showRecords({ filter: { statuses: ['needs-review'] } })}>
              {plural(summary.records['needs-review'], 'needs review', 'need review')}
            </Button>
          )}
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
