// What a pipeline did to the source's cells, and what a record's value may be, as data.
import { linesOf } from '../ledger.js';
import type { Options } from './file-choices.js';
import { listed } from './mapping-form.js';

export interface StepsForm {
  readonly idSteps: readonly string[];
  readonly rawSteps: readonly string[];
  readonly severalValues: boolean;
  readonly keepBlank: boolean;
  /** One a line. */
  readonly nulls: string;
}

export const NO_STEPS: StepsForm = { idSteps: [], rawSteps: [], severalValues: false, keepBlank: false, nulls: '' };

export function lackingInSteps({ idSteps, rawSteps }: StepsForm): string | undefined {
  const isUnfinished = (step: string): boolean => step.indexOf(':') === step.length - 1;
  return [...idSteps, ...rawSteps].some(isUnfinished) ? 'Finish the step, or remove it.' : undefined;
}

export function stepOptions({ idSteps, rawSteps, severalValues, keepBlank, nulls }: StepsForm): Options {
  return {
    idSteps: listed(idSteps),
    rawSteps: listed(rawSteps),
    severalValues: severalValues || undefined,
    keepBlank: keepBlank || undefined,
    nulls: listed(linesOf(nulls)),
  };
}
