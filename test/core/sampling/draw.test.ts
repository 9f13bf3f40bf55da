import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../core/audit/review/review.js';
import { drawLine } from '../../../core/audit/sampling/draw-line.js';
import { evaluateSample } from '../../../core/audit/sampling/evaluate.js';
import { writeWorkpaper } from '../../../core/audit/workpaper/write-workpaper.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { drawSample } from '../../../core/verifier/sampling/draw.js';
import { sealed } from '../../support/evidence.js';
import { ana, codesOf, examined, mixedLedger, stampTable, trusted } from '../../support/reviewing.js';
import { lacksProgram, projectRoot, workspace } from '../../support/workspace.js';

const ws = workspace();
const IDS = Array.from({ length: 200 }, (_, at) => `N-${(at * 37) % 200}`);
let bundle, examination, tokenOf;
const draw = (request, from = examination) => drawSample(from, request).records.map(({ id }) => id);

function drawnByPython(folder, ...args) {
  const [, code] = /```python\n(import csv.*?)```/s.exec(readFileSync(join(projectRoot, 'docs/reviews.md'), 'utf8'));
  const output = execFileSync('python3', ['-c', code, join(folder, 'seal.json'), ...args], { encoding: 'utf8' });
  return output.trim().split(/\r?\n/);
}

beforeAll(async () => {
  await stampTable(
    ws,
    'many',
    'many.csv',
    `parcel_id,raw_value\n,Commercial\n${IDS.map((id) => `${id},Commercial\n`).join('')}`,
  );
  ({ bundle } = await sealed(ws, ws.path('many')));
  ({ examination, tokenOf } = await examined(bundle));
});

describe('a draw', () => {
  it.skipIf(lacksProgram('python3'))('is what the Python in docs/reviews.md draws', () => {
    const records = ws.write(
      'records.csv',
      `\ufeffid,status\n,quarantined\n${IDS.map((id) => `${id},verified\n`).join('')}`,
    );
    for (const [seed, size] of [
      ['dé 4 1 6', 25],
      ['0', 200],
    ]) {
      expect(draw({ seed, size })).toEqual(drawnByPython(bundle, records, seed, size));
    }
  });

  it('can be extended, and reaches every record that has an id', () => {
    const all = draw({ seed: 'a', size: 200 });
    expect(draw({ seed: 'a', size: 20 })).toEqual(all.slice(0, 20));
    expect(all.toSorted()).toEqual(IDS.toSorted());
  });

  it('depends on the seed and on the seal', async () => {
    const other = await examined((await sealed(ws, ws.path('many'))).bundle);
    expect(draw({ seed: 'b', size: 20 })).not.toEqual(draw({ seed: 'a', size: 20 }));
    expect(draw({ seed: 'a', size: 20 }, other.examination)).not.toEqual(draw({ seed: 'a', size: 20 }));
  });

  it('keeps to a field when one is named', async () => {
    await mixedLedger(ws, { name: 'fields' });
    await stampTable(ws, 'fields', 'use.csv', 'parcel_id,raw_value\nU-1,Commercial\n007,Commercial\n', {
      field: 'use',
    });
    const fields = await examined((await sealed(ws, ws.path('fields'))).bundle);
    expect(draw({ seed: 'a', size: 2, field: 'use' }, fields.examination).sort()).toEqual(['007', 'U-1']);
  });

  it.each([
    [{ size: 201 }, /cannot be drawn from 200 records/],
    [{ size: 0 }, /whole number/],
    [{ seed: ' ' }, /seed is blank/],
    [{ dataset: 'roads' }, /Check the dataset/],
  ])('refuses %o', (change, message) => {
    expect(() => draw({ seed: 'a', size: 1, ...change })).toThrow(message);
  });
});

