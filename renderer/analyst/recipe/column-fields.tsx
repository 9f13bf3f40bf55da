import { useId, type ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';
import { Button, IconButton, SelectField, TextField } from '../../ui/index.js';

/** The names to choose from. With `suggested`, any other name may be typed too. */
export type ColumnNames = { readonly known: readonly string[] } | { readonly suggested: readonly string[] };

interface ColumnProps {
  readonly label: string;
  readonly hint?: string;
  /** What leaving it empty means. */
  readonly none?: string;
  readonly names: ColumnNames;
  readonly value: string;
  readonly onChange: (name: string) => void;
}

export function ColumnField({ names, none, ...field }: ColumnProps): ReactElement {
  const list = useId();
  if ('known' in names)
    return <SelectField {...field} options={[{ value: '', label: none ?? 'Choose a column' }, ...names.known]} />;
  return (
    <div>
      <TextField {...field} list={list} placeholder={none} />
      <datalist id={list}>
        {names.suggested.map((name) => (
          <option key={name} value={name} label={visible(name)} />
        ))}
      </datalist>
    </div>
  );
}

interface IdProps extends Omit<ColumnProps, 'value' | 'onChange'> {
  readonly value: readonly string[];
  readonly onChange: (names: string[]) => void;
}

/** An id may be made of several columns, such as block and lot. */
export function IdColumnsField({ label, hint, value, onChange, ...shared }: IdProps): ReactElement {
  return (
    <div className="stack tight">
      {value.map((name, at) => (
        <div key={at} className="analyst-part">
          <ColumnField
            {...shared}
            label={at === 0 ? label : `${label}, part ${at + 1}`}
            value={name}
            onChange={(chosen) => onChange(value.with(at, chosen))}
          />
          {at > 0 && (
            <IconButton icon="cross" label={`Remove part ${at + 1}`} onClick={() => onChange(value.toSpliced(at, 1))} />
          )}
        </div>
      ))}
      <div className="row wrap">
        <Button small variant="quiet" icon="plus" onClick={() => onChange([...value, ''])}>
          Join another column
        </Button>
        {(value.length > 1 || hint) && (
          <span className="field-hint">{value.length > 1 ? 'The parts are joined with “-”.' : hint}</span>
        )}
      </div>
    </div>
  );
}
