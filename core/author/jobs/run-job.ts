// Runs a job's stamps in one transaction: if any file no longer fits, each such place is named and nothing is written.
import { basename, dirname, resolve } from 'node:path';
import { TieoutError, explainError } from '../../platform/errors.js';
import { unknownOptions } from '../../platform/options.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { PERIOD_OPTIONS } from '../portable/options.js';
import { asJobKey, describeTrouble, type Trouble } from '../portable/trouble-words.js';
import type { Changes } from '../records/changes.js';
import { preview, type Preview } from '../records/preview.js';
import { stampInto, type StampOptions, type StampResult } from '../records/stamp.js';
import { Refusal, refusal } from '../refusal.js';
import { PATH_KEYS, readJob, type JobStamp } from './job-file.js';
import {
  PERIODIC,
  chosenStamps,
  inputsIn,
  matchJobFiles,
  type JobFiles,
  type JobInput,
  type MatchedFiles,
} from './job-inputs.js';

type PeriodOptions = Partial<
  Pick<
    StampOptions,
    'asOf' | 'retireVanished' | 'origin' | 'retrievedAt' | 'retrievedBy' | 'transform' | 'mappingVersion'
  >
>;

/** Those that `stamp` has too take the place of the job's own, in every stamp to which they apply. */
export interface JobOptions extends JobFiles, PeriodOptions {
  /** By default the one that the job names. */
  readonly ledger?: string;
}

export interface JobResult {
  readonly ledger: string;
  readonly inputs: readonly JobInput[];
  readonly stamps: readonly (StampResult & { readonly name: string })[];
  /** Over all the stamps. */
  readonly changes: Changes;
  readonly quarantined: number;
  readonly appended: number;
  /** About the job as a whole; each stamp has its own. */
  readonly warnings: readonly string[];
  /** With `dryRun`. */
  readonly preview?: Preview;
}

export interface Misfit {
  /** The name of the stamp, or of the several that read a file which was not found. */
  readonly stamp: string;
  readonly file?: string;
  readonly place?: string;
  readonly code: string;
  readonly trouble: Trouble;
}

export class JobMisfit extends TieoutError {
  constructor(
    job: string,
    readonly misfits: readonly Misfit[],
  ) {
    const lines = misfits.map(
      ({ stamp, file, place, trouble }) =>
        `  ${[stamp, file, place].filter(Boolean).join(', ')}: ${describeTrouble(trouble, asJobKey)}`,
    );
    super('job-misfit', ['The job does not fit these files, so nothing was written.', ...lines].join('\n'), {
      file: job,
    });
  }
}

function unfound({ inputs, unplaced }: MatchedFiles): Misfit[] {
  return inputs
    .filter(({ paths }) => paths.length === 0)
    .map(({ name, stamps, candidates }) => ({
      stamp: stamps.join(' and '),
      code: 'job-file',
      trouble:
        candidates.length > 0
          ? { code: 'job-file-unclear', name, files: candidates.map((path) => basename(path)) }
          : { code: 'job-file-missing', name, files: unplaced.map((path) => basename(path)) },
    }));
}

function misfitOf(stamp: string, thrown: unknown): Misfit {
  const error = explainError(thrown);
  if (!error || error.damaged || error.code === 'cancelled' || error.code === 'io') throw thrown;
  const { code, file, place, problem, remedy } = error;
  return {
    stamp,
    file,
    place,
    code,
    trouble: error instanceof Refusal ? error.trouble : { code: 'said', problem, remedy },
  };
}

function optionsFor(
  { name: _, ...stamp }: JobStamp,
  inputs: readonly JobInput[],
  period: PeriodOptions,
): Omit<JobStamp, 'name'> {
  const files = PATH_KEYS.flatMap((key) => {
    const value = stamp[key as 'records'] as JobStamp['records'] | undefined;
    if (value === undefined) return [];
    const paths = inputsIn(key, value).flatMap(({ name }) => inputs.find((input) => input.name === name)!.paths);
    return [[key, typeof value === 'string' ? paths[0] : paths]];
  });
  const applies = ([key, value]: [string, unknown]): boolean =>
    value !== undefined &&
    (key !== 'retireVanished' || stamp.partial === undefined) &&
    (key !== 'mappingVersion' || stamp.mappingVersion !== undefined);
  return { ...stamp, ...Object.fromEntries([...files, ...Object.entries(period).filter(applies)]) };
}

