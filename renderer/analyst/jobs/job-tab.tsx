// Next month: drop the files, read the changes, stamp.
import type { ReactElement, ReactNode } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import { RequestError, call, type Output } from '../../bridge/call.js';
import { chooseFile, chooseFiles, type PickedFile } from '../../bridge/files.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import {
  Badge,
  Button,
  Card,
  Checkbox,
  DataTable,
  DropZone,
  EmptyState,
  ErrorNotice,
  Icon,
  Notice,
  Page,
  SelectField,
  TextField,
} from '../../ui/index.js';
import type { Announce, Ledger } from '../ledger.js';
import { OriginFields } from '../origin-fields.js';
import { Rehearsal } from '../rehearsal/rehearsal.js';
import { filledIn } from '../stamp-form.js';
import { useForm } from '../use-form.js';
import { LABELS, failureText } from '../words.js';
import { JOB_FILTERS } from './save-as-job.js';

type JobInput = Output<'analyst.jobFiles'>['inputs'][number];

const NO_DETAILS = { asOf: '', origin: '', retrievedAt: '', retrievedBy: '', transform: '', mappingVersion: '' };

interface JobForm extends Readonly<typeof NO_DETAILS> {
  readonly job?: string;
  readonly files: readonly PickedFile[];
  /** By the input's name in the job. */
  readonly assigned: Readonly<Record<string, readonly PickedFile[]>>;
  /** The names of stamps that have no file this time. */
  readonly skipped: readonly string[];
}

const EMPTY: JobForm = { ...NO_DETAILS, files: [], assigned: {}, skipped: [] };
const ROLES: Readonly<Record<string, string>> = { records: 'Records', thenMappings: 'Further mapping' };
const REFIT = 'If the file has changed its form, stamp it under “Add records” and add that to the job.';

const nameOf = (path: string): string => path.split(/[\\/]/).at(-1)!;

function foundFor({ paths, candidates, isKept }: JobInput): ReactElement | string {
  if (paths.length > 0) return paths.map(nameOf).join(', ') + (isKept ? ' (the job’s own)' : '');
  const unclear = `Choose between ${visible(candidates.map(nameOf).join(' and '))}`;
  return (
    <Badge tone="warn" icon="question">
      {candidates.length > 0 ? unclear : 'No file yet'}
    </Badge>
  );
}

interface Props {
  readonly ledger: Ledger;
  readonly isShown: boolean;
  readonly onChanged: Announce;
  readonly children: ReactNode;
}

