import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useNavigation } from '../app/navigation.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, Card, Icon, Loaded, Text, withShortHashes } from '../ui/index.js';

const ERRORS_READ = 1000;
const KINDS_NAMED = 5;

/** One altered file fails every record that cites it, so only the first error of each kind is named. */
export function FailuresCard({ errors }: { errors: number }): ReactElement {
  const { go } = useNavigation();
  const request = useRequest('bundle.findings', { severity: 'error', search: '', offset: 0, limit: ERRORS_READ });
  const showAll = (
    <Button small onClick={() => go({ list: 'findings', severity: 'error' })}>
      Show {plural(errors, 'error')}
    </Button>
  );
  return (
    <Card title="What failed" actions={showAll}>
      <Loaded request={request}>
        {(findings) => (
          <ul className="failures tone-bad" aria-label="What failed">
            {[...Map.groupBy(findings, ({ code }) => code)].slice(0, KINDS_NAMED).map(([code, [first, ...alike]]) => (
              <li key={code}>
                <Icon name="error" />
                <span>
                  <Text>{withShortHashes(first.message)}</Text>
                  {alike.length > 0 && (
                    <span className="muted">
                      {' '}
                      And {errors > findings.length && 'at least '}
                      {plural(alike.length, 'other')} like it.
                    </span>
                  )}
                </span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
