// Where the analyst corrects Tieout's guess at how a file is read.
import { useEffect, useState, type ReactElement } from 'react';
import type { FileRole } from '../../../core/author/portable/options.js';
import { visible } from '../../../core/platform/portable/text.js';
import { describeReader } from '../../../core/sources/portable/reader-words.js';
import { Checkbox, SelectField, Text, TextField } from '../../ui/index.js';
import type { FormState } from '../use-form.js';
import { HOW_READ, LABELS } from '../words.js';
import { ColumnField } from './column-fields.js';
import { tableIn, takes, type FileChoices, type Reading } from './file-choices.js';

const ENCODINGS = {
  'utf-8': 'Unicode',
  'utf-16le': 'Unicode',
  'utf-16be': 'Unicode',
  'windows-1252': 'Western European',
  'iso-8859-15': 'Western European',
  macintosh: 'Western European',
  'windows-1250': 'Central European',
  'iso-8859-2': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1251': 'Cyrillic',
  'koi8-r': 'Cyrillic',
  ibm866: 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  shift_jis: 'Japanese',
  'euc-jp': 'Japanese',
  'euc-kr': 'Korean',
};

const FORMATS = [
  { value: 'delimited', label: 'Text with separators, such as CSV' },
  { value: 'fixed-width', label: 'Text in columns of fixed width' },
  { value: 'xlsx', label: 'Excel workbook' },
  { value: 'json', label: 'JSON or GeoJSON' },
  { value: 'dbase', label: 'dBASE' },
  { value: 'sqlite', label: 'SQLite or GeoPackage' },
  { value: 'parquet', label: 'Parquet' },
];

const CHOICES: Readonly<Record<string, readonly (keyof Reading)[]>> = {
  delimited: ['encoding', 'separator', 'headerRow', 'noQuotes', 'escapes'],
  'fixed-width': ['encoding', 'headerRow', 'layout'],
  xlsx: ['headerRow', 'moreSheets'],
  json: ['encoding'],
  dbase: ['encoding'],
  shapefile: ['encoding'],
};

const GUESSED = { value: '', label: 'As Tieout guesses' };

export function EncodingField(props: { value?: string; onChange: (label?: string) => void }): ReactElement {
  const options = Object.entries(ENCODINGS).map(([value, script]) => ({ value, label: `${script} (${value})` }));
  return (
    <SelectField
      label={LABELS.encoding}
      hint="If accented letters look wrong."
      options={[GUESSED, ...options]}
      value={props.value ?? ''}
      onChange={(label) => props.onChange(label || undefined)}
    />
  );
}

export function ReadingFields({ form, change, role }: FormState<FileChoices> & { role: FileRole }): ReactElement {
  const table = tableIn(form);
  const { reading = {} } = form;
  const [isOpen, setOpen] = useState(false);
  const isUnreadable = form.preview?.type === 'unreadable';
  useEffect(() => (isUnreadable ? setOpen(true) : undefined), [isUnreadable]);
  const set = (part: Reading): void => change({ reading: { ...reading, ...part } });
  const format = reading.format ?? table?.reader.format ?? 'delimited';
  const has = (name: keyof Reading): boolean =>
    takes(role, name) && (reading[name] !== undefined || (CHOICES[format] ?? []).includes(name));
  const { moreSheets = [] } = reading;
  const toggleSheet = (name: string, isRead: boolean): void => {
    const next = table!.sheets.filter((each) => (each === name ? isRead : moreSheets.includes(each)));
    set({ moreSheets: next.length > 0 ? next : undefined });
  };

  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {table && (
          <span className="muted">
            Read as <Text>{describeReader(table.reader)}</Text>.{' '}
          </span>
        )}
        {HOW_READ}
      </summary>
      <div className="analyst-fields">
        {takes(role, 'format') && (
          <SelectField
            label={LABELS.format}
            options={[GUESSED, ...FORMATS]}
            value={reading.format ?? ''}
            onChange={(next) => set({ format: next || undefined, layout: next === 'fixed-width' ? 'auto' : undefined })}
          />
        )}
        {has('encoding') && <EncodingField value={reading.encoding} onChange={(encoding) => set({ encoding })} />}
        {has('separator') && (
          <ColumnField
            label={LABELS.separator}
            hint="One character, or the word “tab”."
            none={GUESSED.label}
            names={{ suggested: [',', ';', 'tab', '|'] }}
            value={reading.separator ?? ''}
            onChange={(separator) => set({ separator: separator || undefined })}
          />
        )}
        {has('headerRow') && (
          <TextField
            type="number"
            min={0}
            label={LABELS.headerRow}
            hint="The line that names the columns; 0 if none does."
            placeholder={GUESSED.label}
            value={String(reading.headerRow ?? '')}
            onChange={(row) => set({ headerRow: row === '' ? undefined : Number(row) })}
          />
        )}
        {has('layout') && (
          <div className="analyst-span">
            <TextField
              mono
              label={LABELS.layout}
              hint="Each column’s name, with its first and last position: APN:1-9,ZONE:11-20."
              placeholder="Taken from the header"
              value={reading.layout === 'auto' ? '' : (reading.layout ?? '')}
              onChange={(layout) => set({ layout: layout || 'auto' })}
            />
          </div>
        )}
        <div className="analyst-span analyst-choices">
          {(['noQuotes', 'escapes'] as const).filter(has).map((name) => (
            <Checkbox
              key={name}
              label={LABELS[name]}
              checked={reading[name] ?? false}
              onChange={(isSet) => set({ [name]: isSet || undefined })}
            />
          ))}
          {has('moreSheets') &&
            table?.sheets
              .filter((name) => name !== table.sheet)
              .map((name) => (
                <Checkbox
                  key={name}
                  label={`The rows go on in “${visible(name)}”`}
                  checked={moreSheets.includes(name)}
                  onChange={(isRead) => toggleSheet(name, isRead)}
                />
              ))}
        </div>
      </div>
    </details>
  );
}
