import { useState, type ReactElement, type ReactNode } from 'react';
import { call } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { useRequest } from '../bridge/use-request.js';
import { Card, Checkbox, FileField, Loaded, Page } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import { ImportField, importValues, type Entry } from './import-fields.js';
import type { Announce, Ledger } from './ledger.js';
import { Rehearsal } from './rehearsal/rehearsal.js';
import { asSentence } from './words.js';

const FEW_OPTIONS = 8;

interface ImportForm {
  readonly kind?: string;
  readonly file?: PickedFile;
  readonly isFolder?: boolean;
  readonly entries: Readonly<Record<string, Entry>>;
}

/** Made from the importers' own descriptions, so a new kind of evidence needs nothing here. */
export function ImportTab({ ledger, onChanged }: { ledger: Ledger; onChanged: Announce }): ReactElement {
  const request = useRequest('analyst.importers', {}, { live: false });
  const [form, setForm] = useState<ImportForm>({ entries: {} });
  const { file, isFolder = false, entries } = form;

  return (
    <Loaded request={request}>
      {(importers) => {
        const {
          name: kind,
          help,
          acceptsFolder,
          options,
        } = importers.find(({ name }) => name === form.kind) ?? importers[0];
        const labels = Object.fromEntries(options.map(({ name, label }) => [name, label]));
        const upFront =
          options.length <= FEW_OPTIONS
            ? options
            : options.filter(({ name, type }) => type === 'file' || type === 'folder' || name === 'origin');
        const fields = (some: typeof options): ReactNode =>
          some.length > 0 && (
            <div className="analyst-fields two">
              {some.map((option) => (
                <ImportField
                  key={`${kind}/${option.name}`}
                  option={option}
                  hint={asSentence(option.hint ?? option.help)}
                  entry={entries[option.name] ?? {}}
                  onChange={(entry) =>
                    setForm((old) => ({ ...old, entries: { ...old.entries, [option.name]: entry } }))
                  }
                />
              ))}
            </div>
          );
        return (
          <>
            <Page
              className="analyst-narrow"
              title="Import from a pipeline"
              lead="Stores what a pipeline already wrote, exactly as claimed. Nothing is repaired; the check tests it afterwards."
            >
              <Card title="1. What it wrote">
                <ChoiceField
                  label="Kind of export"
                  options={Object.fromEntries(importers.map(({ name, title }) => [name, title]))}
                  value={kind}
                  onChange={(kind) => setForm({ kind, file: file?.isFolder ? undefined : file, entries: {} })}
                />
                <p className="muted">{asSentence(help)}</p>
                {acceptsFolder && (
                  <Checkbox
                    label="It is a folder of files"
                    checked={isFolder}
                    onChange={(isFolder) => setForm({ ...form, isFolder, file: undefined })}
                  />
                )}
                <FileField
                  label={isFolder ? 'Exported folder' : 'Exported file'}
                  kind={isFolder ? 'folder' : 'file'}
                  value={file}
                  onChange={(file) => setForm((old) => ({ ...old, file }))}
                />
              </Card>
              {options.length > 0 && (
                <Card title="2. What goes with it">
                  {fields(upFront)}
                  {options.length > upFront.length && (
                    <details key={kind}>
                      <summary>More options, needed only if the defaults do not fit</summary>
                      {fields(options.filter((option) => !upFront.includes(option)))}
                    </details>
                  )}
                </Card>
              )}
            </Page>
            <Rehearsal
              key={kind}
              verb="Import"
              labels={labels}
              lacking={file ? undefined : 'Choose the exported file.'}
              ingest={({ dryRun }, callOptions) =>
                call(
                  'analyst.import',
                  { ledger: ledger.id, kind, file: file!.handle, values: importValues(options, entries), dryRun },
                  callOptions,
                )
              }
              onDone={(news) => {
                setForm({ kind, entries: {} });
                onChanged(news);
              }}
            />
          </>
        );
      }}
    </Loaded>
  );
}
