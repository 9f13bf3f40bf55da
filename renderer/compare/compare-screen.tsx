import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { chooseFile, chooseFiles, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { REVIEW_FILTERS } from '../reviews/review-card.js';
import { ActionStatus, Button, Card, DropZone, EmptyState, Facts, Hash, Loaded, Notice, Page } from '../ui/index.js';
import { ChangeLists, type ComparisonSummary } from './change-lists.js';
import './compare.css';

function Result({ comparison }: { comparison: ComparisonSummary }): ReactElement {
  const { earlier, findings, name } = comparison;
  return (
    <>
      {comparison.append_only && (
        <Notice tone="good" title="The log was only appended to">
          {`All of the earlier log is here unchanged, followed by ${plural(comparison.appended!, 'new entry', 'new entries')}.`}
        </Notice>
      )}
      {findings.map(({ severity, message }, at) => (
        <Notice key={at} tone={severity === 'error' ? 'bad' : 'warn'}>
          {message}
        </Notice>
      ))}
      <Card>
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
                ['Unchanged', plural(comparison.unchanged, 'record')],
              ]}
            />
          )}
        </div>
        {comparison.compared && <ChangeLists key={earlier.digest} comparison={comparison} />}
      </Card>
    </>
  );
}

export function CompareScreen(): ReactElement {
  const request = useRequest('compare.summary', {});
  const action = useAction();
  const [chosen, setChosen] = useState<{ earlier: string; reviews: string[] }>();
  const compare = async (choice: NonNullable<typeof chosen>): Promise<void> => {
    if (await action.run('compare.run', choice)) setChosen(choice);
  };
  const compareWith = (file: PickedFile | undefined): void =>
    void (file && compare({ earlier: file.handle, reviews: [] }));
  const choose = async (kind: 'file' | 'folder'): Promise<void> =>
    compareWith(await chooseFile({ title: 'Choose the earlier bundle', kind }));
  const addReviews = async (): Promise<void> => {
    const files = await chooseFiles({ title: 'Choose reviews of the earlier bundle', filters: REVIEW_FILTERS });
    if (chosen && files.length > 0)
      await compare({ ...chosen, reviews: [...chosen.reviews, ...files.map(({ handle }) => handle)] });
  };

  const actions = request.data && (
    <>
      {chosen && request.data.append_only && (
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
      <Button variant="primary" icon="file" disabled={action.busy} onClick={() => choose('file')}>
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
