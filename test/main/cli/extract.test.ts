import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { ID, ordinance } from '../../core/sources/passages/drafting.js';
import { docx, pdf } from '../../core/sources/passages/formats.js';
import { workspace } from '../../support/workspace.js';

const ORDINANCE = ordinance([
  `Parcels ${ID} and 010 are hereby rezoned from R-1 to C-2.`,
  'A portion of parcel 048-217-020 is hereby rezoned from R-1 to C-1.',
]);
const STAMP = ['--transform', 'extract@1.0.0/rezonings', '--identity-mapping'];

describe('records from prose', () => {
  const ws = workspace();
  const source = ws.write('ordinance.docx', docx(ORDINANCE));
  let ledgers = 0;
  function stamped(records, ...flags) {
    const ledger = `ledger-${++ledgers}`;
    expect(ws.tieout('stamp', ledger, ws.write(`${ledger}.csv`, records), ...STAMP, ...flags).status).toBe(0);
    const listed = ws.tieout('records', ledger, '--json').json();
    return { ledger, listed, outcomes: listed.map(({ id, status, match }) => [id, status, match]) };
  }

  it('are extracted as a table that stamps, and verifies as extraction said it would', () => {
    const { stdout, stderr } = ws.tieout('extract', source);
    expect(stderr).toContain('Found 3; 2 would verify with --read rezoning.');
    const rows = parse(stdout, { columns: true, bom: true });
    expect(rows[0]).toMatchObject({ parcel_id: ID, raw_value: 'C-2', previous_value: 'R-1', status: 'verified' });
    const { listed } = stamped(stdout, '--source', source, '--read', 'rezoning');
    expect(listed.map(({ id, status, quote }) => [id, status, quote])).toEqual(
      rows.map((row) => [row.parcel_id, row.status, row.quote]),
    );
  });

  it('need review unless the analyst chooses the rezoning reading', () => {
    const records = `parcel_id,raw_value\n${ID},C-2\n048-217-010,R-1\n048-217-099,C-2\n`;
    expect(stamped(records, '--source', source).outcomes).toEqual([
      [ID, 'needs-review', 'agrees'],
      ['048-217-010', 'needs-review', 'differs'],
      ['048-217-099', 'needs-review', 'not-found'],
    ]);
    expect(stamped(records, '--source', source, '--read', 'rezoning').outcomes.map(([, status]) => status)).toEqual([
      'verified',
      'failed',
      'needs-review',
    ]);
  });

  it('omit a parcel that is rezoned and not stamped, and none that is only partly rezoned', () => {
    const { ledger } = stamped(`parcel_id,raw_value\n${ID},C-2\n`, '--source', source, '--read', 'rezoning');
    expect(ws.tieout('status', ledger, '--json').json().omitted).toBe(1);
  });

  it('follow the recipe’s steps and pages', () => {
    const later = ordinance('Parcel 048-300-001 is hereby rezoned from R-1 to C-1.', { number: '2026-15' });
    const gazette = ws.write('gazette.txt', `${ORDINANCE}\f${later}`);
    const records = 'parcel_id,raw_value\n048217009,C-2\n048217010,C-2\n048300001,C-1\n';
    const flags = ['--source', gazette, '--read', 'rezoning', '--source-pages', '1', '--id-step', 'remove:-'];
    expect(stamped(records, ...flags).outcomes).toEqual([
      ['048217009', 'verified', 'agrees'],
      ['048217010', 'verified', 'agrees'],
      ['048300001', 'needs-review', 'mentioned'],
    ]);
  });

  it('are taken from a PDF’s table by its columns, which a refusal names', async () => {
    const table = ws.write(
      'table.pdf',
      await pdf(`Parcel | Owner | Zone\n${ID} | Oak LLC | C-2\n048-217-010 | Elm LLC | C-1`),
    );
    const refused = ws.tieout('extract', table, '--read', 'table');
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringMatching(/Parcel.*Owner.*Zone/)]);
    expect(
      ws.tieout('extract', table, '--source-id-column', 'Parcel', '--source-raw-column', 'Zone', '--json').json(),
    ).toEqual([
      { id: ID, value: 'C-2', status: 'verified', reason: null, page: 1 },
      { id: '048-217-010', value: 'C-1', status: 'verified', reason: null, page: 1 },
    ]);
  });

  it.each([
    ['notice.txt', 'Nothing is rezoned.', 3, 'No parcel is tied to a new zone'],
    ['notice.rtf', '{\\rtf1 Nothing}', 2, 'Save it as PDF, docx, HTML or plain text'],
  ])('say why %s gives none', (name, content, status, words) => {
    expect(ws.tieout('extract', ws.write(name, content))).toMatchObject({
      status,
      stderr: expect.stringContaining(words),
    });
  });
});
