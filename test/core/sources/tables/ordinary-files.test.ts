// Files as people and programs really write them, each taken through stamp and verify.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stamp } from '../../../../core/author/records/stamp.js';
import { withExamination } from '../../../../core/verifier/examination.js';
import { TRANSFORM } from '../../../support/evidence.js';
import { projectRoot, workspace } from '../../../support/workspace.js';

const old = (name) => join(projectRoot, 'test/fixtures/release-1/corpus', name);
const added = (name) => join(projectRoot, 'test/fixtures/readers/files', name);

async function stamped(file, ...stamps) {
  const ledger = workspace().path('ledger');
  const warnings = [];
  for (const options of stamps.length > 0 ? stamps : [{}]) {
    const mapping = options.mapping ? { mappingVersion: 'codes@1' } : { identityMapping: true };
    const usual = { transform: TRANSFORM, origin: 'A test', rawColumn: 'zone', ...mapping };
    warnings.push(...(await stamp(ledger, file, { ...usual, ...options })).warnings);
  }
  return withExamination(ledger, (examination) => {
    const { records } = examination;
    const rows = Array.from(records.select(), (handle) => records.row(handle));
    return {
      records: rows.map(({ id, value, status }) => `${id}=${value}${status === 'verified' ? '' : ` ${status}`}`).sort(),
      findings: [...examination.findings()].map(({ code }) => code),
      said: warnings.join('\n'),
    };
  });
}

const TWO = ['048-217-009=TR', '048-217-010=SR'];
const THREE = [...TWO, '048-217-011=C-2'];
const DOUBTS = /unread|partial|cut/;

it.each([
  [old('tsv-ditto.tsv'), {}, [...THREE, '048-217-012=TR', '048-217-013=OS']],
  [old('csv-ditto.csv'), {}, [...THREE, '048-217-012=TR']],
  [old('padded-format.xlsx'), {}, ['048-217-009.001=OS', '2021.10=TR', '2021.20=SR', '2021.30=C-2']],
  [old('pandas-columns.json'), {}, THREE],
  [old('numeric-codes.csv'), { mapping: old('map-index.csv') }, ['A1=Residential', 'A2=Commercial']],
  [old('map-index.csv'), { idColumns: [''], rawColumn: 'code' }, ['0=1', '1=2', '2=3']],
  [old('continued-sheet.xlsx'), { moreSheets: ['Sheet2'] }, [...THREE, '048-217-012=OS', '048-217-013=OS']],
  [old('quoted-spaces.csv'), {}, TWO],
  [old('windows-1250.csv'), { encoding: 'windows-1250' }, ['1=Łąka', '2=Usługi']],
  [old('trailing-comma.csv'), {}, THREE],
  [old('ckan-search.json'), {}, THREE],
  [old('ckan-dump.json'), {}, THREE],
  [old('seq.geojsons'), {}, THREE],
  [old('tsv-leading-quote.tsv'), {}, TWO],
  [old('esri-joined.json'), {}, TWO],
  [old('control.xlsx'), { idColumns: ['id'] }, ['A1=TR']],
  [added('management-studio.csv'), {}, TWO],
  [added('socrata-rows.json'), {}, TWO],
  [added('column-lists.json'), {}, TWO],
  [added('county.zip'), {}, TWO],
  [added('copy.txt'), { rawColumn: 'note' }, ['048-217-009=one\ttwo\nthree', '048-217-010="A" \\ B']],
])('verifies case %#', async (file, options, records) => {
  expect((await stamped(file, options)).records).toEqual(records);
});

describe('what is named, with its remedy', () => {
  it.each([
    ['bbl-decimal.csv', /--id-step number:0/, { idSteps: ['number:0'] }, '1000010010=R3-2'],
    ['formula-ids.csv', /--id-step 'remove:="'/, { idSteps: ['remove:="'] }, '048217009=TR'],
    ['null-word.csv', /1 id .*--null "NULL"[^]*1 value |1 value [^]*1 id /, { nulls: ['NULL'] }, '048-217-009=TR'],
    ['windows-1250.csv', /--encoding/, { encoding: 'cp1250' }, '1=Łąka'],
    ['continued-sheet.xlsx', /"Sheet2" went unread.*--more-sheets/, { moreSheets: ['Sheet2'] }, '048-217-013=OS'],
  ])('%s', async (name, words, remedy, record) => {
    const [before, after] = [await stamped(old(name)), await stamped(old(name), remedy)];
    expect(before.said).toMatch(words);
    expect(after.said).not.toMatch(words);
    expect(after.records).toContain(record);
  });

  it('a source that is padded', async () => {
    const options = { source: old('padded.csv'), sourceRawColumn: 'zone' };
    expect((await stamped(old('ok.csv'), options)).said).toMatch(/trim/);
    const { records } = await stamped(old('ok.csv'), { ...options, idSteps: ['trim'], rawSteps: ['trim'] });
    expect(records.map((record) => record.endsWith(' failed'))).toEqual([false, true, true]);
  });

  it('ids that became dates', async () => {
    expect((await stamped(old('date-ids.xlsx'))).said).toMatch(/2 ids written as a date/);
  });

  it('a repeated header', async () => {
    const { records, said } = await stamped(old('repeated-header.csv'));
    expect([records, said]).toEqual([[...THREE, '048-217-012=OS'], expect.stringMatching(/repeated on line 5/)]);
  });

  it('formulas that were never calculated', async () => {
    await expect(stamped(old('uncomputed-formulas.xlsx'))).rejects.toMatchObject({ place: 'sheet Sheet1, cell B2' });
  });
});

it.each([
  ['esri-truncated.json', {}],
  ['continued-sheet.xlsx', {}],
])('the auditor is told that %s is not all read', async (name, options) => {
  const [partial, whole] = [await stamped(old(name), options), await stamped(old('ckan-search.json'))];
  expect([partial, whole].map(({ findings }) => findings.some((code) => DOUBTS.test(code)))).toEqual([true, false]);
});

it("amounts are compared as the workbook shows them, and a cell's digits are never rounded", async () => {
  const options = { source: old('amounts.xlsx'), idColumns: ['id'], rawColumn: 'amount', partial: 'Four rows' };
  expect((await stamped(old('amounts.csv'), options)).records).toEqual(['A1=1.50', 'A2=-1.50', 'A3=1.50', 'A4=1.50']);
  const rounded = workspace().write('rounded.csv', readFileSync(old('amounts.csv'), 'utf8').replace('1.50', '2'));
  expect((await stamped(rounded, options)).records[0]).toBe('A1=2 failed');
});

it("one workbook's later sheet outranks its earlier", async () => {
  const months = [
    { sheet: 'June', asOf: '2026-06-30' },
    { sheet: 'July', asOf: '2026-07-31' },
  ];
  expect((await stamped(old('monthly-sheets.xlsx'), ...months)).records).toEqual(['A=C2']);
});
