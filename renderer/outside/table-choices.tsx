import type { ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import type { PickedFile } from '../bridge/files.js';
import { useRequest } from '../bridge/use-request.js';
import { SelectField } from '../ui/index.js';

/** '' leaves the choice to Tieout. */
export const NO_CHOICES = { sheet: '', id: '', matching: '', raw: '', target: '' };
export type Choices = typeof NO_CHOICES;

const MATCHING = [
  { value: '', label: 'Exactly' },
  { value: 'loose', label: 'Ignoring case, punctuation, leading zeros' },
];

interface TableChoicesProps {
  readonly file: PickedFile;
  readonly of: 'population' | 'mapping';
  readonly value: Choices;
  readonly onChange: (choices: Choices) => void;
}

export function TableChoices({ file, of, value, onChange }: TableChoicesProps): ReactElement {
  const { data } = useRequest(
    'outside.columns',
    { file: file.handle, sheet: value.sheet || undefined },
    { live: false },
  );
  const named = (names: readonly string[] = []): typeof MATCHING => [
    { value: '', label: 'Automatic' },
    ...names.filter(Boolean).map((name) => ({ value: name, label: visible(name) })),
  ];
  const field = (key: keyof Choices, label: string, options = named(data?.columns)): ReactElement => (
    <SelectField
      label={label}
      value={value[key]}
      options={options}
      onChange={(chosen) => onChange({ ...value, [key]: chosen })}
    />
  );
  return (
    <div className="outside-choices">
      {data && data.sheets.length > 1 && field('sheet', 'Sheet', named(data.sheets))}
      {of === 'mapping' ? field('raw', 'Column of codes') : field('id', 'Column of ids')}
      {of === 'mapping' ? field('target', 'Column of what they map to') : field('matching', 'Match the ids', MATCHING)}
    </div>
  );
}