/** A forgotten download would otherwise pass for a period in which nothing changed. */
function seenBefore(writer: LedgerWriter, sizeAtStart: number, { inputs, appended }: StampResult): string[] {
  const documents = inputs
    .flatMap(({ version }) => writer.source(version) ?? [])
    .filter(({ role }) => role === 'document');
  const isOld = ({ address }: { address: string }): boolean =>
    writer.index.find('sources', address, 'first')[0].seq < sizeAtStart;
  if (appended === 0 || documents.length === 0 || !documents.every(isOld)) return [];
  return [`The ledger already had this very source, as ${documents[0].name}. Check that it is this period's.`];
}

/** Repeats a saved job on this period's files. The ledger is created if need be; a repeat appends nothing. */
export async function runJob(file: string, options: JobOptions = {}, run: WriteOptions = {}): Promise<JobResult> {
  const periodKeys = PERIOD_OPTIONS.map(({ name }) => name);
  const warnings = unknownOptions('runJob', options, ['ledger', 'files', 'assign', 'only', ...periodKeys]);
  const period = Object.fromEntries(Object.entries(options).filter(([key]) => periodKeys.includes(key)));
  const job = readJob(file);
  const ledger = options.ledger ?? (job.ledger && resolve(dirname(file), job.ledger.replaceAll('\\', '/')));
  if (!ledger) {
    const trouble = { problem: 'The job names no ledger.', advice: 'Name one with', options: ['ledger'] };
    throw refusal('bad-option', { code: 'use-option', ...trouble }, { file });
  }
  const matched = matchJobFiles(file, options);
  const { inputs } = matched;
  const misfits = unfound(matched);
  for (const path of matched.unplaced)
    warnings.push(`${basename(path)} stands for nothing in the job, and was not read.`);
  for (const { name, role, paths } of inputs.filter(({ role, paths }) => !PERIODIC.includes(role) && paths.length > 0))
    if (!name.includes('*') && paths[0] !== resolve(dirname(file), name.replaceAll('\\', '/')))
      warnings.push(`${basename(paths[0])} was read this time only: the job's "${role}" still names ${name}.`);
  const isFound = ({ name }: JobStamp): boolean =>
    inputs.every(({ stamps, paths }) => paths.length > 0 || !stamps.includes(name));

  const stampAll = async (writer: LedgerWriter): Promise<JobResult> => {
    const sizeAtStart = writer.log.size;
    const stamps: JobResult['stamps'][number][] = [];
    for (const stamp of chosenStamps(file, job.stamps, options.only).filter(isFound)) {
      const { records, ...settings } = optionsFor(stamp, inputs, period);
      try {
        stamps.push({ name: stamp.name, ...(await stampInto(writer, records, settings)) });
      } catch (error) {
        misfits.push(misfitOf(stamp.name, error));
      }
    }
    if (misfits.length > 0) throw new JobMisfit(file, misfits);
    const sum = (count: (stamp: StampResult) => number): number =>
      stamps.reduce((total, each) => total + count(each), 0);
    const kinds = Object.keys(stamps[0].changes) as (keyof Changes)[];
    return {
      ledger,
      inputs,
      stamps,
      changes: Object.fromEntries(kinds.map((kind) => [kind, sum(({ changes }) => changes[kind])])) as Record<
        keyof Changes,
        number
      >,
      quarantined: sum(({ quarantined }) => quarantined),
      appended: sum(({ appended }) => appended),
      warnings: [...new Set([...warnings, ...stamps.flatMap((stamp) => seenBefore(writer, sizeAtStart, stamp))])],
      ...(run.dryRun && { preview: await preview(writer) }),
    };
  };
  return writeLedger(ledger, stampAll, run);
}
