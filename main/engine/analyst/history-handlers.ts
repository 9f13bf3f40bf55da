// What a ledger holds, and taking back or answering for some of it.
import { writeRecords } from '../../../core/audit/records/list-records.js';
import { answerExceptions, exceptionsToDo } from '../../../core/author/exceptions/exceptions.js';
import { ledgerRuns } from '../../../core/author/records/runs.js';
import { voidRun } from '../../../core/author/records/void.js';
import { ledgerSources, restoreSource, withholdSource } from '../../../core/author/records/withhold.js';
import { requireSound, withExamination } from '../../../core/verifier/examination.js';
import type { historyRequests } from '../../ipc/contracts/analyst.js';
import type { Handlers } from '../context.js';
import { ledgerPath } from './known-files.js';

const RECORDS_LISTED = 5000;

export const historyHandlers = {
  'analyst.records': ({ ledger, statuses, search }, { userData, work }) =>
    withExamination(
      ledgerPath(userData, ledger),
      (examination) => {
        requireSound(examination);
        const { records: book } = examination;
        const handles = statuses.includes('retired')
          ? book.retired().filter((handle) => !search || book.row(handle).id.includes(search))
          : book.select({ search: search || undefined, statuses: statuses.length > 0 ? statuses : undefined });
        return {
          total: handles.length,
          rows: Array.from(handles.subarray(0, RECORDS_LISTED), (handle) => book.row(handle)),
        };
      },
      work,
    ),
  'analyst.saveRecords': ({ ledger, target, ...options }, { userData, work }) =>
    writeRecords(ledgerPath(userData, ledger), target, { ...options, ...work, overwrite: true }),

  'analyst.runs': ({ ledger }, { userData, work }) => ledgerRuns(ledgerPath(userData, ledger), work),
  'analyst.void': ({ ledger, run, reason, dryRun }, { userData, work }) =>
    voidRun(ledgerPath(userData, ledger), run, { reason }, { ...work, dryRun }),

  'analyst.sources': ({ ledger }, { userData, work }) => ledgerSources(ledgerPath(userData, ledger), work),
  'analyst.withhold': ({ ledger, address, reason }, { userData, work }) =>
    withholdSource(ledgerPath(userData, ledger), address, { reason }, work),
  'analyst.restore': ({ ledger, address }, { userData, work }) =>
    restoreSource(ledgerPath(userData, ledger), address, work),

  'analyst.exceptions': ({ ledger, register }, { userData, work }) =>
    exceptionsToDo(ledgerPath(userData, ledger), register, work),
  'analyst.answer': ({ ledger, register, ...answer }, { userData, work }) =>
    answerExceptions(ledgerPath(userData, ledger), register, [answer], work),
} satisfies Handlers<typeof historyRequests>;
