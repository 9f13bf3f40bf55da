import { useState, type ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import type { Input } from '../../bridge/call.js';
import { chooseSaveTarget } from '../../bridge/files.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { Button, ErrorNotice, Notice } from '../../ui/index.js';

type SaveRequest = Input<'analyst.saveJob'>;

export const JOB_FILTERS = [{ name: 'Tieout job', extensions: ['json'] }];

/** Offers to keep a stamp's choices, as a new job or in one that the ledger has used. */
export function SaveAsJob({ stamp }: { stamp: Omit<SaveRequest, 'into'> }): ReactElement {
  const action = useAction();
  const jobs = useRequest('analyst.jobs', { ledger: stamp.ledger }, { live: false });
  const [saved, setSaved] = useState<string>();
  const save = async (into: SaveRequest['into']): Promise<void> =>
    setSaved((await action.run('analyst.saveJob', { ...stamp, into }))?.name);
  const saveNew = async (): Promise<void> => {
    const defaultName = 'Monthly update.tieout-job.json';
    const target = await chooseSaveTarget({ title: 'Save the job', defaultName, filters: JOB_FILTERS });
    if (target) await save({ target: target.handle });
  };
  if (saved)
    return <Notice tone="good">{`Saved in ${saved}. Next time, drop the new files on “Repeat a job”.`}</Notice>;
  return (
    <>
      <Notice>
        <div className="spread">
          Will these files come again? A job keeps all your choices for next time.
          <div className="row wrap">
            {jobs.data?.slice(0, 3).map(({ id, name }) => (
              <Button key={id} small onClick={() => void save({ job: id })}>
                Add to {visible(name)}
              </Button>
            ))}
            <Button small icon="save" onClick={() => void saveNew()}>
              Save as a job…
            </Button>
          </div>
        </div>
      </Notice>
      <ErrorNotice error={action.error} />
    </>
  );
}
