import { existsSync, readdirSync, statSync } from 'node:fs';
import { exportBundle } from '../../../core/author/export/export.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { IMPORTERS } from '../../../core/author/import/registry.js';
import { writeLedger } from '../../../core/author/ledger/ledger.js';
import { backfill } from '../../../core/author/records/backfill.js';
import { declareIrrecoverable, retire } from '../../../core/author/records/declare.js';
import { reconcile } from '../../../core/author/records/reconcile.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { ledgerStatus } from '../../../core/author/records/status.js';
import { isLedger } from '../../../core/format/ledger/database.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { KINDS } from '../../../core/verifier/kinds/registry.js';
import { RECONCILE_CHOICES, type analystRequests } from '../../ipc/contracts/analyst.js';
import { fileHandlers } from '../analyst/file-handlers.js';
import { historyHandlers } from '../analyst/history-handlers.js';
import { byFlagNames, importOptions } from '../analyst/import-options.js';
import { jobHandlers } from '../analyst/job-handlers.js';
import { knownLedgers, ledgerPath } from '../analyst/known-files.js';
import type { Handlers } from '../context.js';
import { LazyList } from '../lazy-list.js';

const OMITTED_LISTED = 5000;

const isTaken = (path: string): boolean =>
  existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).length > 0);

export const handlers = {
  ...fileHandlers,
  ...jobHandlers,
  ...historyHandlers,

  'analyst.recent': (_, { userData }) =>
    knownLedgers(userData)
      .list()
      .map((ledger) => ({ ...ledger, exists: isLedger(ledger.path) })),

  async 'analyst.create'({ target }, { userData, work }) {
    if (isTaken(target)) {
      const remedy = isLedger(target) ? 'It is a ledger: open it instead.' : 'Choose another name for the ledger.';
      throw new TieoutError('exists', 'This already exists.', { file: target, remedy });
    }
    await writeLedger(target, async () => {}, work);
    return knownLedgers(userData).remember(target);
  },

  'analyst.open'({ folder }, { userData }) {
    if (isLedger(folder)) return knownLedgers(userData).remember(folder);
    const remedy = 'Choose a folder that was made with "New ledger". A sealed bundle cannot be added to.';
    throw new TieoutError('no-ledger', 'This is not a ledger.', { file: folder, remedy });
  },

  async 'analyst.status'({ ledger }, { userData, work }) {
    const status = await ledgerStatus(ledgerPath(userData, ledger), work);
    const others = KINDS.flatMap(({ name, title }) =>
      status.kinds[name] ? [{ name, title, counts: status.kinds[name] }] : [],
    );
    return { ...status, kinds: others };
  },

  'analyst.omitted': ({ ledger }, { userData, work }) =>
    withExamination(
      ledgerPath(userData, ledger),
      ({ records }) =>
        new LazyList(
          () => records.omitted(),
          ({ declared }) => !declared,
        ).page(0, OMITTED_LISTED, work),
      work,
    ),

  'analyst.stamp': ({ ledger, records, options, dryRun }, { userData, work }) =>
    stamp(ledgerPath(userData, ledger), records, options, { ...work, dryRun, create: false }),

  'analyst.backfill': ({ ledger, options, dryRun }, { userData, work }) =>
    backfill(ledgerPath(userData, ledger), options, { ...work, dryRun }),
  'analyst.reconcile': ({ ledger, options, dryRun }, { userData, work }) =>
    reconcile(ledgerPath(userData, ledger), byFlagNames(options, RECONCILE_CHOICES), { ...work, dryRun }),

  'analyst.importers': () =>
    IMPORTERS.map(({ name, title, help, acceptsFolder, options }) => ({ name, title, help, acceptsFolder, options })),

  'analyst.import'({ ledger, kind, file, values, dryRun }, { userData, work }) {
    const importer = IMPORTERS.find(({ name }) => name === kind);
    return importFile(ledgerPath(userData, ledger), kind, file, importer && importOptions(importer, values), {
      ...work,
      dryRun,
      create: false,
    });
  },

  'analyst.irrecoverable': ({ ledger, ...options }, { userData, work }) =>
    declareIrrecoverable(ledgerPath(userData, ledger), options, work),
  'analyst.retire': ({ ledger, ...options }, { userData, work }) => retire(ledgerPath(userData, ledger), options, work),

  'analyst.export': async ({ ledger, target, ...options }, { userData, work, signer }) =>
    exportBundle(ledgerPath(userData, ledger), target, { ...options, signer: await signer() }, work),
} satisfies Handlers<typeof analystRequests>;
