import { readFileSync, writeFileSync } from 'node:fs';
import { at, measure, report, shared, tieout } from './harness.mjs';

const ISSUES = ['2002-06-05', '2003-12-24'];

export function prose() {
  const issues = ISSUES.map((date) => readFileSync(shared(`data/rezoning/cleveland-city-record-${date}.txt`)));
  writeFileSync(at('gazette.txt'), Buffer.concat(issues));
  const [ours] = measure([() => tieout('extract', 'gazette.txt')]);
  report('`extract`, a gazette of 1.1 MB', ours, { seconds: 2 });
}
