import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { changesText } from '../../core/verifier/portable/record-change.js';
import { chooseFile, chooseFiles, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { REVIEW_FILTERS } from '../reviews/review-card.js';
import {
  ActionStatus,
  Button,
  Card,
  DropZone,
  EmptyState,
  Facts,
  Hash,
  Loaded,
  Notice,
  Page,
  Text,
} from '../ui/index.js';
import { ChangeLists, type ComparisonSummary } from './change-lists.js';
import './compare.css';
import { RollForwardCard } from './roll-forward-card.js';

function Result({ comparison }: { comparison: ComparisonSummary }): ReactElement {
  const { earlier, findings, name } = comparison;
  return (
    <>
      {findings.map(({ severity, message }, at) => (
        <Notice key={at} tone={severity === 'error' ? 'bad' : 'warn'}>
          {message}
        </Notice>
      ))}
      <Card title={comparison.compared && changesText(comparison)}>
        <div className="columns">
          <Facts
            items={[
              ['Earlier bundle', earlier.sealed_at ? `${name}, sealed ${formatInstant(earlier.sealed_at)}` : name],
              earlier.digest && ['Its seal digest', <Hash value={earlier.digest} label="earlier seal digest" />],
            ]}
          />
          {comparison.compared && (
            <Facts
              items={[
                ['Signing key', comparison.key_changed ? 'Changed' : 'The same'],
                [
                  'History',
                  comparison.append_only
                    ? `Only appended to: ${plural(comparison.appended!, 'new entry', 'new entries')}`
                    : 'Rewritten',
                ],
              ]}
            />
          )}
        </div>
        {comparison.compared && <ChangeLists key={earlier.digest} comparison={comparison} />}
      </Card>
      {comparison.append_only && <RollForwardCard comparison={comparison} />}
    </>
  );
}

export function CompareScreen(): ReactElement {
  const request = useRequest('compare.summary', {});
  const action = useAction();
  const remembered = useRequest('compare.remembered', {}, { live: false }).data;
  const compareWith = (file: PickedFile | undefined): void =>
    void (file && action.run('compare.run', { earlier: file.handle }));
  const choose = async (kind: 'file' | 'folder'): Promise<void> =>
    compareWith(await chooseFile({ title: 'Choose the earlier bundle', kind }));
  const addReviews = async (): Promise<void> => {
    const files = await chooseFiles({ title: 'Choose reviews of the earlier bundle', filters: REVIEW_FILTERS });
    if (files.length > 0) await action.run('compare.addReviews', { reviews: files.map(({ handle }) => handle) });
  };

  const actions = request.data && (
    <>
      {request.data.append_only && (
        <Button icon="plus" disabled={action.busy} onClick={addReviews}>
          Add its reviews…
        </Button>
      )}
      <Button icon="undo" disabled={action.busy} onClick={() => action.run('compare.clear', {})}>
        Clear the comparison
      </Button>
    </>
  );
  const choices = (
    <div className="row">
      {remembered && (
        <Button variant="primary" icon="clock" disabled={action.busy} onClick={() => action.run('compare.run', {})}>
          <span>
            Compare with <Text>{remembered.name}</Text>
          </span>
        </Button>
      )}
      <Button
        variant={remembered ? undefined : 'primary'}
        icon="file"
        disabled={action.busy}
        onClick={() => choose('file')}
      >
        Choose a zip…
      </Button>
      <Button icon="folder" disabled={action.busy} onClick={() => choose('folder')}>
        Choose a folder…
      </Button>
    </div>
  );
  return (
    <Page
      title="Compare"
      lead="Check that last period's history still stands, and see what is new since."
      actions={actions}
    >
      <ActionStatus action={action} />
      <Loaded request={request}>
        {(comparison) =>
          comparison ? (
            <Result comparison={comparison} />
          ) : (
            <DropZone onDrop={([file]) => compareWith(file)}>
              <Card>
                <EmptyState icon="clock" title="Choose the earlier bundle, or drop it here" action={choices}>
                  Use the copy that you kept, not one sent again now. Your reviews of it are found automatically.
                </EmptyState>
              </Card>
            </DropZone>
          )
        }
      </Loaded>
    </Page>
  );
}
