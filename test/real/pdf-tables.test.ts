// Tables that others laid out, stamped with only their columns named. Every third document is held out: its misses are
// never looked at, so that its figure says how the reader does on a table that it was not made for.
import { readFileSync, readdirSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { groupBy } from '../../core/platform/portable/group-by.js';
import { withExamination } from '../../core/verifier/examination.js';
import { TRANSFORM } from '../support/evidence.js';
import { lacksShared, shared, workspace } from '../support/workspace.js';

const path = (name) => shared('data/pdf-tables', name);

/** One stamp for each column. An id's further claims go to further datasets, so that none replaces another. */
function stampsOf(tables) {
  const seen = new Map();
  const claims = tables.flatMap(({ id_column: idColumn, claims, wrong }) =>
    [
      ...claims.map((claim) => ({ ...claim, field: 'true' })),
      ...wrong.map((claim) => ({ ...claim, field: 'wrong' })),
    ].map((claim) => {
      const key = JSON.stringify([idColumn, claim.column, claim.field, claim.id]);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return { ...claim, idColumn, nth: seen.get(key) };
    }),
  );
  return [
    ...groupBy(claims, ({ idColumn, column, field, nth }) => JSON.stringify([idColumn, column, field, nth])).values(),
  ];
}

async function statusesOf(ws, name) {
  const tables = JSON.parse(readFileSync(path(`${name}.claims.json`), 'utf8'));
  for (const [at, claims] of stampsOf(tables).entries()) {
    const [{ idColumn, column, field }] = claims;
    const rows = claims.map(({ id, value }) => ({ id, raw: value }));
    const reading = { source: path(`${name}.pdf`), sourceIdColumns: [idColumn], sourceRawColumn: column };
    const scope = { dataset: `column-${at}`, field, partial: 'Only the labelled cells' };
    await stampRows(ws.path(name), rows, { transform: TRANSFORM, identityMapping: true, ...reading, ...scope });
  }
  const rows = await withExamination(ws.path(name), ({ records }) =>
    Array.from(records.select(), (at) => records.row(at)),
  );
  const count = (wanted, status) => rows.filter((row) => row.field === wanted && row.status === status).length;
  const total = (list) => tables.reduce((sum, table) => sum + table[list].length, 0);
  expect(rows).toHaveLength(total('claims') + total('wrong'));
  return {
    name,
    claims: total('claims'),
    verified: count('true', 'verified'),
    failed: count('true', 'failed'),
    wrong: total('wrong'),
    wrongVerified: count('wrong', 'verified'),
  };
}

const sum = (documents, figure) => documents.reduce((total, each) => total + each[figure], 0);
const average = (documents) =>
  documents.reduce((total, each) => total + each.verified / each.claims, 0) / documents.length;

describe.skipIf(lacksShared())('PDF tables that others laid out', () => {
  const sets = {};

  beforeAll(async () => {
    const ws = workspace();
    const names = readdirSync(path('.')).filter((name) => name.endsWith('.pdf'));
    sets.all = [];
    for (const name of names.sort()) sets.all.push(await statusesOf(ws, name.replace('.pdf', '')));
    sets['held out'] = sets.all.filter((_, at) => at % 3 === 2);
    sets.examined = sets.all.filter((_, at) => at % 3 !== 2);
    for (const [label, set] of Object.entries(sets)) {
      console.log(
        `${label}: ${set.length} documents, on average ${(100 * average(set)).toFixed(1)}% verified;`,
        `${sum(set, 'verified')} of ${sum(set, 'claims')} true claims verified and ${sum(set, 'failed')} failed;`,
        `${sum(set, 'wrongVerified')} of ${sum(set, 'wrong')} wrong claims verified`,
      );
    }
  }, 1_200_000);

  it.each(['examined', 'held out'])("verifies on average 85% of a document's true claims: %s", (label) => {
    expect(sets[label].length).toBeGreaterThanOrEqual(15);
    expect(average(sets[label])).toBeGreaterThanOrEqual(0.85);
  });

  it('fails no true claim', () => {
    expect(sets.all.filter(({ failed }) => failed > 0)).toEqual([]);
  });

  it('verifies no wrong claim', () => {
    expect(sum(sets.all, 'wrong')).toBeGreaterThan(sum(sets.all, 'claims'));
    expect(sets.all.filter(({ wrongVerified }) => wrongVerified > 0)).toEqual([]);
  });
});
