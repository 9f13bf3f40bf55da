// What the screens that save papers share: the paper's heading, and choosing where it goes.
import { useState, useSyncExternalStore, type ReactElement } from 'react';
import { useEngagement } from '../app/engagement.js';
import type { CallOptions } from '../bridge/call.js';
import { chooseSaveTarget, revealFile, type PickedFile } from '../bridge/files.js';
import { useAction, type Action } from '../bridge/use-action.js';
import { ActionStatus, Button, Notice, SelectField, Text, TextField } from '../ui/index.js';

const FORMAT_NAMES = {
  pdf: 'PDF',
  xlsx: 'Excel workbook',
  csv: 'CSV',
  zip: 'Zip archive',
  'tieout-exceptions': 'Tieout exception register',
} as const;
const PAPERS = [
  { value: 'letter', label: 'US Letter' },
  { value: 'a4', label: 'A4' },
] as const;

interface Heading {
  readonly reference: string;
  readonly paper: 'letter' | 'a4';
}

const USUAL: Heading = { reference: '', paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? 'letter' : 'a4' };
/** By bundle, for as long as the window is open. */
const headings = new Map<string, Heading>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function useHeading(): [Heading, (change: Partial<Heading>) => void] {
  const { path } = useEngagement();
  const heading = useSyncExternalStore(subscribe, () => headings.get(path) ?? USUAL);
  const change = (changed: Partial<Heading>): void => {
    headings.set(path, { ...heading, ...changed });
    listeners.forEach((listener) => listener());
  };
  return [heading, change];
}

export function HeadingFields(): ReactElement {
  const [{ reference, paper }, change] = useHeading();
  return (
    <div className="workpaper-heading">
      <TextField
        label="Reference (optional)"
        hint="Your own name for the engagement or the paper. It is printed at the top."
        value={reference}
        onChange={(text) => change({ reference: text.slice(0, 500) })}
      />
      <SelectField label="Page size" value={paper} options={PAPERS} onChange={(size) => change({ paper: size })} />
    </div>
  );
}

type Write = (input: Heading & { readonly target: string }, options: CallOptions) => Promise<unknown>;

export interface Saving {
  readonly action: Action;
  readonly saved: PickedFile | undefined;
  /** Asks where to save, then calls `write`. */
  readonly save: (stem: string, format: keyof typeof FORMAT_NAMES, write: Write) => Promise<void>;
}

export const stemOf = (bundleName: string): string => bundleName.replace(/\.(zip|tieout-proof)$/i, '');

export function useSaving(): Saving {
  const [heading] = useHeading();
  const action = useAction();
  const [saved, setSaved] = useState<PickedFile>();
  const save: Saving['save'] = async (stem, format, write) => {
    const defaultName = `${stem.replace(/[^\p{L}\p{N}-]+/gu, '-').slice(-100)}.${format}`;
    const filters = [{ name: FORMAT_NAMES[format], extensions: [format] }];
    const target = await chooseSaveTarget({ title: 'Save', defaultName, filters });
    if (!target) return;
    setSaved(undefined);
    await action.attempt(async (options) => {
      await write({ ...heading, target: target.handle }, options);
      setSaved(target);
    });
  };
  return { action, saved, save };
}

export function SavingStatus({ saving: { action, saved } }: { saving: Saving }): ReactElement {
  return (
    <div role="status" className="workpaper-status">
      <ActionStatus action={action} />
      {saved && (
        <Notice tone="good">
          <div className="spread workpaper-saved">
            <span className="ellipsis">
              Saved <Text>{saved.name}</Text>
            </span>
            <Button small icon="folder" onClick={() => void revealFile(saved.handle)}>
              Show in folder
            </Button>
          </div>
        </Notice>
      )}
    </div>
  );
}
