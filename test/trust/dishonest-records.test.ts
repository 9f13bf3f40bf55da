// The signer writes a well-formed log that lies about the records, and seals it with the trusted key.
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../core/audit/review/review.js';
import { stamp } from '../../core/author/records/stamp.js';
import { lineageToken } from '../../core/format/hashing/token.js';
import { allowedSignersLine } from '../../core/format/signing/trust-list.js';
import { withExamination } from '../../core/verifier/examination.js';
import { verify } from '../../core/verifier/verify.js';
import { VALUE, exhibit, pdfOf, text } from '../core/sources/pdf/handmade.js';
import { memberOf } from '../support/bags.js';
import { TAXONOMY, TRANSFORM, reseal, sealed, testSigner } from '../support/evidence.js';
import { forge } from '../support/forgery.js';
import { allHold, holdsToRungThree, lacksSecondOpinion, secondOpinion } from '../support/second-opinion.js';
import { workspace } from '../support/workspace.js';

const ID = '048-217-009';
const SOURCE = `parcel_id,raw_value,previous
${ID},Transitional-Res,Commercial
048-217-010,Suburban Ranch,Transitional-Res
007,Commercial,Suburban Ranch
`;
const OTHER_TAXONOMY = TAXONOMY.replace(',TR', ',C-2');
const [EARLY, EARLIER, LATE] = ['2001-01-01', '2000-01-01', '2999-01-01'];
const ws = workspace();
const hasPython = !lacksSecondOpinion();
let bundle, signers;

beforeAll(async () => {
  const options = { transform: TRANSFORM, mapping: ws.write('taxonomy.csv', TAXONOMY), origin: 'A fictional county' };
  await stamp(ws.path('ledger'), ws.write('parcels.csv', SOURCE), options);
  ({ bundle, signers } = await sealed(ws, ws.path('ledger')));
});

async function reportOn(edit, options = {}, original = bundle) {
  const forged = forge(ws, original, edit);
  const report = await verify(forged, { signers, ...options });
  expect(report.seal.status).toBe('trusted');
  if (hasPython)
    expect(allHold(await secondOpinion(forged, signers)), 'the second opinion').toBe(holdsToRungThree(report));
  return report;
}
const codesOf = ({ findings }, id = undefined) =>
  findings.filter((each) => !id || each.id === id).map(({ code }) => code);

/** Appends a batch like the first, with a token that recomputes. */
function addBatch(log, changes) {
  const batch = { ...log.read('batch/1'), ...changes };
  const token = lineageToken(batch.source_address, batch.transform_id, batch.mapping_version);
  return log.append('batch/1', { ...batch, token });
}
const setValue = (log, value, raw) =>
  log.rewrite('value/1', ID, ([batch, id, , , place]) => [batch, id, value, raw, place]);
function nameNoColumns(log) {
  log.rewrite('batch/1', '', (batch) => ({ ...batch, read: null }));
  log.drop('recipe/1', '');
}
const about = (id) => ({ dataset: 'parcels', field: 'zoning_code', id, reason: 'As it happens', recorded_at: LATE });
const quarantine = (log, more) =>
  log.append('quarantine/1', {
    ...about(ID),
    batch: log.seqOf('batch/1'),
    file: 'parcels.csv',
    place: 'line 2',
    ...more,
  });

it('the honest bundle passes, with no finding', async () => {
  expect(await reportOn(() => {})).toMatchObject({ verdict: 'pass', records: { total: 3, verified: 3 }, findings: [] });
});

