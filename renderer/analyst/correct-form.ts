// The "Correct" form as data, and the options that result.
import type { Input } from '../bridge/call.js';
import { filled, linesOf, type LedgerStatus } from './ledger.js';
import type { FileChoices } from './recipe/file-choices.js';
import { emptyMapping, lackingInMapping, listed, mappingOptions, type MappingForm } from './recipe/mapping-form.js';
import { lackingInSource, sourceColumns, sourceOptions } from './recipe/source-form.js';
import { NO_STEPS, lackingInSteps, stepOptions, type StepsForm } from './recipe/steps-form.js';
import { filledIn } from './stamp-form.js';
import { LABELS } from './words.js';

const OTHER_MAPPINGS = {
  identity: LABELS.identityMapping,
  districts: 'From a zoning map',
  version: 'A version that the ledger has',
};

export const CORRECTIONS = {
  backfill: {
    title: 'A transform, a mapping, a column or a step was wrong',
    explanation:
      'Backfill: current records, quarantined ones too, are read again from the sources that the ledger holds. If the ledger has live values, update the live table too and import it again.',
    ifNothing: 'No record would change. Check the transforms, the dataset and the field.',
    mappingTypes: { known: 'Each record keeps its mapping', table: 'A corrected table', ...OTHER_MAPPINGS },
    labels: {
      ...LABELS,
      partial: '',
      transform: 'New transform',
      fromTransform: 'Records to correct',
      irrecoverable: 'Reason for lost sources',
    },
  },
  unstamped: {
    title: 'Live values were never stamped',
    explanation:
      'Each imported live value that has no token is looked up in the source that you give, and stamped from it.',
    ifNothing: 'No live value can be stamped. Import the live values first, and check the source and its columns.',
    mappingTypes: { table: 'A table maps each code', ...OTHER_MAPPINGS },
    labels: { ...LABELS, irrecoverable: 'Reason for lost sources' },
  },
  reconcile: {
    title: 'Live rows have a token but no audit row',
    explanation:
      'Reconcile: after a crash in a pipeline, every known source, transform and mapping is tried against each such token. Where one gives it, the value is read again from that source. Fill in only what the ledger lacks.',
    ifNothing: 'No live row can be re-stamped.',
    mappingTypes: { known: 'Try the mappings that the ledger has', table: 'Try this table too' },
    labels: { ...LABELS, transform: 'Further transforms to try' },
  },
} as const;

export type Correction = keyof typeof CORRECTIONS;

const NO_DETAILS = {
  origin: '',
  retrievedAt: '',
  retrievedBy: '',
  irrecoverable: '',
  partial: '',
  dataset: '',
  field: '',
};

export interface CorrectionForm extends Readonly<typeof NO_DETAILS> {
  readonly correction: Correction;
  /** One a line for a reconciliation, and otherwise one. */
  readonly transform: string;
  readonly fromTransform: string;
  /** A backfill has no file, and may name other columns all the same. */
  readonly source: FileChoices;
  readonly isFolder: boolean;
  readonly mapping: MappingForm;
  readonly steps: StepsForm;
  /** In a backfill, whether `steps` take the place of each record's own. */
  readonly replacesSteps: boolean;
}

export function emptyCorrection(correction: Correction): CorrectionForm {
  const mapping = emptyMapping(correction === 'unstamped' ? 'table' : 'known');
  const rest = { transform: '', fromTransform: '', source: {}, steps: NO_STEPS, replacesSteps: false };
  return { correction, mapping, isFolder: correction === 'reconcile', ...rest, ...NO_DETAILS };
}

export const transformsInUse = (status: LedgerStatus | undefined): string[] => [
  ...new Set(status?.tokens.flatMap(({ counts, transformId }) => (counts.total > 0 ? transformId : []))),
];

/** The form as it starts for a group of quarantined rows. */
export function correctionOf(
  { cause, dataset, field }: LedgerStatus['quarantineGroups'][number],
  status: LedgerStatus,
): CorrectionForm {
  const transforms = transformsInUse(status);
  return {
    ...emptyCorrection('backfill'),
    ...{ dataset, field, transform: transforms.length === 1 ? transforms[0] : '' },
    ...(cause === 'step' ? { replacesSteps: true } : { mapping: emptyMapping('table') }),
  };
}

export function lackingInCorrection({
  correction,
  transform,
  source,
  mapping,
  steps,
}: CorrectionForm): string | undefined {
  if (correction === 'unstamped' && (!source.file || source.isLoading)) return 'Choose the source.';
  const lacking = lackingInSource(source, sourceColumns(source), mapping.type !== 'districts');
  if (lacking) return lacking;
  if (correction !== 'reconcile' && !filled(transform))
    return `Enter the ${CORRECTIONS[correction].labels.transform.toLowerCase()}.`;
  return lackingInMapping(mapping) ?? lackingInSteps(steps);
}

function sharedOptions(form: CorrectionForm): Input<'analyst.reconcile'>['options'] {
  const { source, steps } = form;
  // What a backfill is not told stays as it was, so doing away with a step must be said.
  const none = { idSteps: [], rawSteps: [], nulls: [], severalValues: false, keepBlank: false };
  const given = Object.entries(stepOptions(steps)).filter(([, value]) => value !== undefined);
  return {
    ...filledIn(form, ['origin', 'retrievedAt', 'retrievedBy', 'partial', 'dataset', 'field']),
    [form.isFolder ? 'sources' : 'source']: source.file?.handle,
    ...sourceOptions(source, sourceColumns(source)),
    ...(form.replacesSteps && none),
    ...Object.fromEntries(given),
    ...mappingOptions(form.mapping),
  };
}

export function backfillOptions(form: CorrectionForm): Input<'analyst.backfill'>['options'] {
  return {
    ...sharedOptions(form),
    transform: form.transform.trim(),
    fromTransform: form.fromTransform || undefined,
    irrecoverable: filled(form.irrecoverable),
  };
}

export function reconcileOptions(form: CorrectionForm): Input<'analyst.reconcile'>['options'] {
  return { ...sharedOptions(form), transforms: listed(linesOf(form.transform).map((line) => line.trim())) };
}
