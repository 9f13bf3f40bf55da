import type { ReactElement } from 'react';
import { splitStep } from '../../../core/sources/portable/step-words.js';
import { Checkbox, IconButton, SelectField, TextField } from '../../ui/index.js';
import type { FormState } from '../use-form.js';
import { LABELS } from '../words.js';
import type { StepsForm } from './steps-form.js';

interface StepKind {
  readonly label: string;
  /** What follows its name, and an example. */
  readonly asks?: readonly [label: string, example: string];
}

/** By the step as it is written, or by how it begins. */
const KINDS: Readonly<Record<string, StepKind>> = {
  trim: { label: 'Trim spaces' },
  upper: { label: 'Put in capitals' },
  lower: { label: 'Put in small letters' },
  'remove:': { label: 'Remove characters', asks: ['Characters to remove', '-'] },
  'pad:': { label: 'Pad with zeros', asks: ['Width', '9'] },
  'extract:^(\\S+)': { label: 'Keep the first word' },
  'extract:': { label: 'Keep part, by a pattern', asks: ['Pattern, with brackets round what to keep', '^(.*?) - '] },
  'number:': { label: 'Round a number', asks: ['Decimals', '2'] },
  'date:': { label: 'Read a date', asks: ['How it is written', 'MM/dd/yyyy'] },
  'default:': { label: 'Fill a blank', asks: ['Text to fill in', 'UNZONED'] },
};

const kindOf = (step: string): string => (Object.hasOwn(KINDS, step) ? step : `${splitStep(step).name}:`);

/** A few words for a step, as for the head of a column. */
export function stepTitle(step: string): string {
  const { label, asks } = KINDS[kindOf(step)];
  return asks ? `${label}: ${splitStep(step).argument}` : label;
}

interface ListProps {
  readonly label: string;
  readonly steps: readonly string[];
  readonly onChange: (steps: string[]) => void;
}

function StepList({ label, steps, onChange }: ListProps): ReactElement {
  const options = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));
  return (
    <div className="stack tight" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      {steps.map((step, at) => {
        const { label: title, asks } = KINDS[kindOf(step)];
        const { name, argument = '' } = splitStep(step);
        return (
          <div key={at} className="analyst-step-row row">
            <span className="grow">
              {at + 1}. {title}
            </span>
            {asks && (
              <TextField
                mono
                hideLabel
                autoFocus={argument === ''}
                label={asks[0]}
                title={asks[0]}
                placeholder={`such as ${asks[1]}`}
                value={argument}
                onChange={(next) => onChange(steps.with(at, `${name}:${next}`))}
              />
            )}
            <IconButton
              small
              icon="up"
              label={`Move step ${at + 1} up`}
              disabled={at === 0}
              onClick={() => onChange(steps.toSpliced(at - 1, 2, step, steps[at - 1]))}
            />
            <IconButton
              small
              icon="cross"
              label={`Remove step ${at + 1}`}
              onClick={() => onChange(steps.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <SelectField
        hideLabel
        label={`Add to: ${label}`}
        options={[{ value: '', label: 'Add a step…' }, ...options]}
        value=""
        onChange={(step) => onChange([...steps, step])}
      />
    </div>
  );
}

export function StepFields({ form, change, text }: FormState<StepsForm>): ReactElement {
  const tick = (name: 'severalValues' | 'keepBlank', hint: string): ReactElement => (
    <div>
      <Checkbox label={LABELS[name]} checked={form[name]} onChange={(isSet) => change({ [name]: isSet })} />
      <div className="field-hint">{hint}</div>
    </div>
  );
  return (
    <>
      <div className="analyst-fields two">
        <StepList label={LABELS.idStep} steps={form.idSteps} onChange={(idSteps) => change({ idSteps })} />
        <StepList label={LABELS.rawStep} steps={form.rawSteps} onChange={(rawSteps) => change({ rawSteps })} />
      </div>
      <div className="analyst-fields">
        <TextField multiline rows={1} label={LABELS.null} hint="One a line, such as NA." {...text('nulls')} />
        {tick('severalValues', 'As a parcel in two zones has. Its value is then all of its codes.')}
        {tick('keepBlank', 'Otherwise a row with no code is quarantined.')}
      </div>
    </>
  );
}
