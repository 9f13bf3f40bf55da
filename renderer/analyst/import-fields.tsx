import type { ReactElement } from 'react';
import type { ImportOption } from '../../core/author/import/importer.js';
import type { Input } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { Checkbox, FileField, TextField } from '../ui/index.js';
import { linesOf } from './ledger.js';

/** What was entered for one option; which part is used depends on its type. */
export interface Entry {
  readonly text?: string;
  readonly files?: readonly PickedFile[];
  readonly flag?: boolean;
}

export function importValues(
  options: readonly ImportOption[],
  entries: Readonly<Record<string, Entry>>,
): Input<'analyst.import'>['values'] {
  const each = <Value,>(read: (entry: Entry, option: ImportOption) => Value): Record<string, Value> =>
    Object.fromEntries(options.map((option) => [option.name, read(entries[option.name] ?? {}, option)]));
  return {
    texts: each(({ text = '' }, { repeatable }) => (repeatable ? linesOf(text) : [text.trim()])),
    files: each(({ files = [] }) => files.map(({ handle }) => handle)),
    flags: each(({ flag = false }) => flag),
  };
}

interface Props {
  readonly option: ImportOption;
  readonly hint: string;
  readonly entry: Entry;
  readonly onChange: (entry: Entry) => void;
}

function FileList({ option: { label, type, repeatable }, hint, entry: { files = [] }, onChange }: Props): ReactElement {
  const slots = repeatable || files.length === 0 ? [...files, undefined] : files;
  return (
    <div className="stack tight">
      {slots.map((slot, at) => (
        <FileField
          key={at}
          label={at === 0 ? label : `${label} ${at + 1}`}
          kind={type === 'folder' ? 'folder' : 'file'}
          hint={at === slots.length - 1 && hint}
          value={slot}
          onChange={(file) => onChange({ files: file ? files.toSpliced(at, 1, file) : files.toSpliced(at, 1) })}
        />
      ))}
    </div>
  );
}

export function ImportField(props: Props): ReactElement {
  const { option, hint, entry, onChange } = props;
  switch (option.type) {
    case 'flag':
      return (
        <div className="field">
          <Checkbox label={option.label} checked={entry.flag ?? false} onChange={(flag) => onChange({ flag })} />
          <div className="field-hint">{hint}</div>
        </div>
      );
    case 'text':
      return (
        <TextField
          label={option.label}
          hint={option.repeatable ? `${hint} One a line.` : hint}
          multiline={option.repeatable}
          rows={option.repeatable ? 2 : undefined}
          value={entry.text ?? ''}
          onChange={(text) => onChange({ text })}
        />
      );
    case 'file':
    case 'folder':
      return <FileList {...props} />;
  }
}