describe('a logged sample', () => {
  const plan = { confidence: 95, tolerable: 5, expected: 0, finite: false };
  let reviews = 0;
  function logged(request, from = examination) {
    const review = Review.open(from, ws.path(`review-${++reviews}`), ana);
    const { entries } = review.logDraw({ seed: 'dice', ...request });
    const evaluate = (signers = trusted) => {
      const settlement = settleReviews(from, [review.path], signers);
      return evaluateSample(from, settlement.details[0].draws[0], settlement);
    };
    const conclude = (verdict, subjects) => review.conclude({ verdict, subjects, note: 'Why' });
    return { subjects: entries.map((seq) => ({ type: 'entry', seq })), conclude, evaluate };
  }

  it('concludes only when each record is signed off itself, by a trusted key', () => {
    const { subjects, conclude, evaluate } = logged({ size: 59, plan });
    conclude('sign-off', [tokenOf('N-0')]);
    expect(evaluate()).toMatchObject({ clean: 0, unreviewed: 59, upperLimit: 100, conclusion: 'unfinished' });
    conclude('sign-off', subjects.slice(1));
    expect(evaluate()).toMatchObject({ clean: 58, unreviewed: 1, upperLimit: 7.8, conclusion: 'unfinished' });
    conclude('sign-off', subjects.slice(0, 1));
    expect(evaluate()).toMatchObject({ clean: 59, upperLimit: 5, conclusion: 'within-tolerance' });
    expect(evaluate().statement).toContain('Signed off in bulk: 58 records.');
    expect(evaluate({ namesOf: () => [] })).toMatchObject({ clean: 0, conclusion: 'unfinished' });
  });

  it('exceeds its tolerance as soon as the rest could not save it', () => {
    const { subjects, conclude, evaluate } = logged({ size: 59, plan });
    conclude('exception', subjects.slice(0, 1));
    expect(evaluate()).toMatchObject({ deviations: 1, unreviewed: 58, conclusion: 'exceeds-tolerance' });
    expect(evaluate().statement).toContain('at least 7.8%');
  });

  it('is judged by the distribution that sized it', () => {
    const { subjects, conclude, evaluate } = logged({ size: 51, plan: { ...plan, finite: true } });
    conclude('sign-off', subjects);
    expect(evaluate()).toMatchObject({ upperLimit: 4.5, conclusion: 'within-tolerance' });
  });

  it('counts failures and gaps as deviations, accepted or not', async () => {
    const mixed = await examined((await sealed(ws, await mixedLedger(ws, { failing: true }))).bundle);
    const { conclude, evaluate } = logged({ size: 8 }, mixed.examination);
    conclude('accept', [mixed.record('Q-1')]);
    const deviations = evaluate().items.filter(({ outcome }) => outcome === 'deviation');
    expect(deviations.map(({ id }) => id).sort()).toEqual(['F-1', 'Q-1']);
  });
});

describe('a designed draw', () => {
  let mixed, folder, lines;
  beforeAll(async () => {
    const ledger = await mixedLedger(ws, { name: 'designed' });
    const rows = IDS.map((id, at) => `${id},${at % 4 ? 'Commercial' : 'Suburban Ranch'}\n`);
    await stampTable(ws, 'designed', 'county.csv', `parcel_id,raw_value\n${rows.join('')}`);
    folder = (await sealed(ws, ledger)).bundle;
    mixed = await examined(folder);
    const { path } = await writeWorkpaper(mixed.examination, ws.path('designed.csv'));
    lines = readFileSync(path, 'utf8').trim().split('\r\n');
  });

  it.skipIf(lacksProgram('python3')).each([
    ['status', 'status'],
    ['source', 'source_address'],
    ['value', 'value'],
  ])('by %s is what that Python draws from the records CSV', (stratify, column) => {
    const drawn = draw({ seed: 'dé', size: 20, stratify }, mixed.examination);
    expect(drawn.length).toBeGreaterThan(20);
    expect(drawn).toEqual(drawnByPython(folder, ws.path('designed.csv'), 'dé', 20, column));
  });

  it.skipIf(lacksProgram('python3'))('from a subset less its key items is too', () => {
    const kept = lines.filter((line, at) => at === 0 || (line.includes(',verified,') && !line.startsWith('N-0,')));
    const request = { seed: 'a', size: 20, status: 'verified', keyEntries: [mixed.row('N-0').seq] };
    expect(draw(request, mixed.examination)).toEqual(
      drawnByPython(folder, ws.write('subset.csv', kept.join('\n')), 'a', 20),
    );
  });

  it('leaves a deviant key item out of the limit, and is an error if its records were picked by hand', () => {
    const review = Review.open(mixed.examination, ws.path('designed.tieout-review'), ana);
    const request = { seed: 'a', size: 2, status: 'needs-review', keyEntries: [mixed.row('N-0').seq] };
    const logged = review.logDraw(request);
    review.conclude({ verdict: 'exception', subjects: [mixed.record('N-0')], note: 'Wrong' });
    for (const id of ['P-1', 'P-2']) review.conclude({ verdict: 'sign-off', subjects: [mixed.record(id)] });
    const settle = () => settleReviews(mixed.examination, [review.path], trusted);
    // No deviation in two records: 1 - 0.05 ** (1 / 2) is 77.64%.
    expect(evaluateSample(mixed.examination, logged, settle())).toMatchObject({
      size: 3,
      deviations: 1,
      upperLimit: 77.7,
    });
    expect(codesOf(settle())).toEqual(['review-exception']);
    review.state({ ...drawLine(mixed.examination, request), entries: logged.entries.toReversed() });
    expect(codesOf(settle())).toContain('review-unsupported');
  });
});
