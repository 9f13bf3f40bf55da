import type { ReactElement } from 'react';
import { TextField } from '../ui/index.js';
import { LABELS } from './words.js';

interface Props<Key> {
  readonly text: (key: Key) => { value: string; onChange: (value: string) => void };
  /** What an origin that is not given is taken to be. */
  readonly usual?: string;
}

export function OriginFields({ text, usual }: Props<'origin' | 'retrievedAt' | 'retrievedBy'>): ReactElement {
  return (
    <div className="analyst-fields">
      <TextField
        label={LABELS.origin}
        placeholder={usual}
        hint="A web address, an office or a request number. Without one the auditor sees a warning."
        {...text('origin')}
      />
      <TextField
        type="date"
        label={LABELS.retrievedAt}
        hint="When you got it. By default, now."
        {...text('retrievedAt')}
      />
      <TextField label={LABELS.retrievedBy} hint="By default, your login name." {...text('retrievedBy')} />
    </div>
  );
}
