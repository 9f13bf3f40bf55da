export { backfill, type BackfillOptions } from './backfill.js';
export {
  declareIrrecoverable,
  retire,
  type Declared,
  type IrrecoverableOptions,
  type RetireOptions,
} from './declare.js';
export { describeRecord } from './narrative.js';
export { reconcile, type Reconciled } from './reconcile.js';
export {
  stamp,
  stampRows,
  type StampOptions,
  type StampResult,
  type StampRow,
  type StampRowsOptions,
} from './stamp.js';
export { ledgerStatus, type LedgerStatus } from './status.js';
export type * from './views.js';
