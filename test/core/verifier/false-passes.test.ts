import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { verify } from '../../../core/verifier/verify.js';
import { FALSE_PASSES } from '../../support/false-passes.mjs';
import { history, todoOf } from '../../support/histories.js';
import { codesOf } from '../../support/reviewing.js';
import { projectRoot } from '../../support/workspace.js';

const stored = (name) => join(projectRoot, 'test/fixtures/release-1/false-passes', name);

describe.each(Object.entries(FALSE_PASSES))('%s', (name, { code, make }) => {
  const reports = {
    async 'a new bundle'(isHonest) {
      const made = history();
      await make(made.stamp, isHonest);
      return made.report();
    },
    'a bundle of release 1': (isHonest) =>
      verify(stored(`${name}${isHonest ? '-twin' : ''}.zip`), { signers: stored('allowed_signers') }),
  };

  it.each(Object.entries(reports))('holds back %s, and passes its twin', async (_, reportOn) => {
    const report = await reportOn(false);
    expect([report.verdict, codesOf(report)]).toEqual(['incomplete', expect.arrayContaining([code])]);
    expect(await reportOn(true)).toMatchObject({ verdict: 'pass' });
  });
});

describe('the pages of one download', () => {
  const rows = (ids) => [...ids].map((id) => ({ parcel_id: id, raw_value: 'TR' }));
  const esri = (ids, exceededTransferLimit) =>
    JSON.stringify({ exceededTransferLimit, features: rows(ids).map((attributes) => ({ attributes })) });
  const ckan = (ids, offset) => JSON.stringify({ result: { records: rows(ids), total: 5, offset, limit: 2 } });
  const odata = (ids, next) => JSON.stringify({ value: rows(ids), '@odata.nextLink': next });
  const DOWNLOADS = {
    ArcGIS: [esri('AB', true), esri('CD', true), esri('E')],
    CKAN: [ckan('AB', 0), ckan('CD', 2), ckan('E', 4)],
    OData: [odata('AB', 'parcels?$skip=2'), odata('CD', 'parcels?$skip=4'), odata('E')],
  };
  const stamped = async (pages) => {
    const made = history();
    for (const page of pages) await made.stamp(page);
    return made;
  };

  it.each(Object.entries(DOWNLOADS))('pass together from %s, and not without the last', async (_, pages) => {
    expect(await (await stamped(pages)).report()).toMatchObject({
      verdict: 'pass',
      records: { verified: 5 },
      findings: [],
    });
    const cut = await stamped(pages.slice(0, 2));
    expect(todoOf(await cut.report())).toEqual(['cut-short']);
    expect(await cut.accepted()).toMatchObject({ verdict: 'pass' });
  });

  it('do not pass without a middle page, where the replies say where they begin', async () => {
    expect(todoOf(await (await stamped(DOWNLOADS.CKAN.toSpliced(1, 1))).report())).toEqual(['cut-short']);
  });

  it('pass from one stamp of a folder, in any order', async () => {
    const made = history();
    const [first, second, third] = DOWNLOADS.ArcGIS;
    const records = 'parcel_id,raw_value,source\nE,TR,3.json\nA,TR,1.json\nB,TR,1.json\nC,TR,2.json\nD,TR,2.json\n';
    await made.stamp(records, { sources: { '1.json': first, '2.json': second, '3.json': third } });
    expect(await made.report()).toMatchObject({ verdict: 'pass' });
  });

  it("are not completed by last month's last page", async () => {
    const made = history();
    await made.stamp(esri('E'), { asOf: '2026-06-01' });
    await made.stamp(esri('AB', true), { asOf: '2026-07-01' });
    expect(todoOf(await made.report())).toEqual(['cut-short']);
  });

  it('are forgotten once a whole download has replaced them', async () => {
    const made = await stamped([esri('AB', true), esri('ABCDE')]);
    expect(await made.report()).toMatchObject({ verdict: 'pass' });
  });
});
