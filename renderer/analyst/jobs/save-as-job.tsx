import type { ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import type { Input } from '../../bridge/call.js';
import { chooseSaveTarget } from '../../bridge/files.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { Button, ErrorNotice, Notice } from '../../ui/index.js';

type SaveRequest = Input<'analyst.saveJob'>;
export type Stamp = Omit<SaveRequest, 'into'>;

export const JOB_FILTERS = [{ name: 'Tieout job', extensions: ['json'] }];

/** Offers to keep a stamp's choices, as a new job or in one that the ledger has used. */
export function SaveAsJob({ stamp, onSaved }: { stamp: Stamp; onSaved: (news: string) => void }): ReactElement {
  const action = useAction();
  const jobs = useRequest('analyst.jobs', { ledger: stamp.ledger }, { live: false });
  const save = async (into: SaveRequest['into']): Promise<void> => {
    const job = await action.run('analyst.saveJob', { ...stamp, into });
    if (job) onSaved(`Saved in ${job.name}. Next time, drop the new files on “Repeat a job”.`);
  };
  const saveNew = async (): Promise<void> => {
    const defaultName = 'Monthly update.tieout-job.json';
    const target = await chooseSaveTarget({ title: 'Save the job', defaultName, filters: JOB_FILTERS });
    if (target) await save({ target: target.handle });
  };
  return (
    <>
      <Notice>
        <div className="spread">
          Will the files that you stamped last come again? A job keeps all your choices for next time.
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