export function JobTab({ ledger, isShown, onChanged, children }: Props): ReactElement {
  const { form, setForm, change, text } = useForm(EMPTY);
  const opening = useAction();
  const jobs = useRequest('analyst.jobs', isShown ? { ledger: ledger.id } : null, { live: false });
  const job = jobs.data?.find(({ id }) => id === form.job) ?? jobs.data?.at(0);
  const handles = (files: readonly PickedFile[]): string[] => files.map(({ handle }) => handle);
  const given = job && {
    ledger: ledger.id,
    job: job.id,
    files: handles([...form.files, ...Object.values(form.assigned).flat()]),
    assign: Object.fromEntries(Object.entries(form.assigned).map(([name, files]) => [name, handles(files)])),
    skipped: [...form.skipped],
  };
  const matching = useRequest('analyst.jobFiles', given ?? null, { live: false });
  const matched = matching.data;
  const isMatched = !matching.loading && matched?.inputs.every(({ paths }) => paths.length > 0);

  const open = async (): Promise<void> => {
    const file = await chooseFile({ title: 'Open a job', filters: JOB_FILTERS });
    const opened = file && (await opening.run('analyst.openJob', { ledger: ledger.id, file: file.handle }));
    if (!opened) return;
    setForm(() => ({ ...EMPTY, job: opened.id }));
    jobs.reload();
  };
  const assign = async ({ name, role }: JobInput): Promise<void> => {
    const files = await chooseFiles({ title: nameOf(name), kind: role === 'sources' ? 'folder' : 'file' });
    if (files.length > 0) change({ assigned: { ...form.assigned, [name]: files } });
  };
  const add = (files: readonly PickedFile[]): void => setForm((old) => ({ ...old, files: [...old.files, ...files] }));

  return (
    <>
      <Page
        className="analyst-narrow"
        title="Repeat a job"
        lead="A job repeats the choices of an earlier stamp on this period’s files."
        actions={
          <Button icon="file" onClick={() => void open()}>
            Open a job…
          </Button>
        }
      >
        {children}
        <ErrorNotice error={opening.error ?? jobs.error} />
        {jobs.data?.length === 0 && (
          <Card>
            <EmptyState icon="refresh" title="No job yet">
              Stamp this period’s files under “Add records”, and then choose “Save as a job”.
            </EmptyState>
          </Card>
        )}
        {job && (
          <>
            <Card title="1. This period’s files">
              <div className="analyst-fields two">
                <SelectField
                  label="Job"
                  options={jobs.data!.map(({ id, name }) => ({ value: id, label: name }))}
                  value={job.id}
                  onChange={(job) => change({ job, assigned: {}, skipped: [] })}
                />
              </div>
              <DropZone className="analyst-drop row muted" onDrop={add}>
                <Icon name="file" />
                Drop this period’s files here, or their folder.
                {given!.files.length > 0 && (
                  <Button small onClick={() => change({ files: [], assigned: {} })}>
                    Clear the files
                  </Button>
                )}
              </DropZone>
              <ErrorNotice error={matching.error} />
              {matched && (
                <DataTable
                  label="The job’s files"
                  rows={matched.inputs}
                  columns={[
                    { header: 'The job needs', cell: ({ role }) => ROLES[role] ?? LABELS[role] },
                    { header: 'Saved with', cell: ({ name }) => nameOf(name) },
                    { header: 'This time', cell: foundFor },
                    {
                      header: '',
                      cell: (input) => (
                        <Button small aria-label={`Choose: ${nameOf(input.name)}`} onClick={() => void assign(input)}>
                          Choose…
                        </Button>
                      ),
                    },
                  ]}
                />
              )}
              {matched && matched.unplaced.length > 0 && (
                <Notice tone="warn">{`The job has no use for ${matched.unplaced.map(nameOf).join(', ')}.`}</Notice>
              )}
              {matched && matched.stamps.length > 1 && (
                <div className="analyst-choices" role="group" aria-label="Stamps to run">
                  {matched.stamps.map((name) => (
                    <Checkbox
                      key={name}
                      label={`Stamp ${visible(name)}`}
                      checked={!form.skipped.includes(name)}
                      disabled={!form.skipped.includes(name) && form.skipped.length + 1 === matched.stamps.length}
                      onChange={(runs) =>
                        change({
                          assigned: {},
                          skipped: runs ? form.skipped.filter((other) => other !== name) : [...form.skipped, name],
                        })
                      }
                    />
                  ))}
                </div>
              )}
            </Card>
            <Card title="2. Optional details">
              <div className="analyst-fields">
                <TextField type="date" label={LABELS.asOf} hint="By default, now." {...text('asOf')} />
                <TextField mono label={LABELS.transform} placeholder="As in the job" {...text('transform')} />
                <TextField
                  mono
                  label={LABELS.mappingVersion}
                  placeholder="As in the job"
                  hint="If the job names one, a changed table needs a new one."
                  {...text('mappingVersion')}
                />
              </div>
              <OriginFields text={text} usual="As in the job" />
            </Card>
          </>
        )}
      </Page>
      <Rehearsal
        key={JSON.stringify(given)}
        verb="Stamp"
        labels={{ ...LABELS, partial: '' }}
        lacking={!job ? 'Save or open a job.' : isMatched ? undefined : 'Give the job each file that it needs.'}
        ingest={async ({ dryRun, retireVanished }, options) => {
          const period = { ...filledIn(form, Object.keys(NO_DETAILS) as (keyof typeof NO_DETAILS)[]), retireVanished };
          const result = await call('analyst.runJob', { ...given!, period, dryRun }, options);
          if (!('misfits' in result)) return result;
          const lines = result.misfits.map(({ code, ...facts }) =>
            failureText({ code, message: '', facts: { ...facts, problem: '' } }),
          );
          throw new RequestError('job-misfit', ['The job does not fit these files.', ...lines, REFIT].join('\n'));
        }}
        onDone={(news) => {
          setForm(({ job }) => ({ ...EMPTY, job }));
          onChanged(news);
        }}
      />
    </>
  );
}