it.each([
  ['edits the value', (log) => setValue(log, 'C-2', 'Transitional-Res'), 'mapping-mismatch'],
  ['edits the value and the raw value', (log) => setValue(log, 'C-2', 'Commercial'), 'source-mismatch'],
  ['edits the value and leaves out the raw value', (log) => setValue(log, 'C-2', null), 'mapping-mismatch'],
  ['uses letters that only look the same', (log) => setValue(log, '\u0422R', 'Transitional-Res'), 'mapping-mismatch'],
  [
    "points the record at another's row",
    (log) => log.rewrite('value/1', ID, () => log.read('value/1', '"007"').with(1, ID)),
    'source-mismatch',
  ],
  [
    'appends another value under the same token',
    (log) => log.append('value/1', log.read('value/1', ID).with(2, 'C-2').with(3, 'Commercial')),
    'source-mismatch',
  ],
  [
    'edits an input of the token',
    (log) => log.rewrite('batch/1', '', (batch) => ({ ...batch, transform_id: 'other@2.0.0/load' })),
    'token-mismatch',
  ],
  [
    'cites a source that is not enclosed',
    (log) =>
      log.append('value/1', [
        addBatch(log, { source_address: `sha256:${'0'.repeat(64)}`, as_of: LATE }),
        ID,
        'C-2',
        null,
        null,
      ]),
    'source-not-enclosed',
  ],
  ['removes the source', (log) => rmSync(join(log.bundle, memberOf(SOURCE))), 'source-missing'],
  [
    'edits the source under its old name',
    (log) => writeFileSync(join(log.bundle, memberOf(SOURCE)), SOURCE.replace('Transitional-Res', 'Commercial')),
    'source-altered',
  ],
  [
    'gives one mapping version two tables',
    (log) =>
      log.append('mapping/1', {
        ...log.read('mapping/1'),
        address: log.enclose('taxonomy.csv', OTHER_TAXONOMY, { role: 'mapping' }),
      }),
    'mapping-conflict',
  ],
  [
    'reads one mapping table in two ways',
    (log) => log.append('mapping/1', { ...log.read('mapping/1'), target_column: 'raw' }),
    'mapping-conflict',
  ],
  ...[
    ['declares it irrecoverable', (log) => log.append('irrecoverable/1', about(ID))],
    ['quarantines it', (log) => quarantine(log, { as_of: LATE })],
    ['retires it', (log) => log.append('retirement/1', about(ID))],
  ].map(([how, cover]) => [
    `edits the value and then ${how}`,
    (log) => [setValue(log, 'C-2', 'Commercial'), cover(log)],
    'source-mismatch',
  ]),
])('a signer who %s fails, and the record is named', async (_, edit, code) => {
  const report = await reportOn(edit);
  expect(report.verdict).toBe('fail');
  expect(report.findings).toContainEqual(expect.objectContaining({ code, id: ID, severity: 'error' }));
});

it('an invented record fails', async () => {
  const report = await reportOn((log) => log.append('value/1', log.read('value/1', ID).with(1, `${ID} `)));
  expect([report.verdict, codesOf(report, `${ID} `)]).toEqual(['fail', ['id-not-in-source']]);
});

it('a value moved before its batch fails', async () => {
  const report = await reportOn(({ db, seqOf }) => {
    const [batch, value] = [seqOf('batch/1'), seqOf('value/1', ID)];
    for (const [from, to] of [
      [batch, -1],
      [value, batch],
      [-1, value],
    ])
      db.exec(`UPDATE entries SET seq = ${to} WHERE seq = ${from}`);
  });
  expect([report.verdict, codesOf(report)]).toEqual(['fail', expect.arrayContaining(['entry-malformed'])]);
});

it.each([
  ['drops it', () => {}],
  [
    'moves it to another dataset',
    (log) => log.append('value/1', [addBatch(log, { dataset: 'other', partial: 'Only one' }), ID, 'TR', null, null]),
  ],
  ['drops it and retires it', (log) => log.append('retirement/1', about(ID))],
  [
    'drops it and calls its id a null',
    (log) => log.rewrite('batch/1', '', (batch) => ({ ...batch, read: { ...batch.read, nulls: [ID] } })),
  ],
  [
    'takes it from another column, behind a quarantine that is dated earlier',
    (log) => {
      quarantine(log, { as_of: EARLIER });
      const read = { ...log.read('batch/1').read, raw_column: 'previous' };
      log.append('value/1', [addBatch(log, { read, as_of: EARLY }), ID, 'C-2', 'Commercial', 2]);
    },
  ],
])('a record counts as omitted if the signer %s', async (_, cover) => {
  const report = await reportOn((log) => [log.drop('value/1', ID), cover(log)]);
  expect([report.verdict, report.omitted > 0]).toEqual(['incomplete', true]);
});

