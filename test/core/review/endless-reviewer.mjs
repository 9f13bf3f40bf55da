// Raises exceptions until it has made COUNT or is killed, and prints each note once it is acknowledged.
import { writeSync } from 'node:fs';
import { Review } from '../../../dist/core/audit/review/review.js';
import { readSigner } from '../../../dist/core/format/signing/key-files.js';
import { examine } from '../../../dist/core/verifier/examination.js';

const [bundle, path, key, count] = process.argv.slice(2);
const examination = await examine(bundle);
const review = Review.open(examination, path, readSigner(key));
const subjects = [{ type: 'entry', seq: examination.records.row(0).seq }];
for (let made = 0; made < Number(count); made++) {
  const note = `${process.pid}-${made}`;
  review.conclude({ verdict: 'exception', subjects, note });
  writeSync(1, `${note}\n`);
}
await examination.close();
