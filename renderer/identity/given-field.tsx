// Long hashes are compared badly by eye, so what came by another channel can be pasted and compared here.
import './identity.css';
import type { ReactElement } from 'react';
import { Icon, TextField } from '../ui/index.js';

function bare(text: string): string {
  const joined = text.replace(/\s/g, '').replace(/^sha256:/i, '');
  // A fingerprint is base64, in which case matters; in a hex digest it does not.
  return /^[0-9a-f]{64}$/i.test(joined) ? joined.toLowerCase() : joined;
}

export const isSame = (given: string, actual: string): boolean => bare(given) === bare(actual);

export const contradicts = (given: string, actual: string): boolean => bare(given) !== '' && !isSame(given, actual);

interface GivenFieldProps {
  /** "fingerprint". */
  readonly noun: string;
  readonly actual: string;
  readonly value: string;
  readonly onChange: (text: string) => void;
  /** What it means if the two differ. */
  readonly mismatch: string;
}

export function GivenField({ noun, actual, value, onChange, mismatch }: GivenFieldProps): ReactElement {
  return (
    <div className="stack tight">
      <TextField
        label={`The ${noun} you were given`}
        mono
        placeholder="Paste or type it here"
        value={value}
        onChange={onChange}
        error={contradicts(value, actual) && mismatch}
      />
      {isSame(value, actual) ? (
        <div className="row small toned tone-good" role="status">
          <Icon name="check" /> The {noun}s are the same.
        </div>
      ) : (
        <div className="small">
          <span className="muted">What this file carries: </span>
          <code className="given-actual">{actual}</code>
        </div>
      )}
    </div>
  );
}