it.each([
  [
    'is dropped, with the stamp called partial',
    (log) => [log.drop('value/1', ID), log.rewrite('batch/1', '', (batch) => ({ ...batch, partial: 'Some' }))],
    'partial-stamp',
  ],
  ['is retired', (log) => log.append('retirement/1', about(ID)), 'retired'],
  [
    'is given a date in the future',
    (log) => log.rewrite('batch/1', '', (batch) => ({ ...batch, as_of: LATE })),
    'dated-after-seal',
  ],
  [
    'is read from another column under the same token',
    (log) => {
      log.drop('value/1', ID);
      const read = { ...log.read('batch/1').read, raw_column: 'previous' };
      log.append('value/1', [
        addBatch(log, { read, partial: 'One correction', as_of: LATE }),
        ID,
        'C-2',
        'Commercial',
        2,
      ]);
    },
    'token-read-two-ways',
  ],
  [
    'has its source called an attachment, which needs no origin',
    (log) => log.rewrite('source/1', 'parcels.csv', (source) => ({ ...source, role: 'attachment', origin: null })),
    'source-without-origin',
  ],
])('there is a warning when a record %s', async (_, edit, code) => {
  expect(codesOf(await reportOn(edit))).toContain(code);
});

it.each(['taxonomy.csv', 'renamed.csv'])(
  "another table, %s, under a version that holds the first one's hash is pointed out",
  async (name) => {
    const report = await reportOn((log) => {
      setValue(log, 'C-2', 'Transitional-Res');
      const address = log.enclose(name, OTHER_TAXONOMY, { role: 'mapping' });
      log.rewrite('mapping/1', '', (mapping) => ({ ...mapping, address }));
      log.rewrite('recipe/1', '', (recipe) => ({ ...recipe, mappings: [{ ...recipe.mappings[0], address }] }));
    });
    expect(codesOf(report).join()).toContain('mapping-version');
  },
);

it.each([
  ['naming no columns', nameNoColumns],
  [
    'naming the table as a web page',
    (log) => log.rewrite('source/1', 'parcels.csv', (source) => ({ ...source, name: 'parcels.html' })),
  ],
  [
    'a kind of entry that nobody knows',
    (log) => log.db.exec(`UPDATE entries SET kind = 'value/2' WHERE instr(body, '${ID}')`),
  ],
])('a wrong value is not verified by %s', async (_, dodge) => {
  const report = await reportOn((log) => [setValue(log, 'C-2', 'Commercial'), dodge(log)]);
  expect(report.verdict).not.toBe('pass');
  expect(report.records.verified).toBeLessThan(3);
});

describe('in a PDF', () => {
  const CLAIMS = `Parcel,New zone\n048-217-008,CB-1\n${ID},R-10\n048-217-010,CR-5\n`;
  async function bundleOf(name, content) {
    const source = ws.write(`${name}.pdf`, pdfOf([content]));
    const options = {
      transform: TRANSFORM,
      identityMapping: true,
      source,
      origin: 'A fictional county',
      idColumns: ['Parcel'],
      rawColumn: 'New zone',
    };
    await stamp(ws.path(name), ws.write('claims.csv', CLAIMS), options);
    return (await sealed(ws, ws.path(name))).bundle;
  }

  it('a visible cell verifies, and its row cannot be dropped by calling its id a null', async () => {
    const honest = await bundleOf('visible', exhibit());
    expect((await verify(honest, { signers })).verdict).toBe('pass');
    const asNull = (batch) => ({ ...batch, read: { ...batch.read, nulls: [ID] } });
    const report = await reportOn((log) => [log.drop('value/1', ID), log.rewrite('batch/1', '', asNull)], {}, honest);
    expect(report).toMatchObject({ verdict: 'incomplete', omitted: 1 });
  });

  it('hidden text under another value does not verify', async () => {
    const report = await verify(await bundleOf('hidden', exhibit(`${text(330, 660, 'TR')} 3 Tr ${VALUE}`)), {
      signers,
    });
    expect(report.verdict).not.toBe('pass');
    expect(codesOf(report, ID)).toHaveLength(1);
  });
});

