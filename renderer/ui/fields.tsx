import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { classes } from './button.js';
import { Icon } from './icon.js';

interface FieldProps {
  readonly label: string;
  /** Keeps the label for screen readers only. */
  readonly hideLabel?: boolean;
  readonly hint?: ReactNode;
  readonly error?: ReactNode;
}

interface ControlProps {
  readonly id: string;
  readonly 'aria-describedby': string | undefined;
  readonly 'aria-invalid': boolean | undefined;
}

function Field({
  label,
  hideLabel,
  hint,
  error,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactElement {
  const id = useId();
  const remark = error || hint;
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'field-label'}>
        {label}
      </label>
      {children({
        id,
        'aria-describedby': remark ? `${id}-remark` : undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {remark && (
        <div id={`${id}-remark`} className={error ? 'field-error' : 'field-hint'}>
          {remark}
        </div>
      )}
    </div>
  );
}

type Native<Tag extends 'input' | 'select'> = Omit<ComponentProps<Tag>, 'value' | 'onChange'>;

interface TextFieldProps extends FieldProps, Native<'input'> {
  readonly value: string;
  readonly onChange: (text: string) => void;
  readonly multiline?: boolean;
  readonly rows?: number;
  readonly mono?: boolean;
}

export function TextField({
  label,
  hideLabel,
  hint,
  error,
  onChange,
  multiline,
  mono,
  className,
  ...rest
}: TextFieldProps): ReactElement {
  const Control = (multiline ? 'textarea' : 'input') as 'input';
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <Control
          {...control}
          {...rest}
          className={classes('input', mono && 'mono', className)}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

interface SelectFieldProps<Value extends string> extends FieldProps, Native<'select'> {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly options: readonly (Value | { readonly value: Value; readonly label: string })[];
}

export function SelectField<Value extends string>({
  label,
  hideLabel,
  hint,
  error,
  onChange,
  options,
  ...rest
}: SelectFieldProps<Value>): ReactElement {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <select {...control} {...rest} className="input" onChange={(event) => onChange(event.target.value as Value)}>
          {options
            .map((option) => (typeof option === 'string' ? { value: option, label: option } : option))
            .map((option, at) => (
              <option key={at} value={option.value}>
                {visible(option.label)}
              </option>
            ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  onChange,
  ...rest
}: Native<'input'> & { label: ReactNode; onChange: (checked: boolean) => void }): ReactElement {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} onChange={(event) => onChange(event.target.checked)} />
      <span>{label}</span>
    </label>
  );
}

export function SearchBox({
  label,
  onChange,
  className,
  ...rest
}: Native<'input'> & { label: string; value: string; onChange: (text: string) => void }): ReactElement {
  return (
    <div className={classes('search-box', className)}>
      <Icon name="search" />
      <input
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        {...rest}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
