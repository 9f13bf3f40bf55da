// How runs and their data are named, the same on the command line, on screen and in the workpaper.
import { formatInstant, instantMicros } from '../../platform/portable/time.js';
import type { DataRef, Interval, Run, RunLabel } from '../manifests/run.js';

export const RUN_LABELS: Readonly<Record<RunLabel, string>> = {
  run: 'Run',
  'identical-replay': 'Identical replay',
  'failed-retry': 'Failed retry',
  correction: 'Correction',
  'forward-repair': 'Forward repair',
};

/** Cuts any SHA-256 in the text to its first twelve digits. */
export function shortDigests(text: string): string {
  return text.replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, '$1');
}

/** `orders@v3`, or just the name of a snapshot or of something unversioned. */
export function refText({ name, version }: DataRef): string {
  return version === null || version === name ? name : `${name}@${version}`;
}

export function intervalText([start, end]: Interval): string {
  const words = (bound: string): string => (Number.isNaN(instantMicros(bound)) ? bound : formatInstant(bound));
  return start === end ? words(start) : `${words(start)} to ${words(end)}`;
}

/** `billing (19214e2ed09f)`. */
export function runTitle({ job, id }: Pick<Run, 'job' | 'id'>): string {
  return job === id ? shortDigests(id) : `${shortDigests(job)} (${shortDigests(id)})`;
}
