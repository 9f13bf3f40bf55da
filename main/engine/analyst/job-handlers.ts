import { existsSync } from 'node:fs';
import { readJob, saveJob } from '../../../core/author/jobs/job-file.js';
import { matchJobFiles } from '../../../core/author/jobs/job-inputs.js';
import { JobMisfit, runJob } from '../../../core/author/jobs/run-job.js';
import type { jobRequests } from '../../ipc/contracts/analyst.js';
import type { Handlers } from '../context.js';
import { knownJobs, ledgerPath } from './known-files.js';

const PERIODIC = ['records', 'source', 'sources'];

function stampsOf(job: string, skipped: readonly string[]): { stamps: string[]; only: string[] } {
  const stamps = readJob(job).stamps.map(({ name }) => name);
  return { stamps, only: stamps.filter((name) => !skipped.includes(name)) };
}

export const jobHandlers = {
  'analyst.jobs': ({ ledger }, { userData }) =>
    knownJobs(userData, ledger)
      .list()
      .filter(({ path }) => existsSync(path)),

  'analyst.openJob'({ ledger, file }, { userData }) {
    readJob(file);
    return knownJobs(userData, ledger).remember(file);
  },

  'analyst.saveJob'({ ledger, records, options, into }, { userData }) {
    const jobs = knownJobs(userData, ledger);
    const path = 'job' in into ? jobs.get(into.job).path : into.target;
    saveJob(path, { ledger: ledgerPath(userData, ledger), records, options });
    return jobs.remember(path);
  },

  'analyst.jobFiles'({ ledger, job, files, assign, skipped }, { userData }) {
    const { path } = knownJobs(userData, ledger).get(job);
    const { stamps, only } = stampsOf(path, skipped);
    const { inputs, unplaced } = matchJobFiles(path, { files, assign, only });
    return {
      stamps,
      unplaced,
      // Given no files, a job reads its own again, and those are last period's.
      inputs: inputs.map((input) =>
        files.length === 0 && PERIODIC.includes(input.role)
          ? { ...input, paths: [], candidates: [], isKept: false }
          : { ...input, isKept: !input.paths.some((each) => files.some((given) => each.startsWith(given))) },
      ),
    };
  },

  async 'analyst.runJob'({ ledger, job, files, assign, skipped, period, dryRun }, { userData, work }) {
    const { path } = knownJobs(userData, ledger).get(job);
    const options = { ...period, files, assign, only: stampsOf(path, skipped).only };
    try {
      return await runJob(
        path,
        { ...options, ledger: ledgerPath(userData, ledger) },
        { ...work, dryRun, create: false },
      );
    } catch (error) {
      if (error instanceof JobMisfit) return { misfits: error.misfits };
      throw error;
    }
  },
} satisfies Handlers<typeof jobRequests>;
