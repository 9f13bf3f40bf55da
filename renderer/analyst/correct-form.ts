// The "Correct" form as data, and the options that result.
import type { Input } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { filled, linesOf } from './ledger.js';
import { STAMP_LABELS, mappingOptions, type Chosen, type MappingForm } from './stamp-form.js';

const { partial: _partial, ...WITHOUT_PARTIAL } = STAMP_LABELS;

export const CORRECTIONS = {
  backfill: {
    title: 'A transform, a mapping or a column was wrong',
    explanation:
      'Backfill: current records are read again from the sources that the ledger holds, and stamped under a new transform. If the ledger has live values, update the live table too and import it again.',
    ifNothing: 'No record would change. Check the transforms, the dataset and the field.',
    mappingTypes: {
      known: 'Each record keeps its mapping',
      table: 'A corrected table',
      identity: STAMP_LABELS.identityMapping,
      version: 'A version that the ledger has',
    },
    labels: {
      ...WITHOUT_PARTIAL,
      transform: 'New transform',
      fromTransform: 'Records to correct',
      irrecoverable: 'Reason for lost sources',
    },
  },
  reconcile: {
    title: 'Live rows have a token but no audit row',
    explanation:
      'Reconcile: after a crash in a pipeline, every known source, transform and mapping is tried against each such token. Where one gives it, the value is read again from that source. Fill in only what the ledger lacks.',
    ifNothing: 'No live row can be re-stamped.',
    mappingTypes: { known: 'Try the mappings that the ledger has', table: 'Try this table too' },
    labels: { ...STAMP_LABELS, transform: 'Further transforms to try' },
  },
} as const;

export type Correction = keyof typeof CORRECTIONS;

export interface CorrectionForm extends MappingForm {
  /** One for a backfill; one a line for a reconciliation. */
  readonly transform: string;
  readonly fromTransform: string;
  readonly sources?: PickedFile;
  readonly origin: string;
  readonly sourceIdColumns: string;
  readonly sourceRawColumn: string;
  readonly irrecoverable: string;
  readonly partial: string;
  readonly dataset: string;
  readonly field: string;
}

export const EMPTY_CORRECTION: CorrectionForm = {
  mappingType: 'known',
  mapping: {},
  mappingVersion: '',
  transform: '',
  fromTransform: '',
  origin: '',
  sourceIdColumns: '',
  sourceRawColumn: '',
  irrecoverable: '',
  partial: '',
  dataset: '',
  field: '',
};

type BackfillOptions = Input<'analyst.backfill'>['options'];

function sharedOptions(
  form: CorrectionForm,
  mapping: Chosen,
): Omit<BackfillOptions, 'transform' | 'fromTransform' | 'irrecoverable'> {
  return {
    ...mappingOptions(form, mapping),
    sourceRawColumn: filled(form.sourceRawColumn),
    dataset: filled(form.dataset),
    field: filled(form.field),
  };
}

export function backfillOptions(form: CorrectionForm, mapping: Chosen): BackfillOptions {
  return {
    ...sharedOptions(form, mapping),
    transform: form.transform.trim(),
    fromTransform: form.fromTransform || undefined,
    irrecoverable: filled(form.irrecoverable),
  };
}

export function reconcileOptions(form: CorrectionForm, mapping: Chosen): Input<'analyst.reconcile'>['options'] {
  return {
    ...sharedOptions(form, mapping),
    transform: linesOf(form.transform).map((line) => line.trim()),
    sources: form.sources?.handle,
    origin: filled(form.origin),
    sourceIdColumn: linesOf(form.sourceIdColumns),
    partial: filled(form.partial),
  };
}
