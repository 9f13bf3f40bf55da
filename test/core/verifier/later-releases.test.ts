// What a later release sealed is neither a pass nor a forgery.
import { beforeAll, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { VERSION } from '../../../core/platform/version.js';
import { verify } from '../../../core/verifier/verify.js';
import { forge } from '../../support/forgery.js';
import { history, todoOf } from '../../support/histories.js';

const made = history();
let bundle;
beforeAll(async () => {
  await made.stamp('parcel_id,raw_value\nA,TR\nB,SR\n', { asOf: '2026-06-01' });
  bundle = await made.seal();
});

const reportOn = (edit, original = bundle) => verify(forge(made.ws, original, edit), { signers: made.signers });
const recipeWith = (change) => (log) => log.rewrite('recipe/1', '', (recipe) => ({ ...recipe, ...change(recipe) }));
const readerWith = (change) => recipeWith(({ reader }) => ({ reader: { ...reader, ...change } }));
const renamed =
  (kind, later, holding = '') =>
  (log) =>
    log.db.prepare('UPDATE entries SET kind = ? WHERE seq = ?').run(later, log.seqOf(kind, holding));

it('passes what it knows, and names its own version', async () => {
  expect(await reportOn(() => {})).toMatchObject({ verdict: 'pass', verifier_version: VERSION });
  expect(made.ws.tieout('verify', bundle).stdout).toContain(`Tieout ${VERSION}`);
});

it.each(
  Object.entries({
    'kind of recipe': renamed('recipe/1', 'recipe/2'),
    'kind of batch': renamed('batch/1', 'batch/2'),
    reading: recipeWith(() => ({ read: 'ledger-lines' })),
    step: recipeWith(() => ({ raw_steps: ['titlecase'] })),
    format: readerWith({ format: 'avro' }),
    'version of a reader': readerWith({ version: 99 }),
    'choice of a reader': readerWith({ comment_mark: '#' }),
    'setting of a reader': readerWith({ settings: { comment_mark: '#' } }),
    encoding: readerWith({ encoding: 'ebcdic-037' }),
  }),
)('says incomplete of a later %s, and verifies nothing by it', async (_, edit) => {
  const report = await reportOn(edit);
  expect(report).toMatchObject({ verdict: 'incomplete', errors: 0, records: { verified: 0, failed: 0 } });
  expect(todoOf(report)).toContain('unknown-entries');
});

it('neither verifies nor fails a record that a later kind of batch may have changed', async () => {
  const { tokens } = await made.stamp('parcel_id,raw_value\nA,C2\nC,C2\n', { asOf: '2026-07-01' });
  const live = `parcel_id,zoning_code,lineage_id\nA,C2,${tokens[0]}\nC,C2,${tokens[0]}\n`;
  await importFile(made.ledger, 'live-values', made.ws.write('live.csv', live), {});
  expect(await reportOn(renamed('batch/1', 'batch/2', tokens[0]), await made.seal())).toMatchObject({
    verdict: 'incomplete',
    records: { verified: 1, 'needs-review': 2, failed: 0 },
  });
});