describe("last period's history", () => {
  it('may be added to', async () => {
    const next = (log) =>
      log.append('value/1', [addBatch(log, { transform_id: 'zoning@1.1.0/load' }), ID, 'TR', null, null]);
    expect((await reportOn(next, { since: bundle })).verdict).toBe('pass');
  });

  it.each([
    [
      'rewritten',
      (log) => log.rewrite('source/1', 'parcels.csv', (source) => ({ ...source, origin: 'Another county' })),
      'since-rewritten',
    ],
    [
      'reordered',
      (log) => [log.append('value/1', log.read('value/1', ID)), log.drop('value/1', ID)],
      'since-rewritten',
    ],
    [
      'cut short',
      ({ db }) => db.exec("DELETE FROM entries WHERE seq > (SELECT max(seq) FROM entries WHERE kind = 'value/1')"),
      'since-shortened',
    ],
  ])('passes alone when %s, and fails beside the earlier bundle', async (_, edit, code) => {
    expect((await reportOn(edit)).verdict).toBe('pass');
    const report = await reportOn(edit, { since: bundle });
    expect([report.verdict, codesOf(report)]).toEqual(['fail', expect.arrayContaining([code])]);
  });
});

it('a bundle sealed again with another key is not trusted, whatever name it gives', async () => {
  const forged = forge(ws, bundle, () => {});
  reseal(ws, forged, () => {}, testSigner('impostor'));
  expect(await verify(forged, { signers })).toMatchObject({
    verdict: 'fail',
    seal: { status: 'untrusted', signer: testSigner().name },
  });
  expect((await verify(forged)).verdict).toBe('incomplete');
  if (hasPython)
    expect(await secondOpinion(forged, signers)).toEqual({ intact: true, signed: false, recomputed: true });
});

it("the signer can neither sign off their own work nor reuse another bundle's review", async () => {
  const [first, second] = [
    forge(ws, bundle, nameNoColumns),
    forge(ws, bundle, (log) => [nameNoColumns(log), setValue(log, 'C-2', 'Commercial')]),
  ];
  const auditor = testSigner('auditor@example.org');
  appendFileSync(signers, `${allowedSignersLine(auditor.name, auditor.publicKey)}\n`);
  const [own, genuine] = await withExamination(first, (examination) =>
    [testSigner(), auditor].map((reviewer) => {
      const review = Review.open(examination, ws.path(`${reviewer.name}.tieout-review`), reviewer);
      review.conclude({
        verdict: 'sign-off',
        subjects: [{ type: 'group', kind: 'records', key: examination.records.tokens()[0].token }],
      });
      return review.path;
    }),
  );
  const verdictOf = async (path, review) => (await verify(path, { signers, reviews: [review] })).verdict;
  expect([await verdictOf(first, genuine), await verdictOf(first, own), await verdictOf(second, genuine)]).toEqual([
    'pass',
    'incomplete',
    'fail',
  ]);
});

it('what is shown is what was verified, though the files change after opening', async () => {
  const copy = forge(ws, bundle, () => {});
  await withExamination(copy, async ({ records, evidence }) => {
    const before = records.detail(0);
    reseal(ws, copy, (db) => db.exec("UPDATE entries SET body = replace(body, 'TR', 'C-2')"));
    writeFileSync(join(copy, memberOf(SOURCE)), SOURCE.replace('Transitional-Res', 'Commercial'));
    expect(records.detail(0)).toEqual(before);
    expect(evidence.log.entry(records.row(0).seq).body).toContain('"TR"');
    expect(await evidence.blobs.open(records.tokens()[0].sourceAddress, 'parcels.csv')).toEqual({ state: 'altered' });
  });
});

it('beyond proof: a source that the signer forged passes, as long as the records follow from it', async () => {
  const options = { transform: TRANSFORM, mapping: ws.path('taxonomy.csv'), origin: 'A fictional county' };
  await stamp(ws.path('invented'), ws.write('invented.csv', SOURCE.replace('Transitional-Res', 'Commercial')), options);
  const report = await verify((await sealed(ws, ws.path('invented'))).bundle, { signers });
  expect(report.verdict).toBe('pass');
  expect(report.not_proven.join(' ')).toMatch(/publisher issued/);
});
