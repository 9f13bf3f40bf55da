import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeRefusal, describeStep } from '../../../../core/sources/portable/step-words.js';
import { compileSteps } from '../../../../core/sources/recipe/steps.js';
import { suggestIdSteps, suggestSteps } from '../../../../core/sources/recipe/suggest-steps.js';
import { lacksProgram } from '../../../support/workspace.js';

const apply = (step, cell) => compileSteps([step]).apply(cell);

it.each([
  ['trim', '\u00a0 TR\t', 'TR'],
  ['upper', 'r-1ą', 'R-1Ą'],
  ['lower', 'R-1', 'r-1'],
  ['remove:-', '48-217-009', '48217009'],
  ['remove:]^\\: ', 'a]b^c\\d:e f', 'abcdef'],
  ['pad:9', '48217009', '048217009'],
  ['pad:2', '123', '123'],
  ['pad:2', '𝟗', '0𝟗'],
  ['extract:^(\\S+)', 'R-1-6 (PD)', 'R-1-6'],
  ['extract:\\((\\w+)\\)', 'R-1-6 (PD)', 'PD'],
  ['number:2', '1,234.5', '1234.50'],
  ['number:2', '1.005', '1.01'],
  ['number:2', '-0.001', '0.00'],
  ['number:0', '1000010010.00000000', '1000010010'],
  ['number:0', '1.2345678901234567891E19', '12345678901234567891'],
  ['date:MM/dd/yyyy', '06/03/2026', '2026-06-03'],
  ['date:dd/MM/yyyy', '6/3/2026', '2026-03-06'],
  ['date:MMMM d, yyyy', 'FEBRUARY 29, 2024', '2024-02-29'],
  ['date:dd-MMM-yy', '03-Jun-69', '1969-06-03'],
  ["date:yyyy-MM-dd'T'HH:mm:ss", '2026-06-03T23:59:00', '2026-06-03'],
  ['default:NONE', ' ', 'NONE'],
  ['default:NONE', 'TR', 'TR'],
])('%s makes %j into %j', (step, cell, result) => expect(apply(step, cell)).toBe(result));

it.each([
  ['extract:^(\\d+)', 'TR'],
  ['extract:(a)?b', 'b'],
  ...['1,5', '1.234,5', '0,123', '12,34,567', '.', '-', 'e5', '0x10', '$5'].map((cell) => ['number:2', cell]),
  ...['02/29/2026', '13/01/2026', '00/01/2026', '06/00/2026', '06/03/26', '06/03/2026 x'].map((cell) => [
    'date:MM/dd/yyyy',
    cell,
  ]),
  ['date:yyyyMMdd', '2026111'],
])('%s cannot take %j', (step, cell) => {
  expect(apply(step, cell)).toEqual({ step, cell });
  expect(describeRefusal({ step, cell })).toContain(step);
});

it.each(['pad:9', 'number:2', 'date:MM/dd/yyyy', 'extract:(x)'])('%s makes up nothing for a blank', (step) => {
  expect(apply(step, '')).toBe('');
});

it.each([
  ['strip', 'unknown-step', /not a step/],
  ['constructor', 'unknown-step', /not a step/],
  ['trim:x', 'bad-step', /takes nothing/],
  ['pad', 'bad-step', /after a colon/],
  ['pad:1000000000', 'bad-step', /from 1 to 200/],
  ['extract:(a)\\1', 'bad-step', /linear time/],
  ['extract:(?=a)(a)', 'bad-step', /linear time/],
  ['extract:(a', 'bad-step', /cannot be read/],
  ['extract:a+', 'bad-step', /brackets/],
  ['date:mm/dd/yyyy', 'bad-step', /month \(MM\)/],
  ['date:YYYY-MM-DD', 'bad-step', /YYYY/],
])('refuses %s by name', (step, code, message) => {
  expect(() => compileSteps([step])).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

it('finishes a pattern that a backtracking engine would not', () => {
  expect(apply('extract:^(a+)+$', `${'a'.repeat(5000)}!`)).toMatchObject({ step: 'extract:^(a+)+$' });
});

it('counts what each step changed, and shows each result', () => {
  const steps = compileSteps(['trim', 'remove:-', 'number:0']);
  const changed = [0, 0, 0];
  expect([' 1-2', '3-4', '5'].map((cell) => steps.apply(cell, changed))).toEqual(['12', '34', '5']);
  expect(changed).toEqual([1, 2, 0]);
  expect(steps.trail(' a-b').map(({ result }) => result)).toEqual(['a-b', 'ab', null]);
  expect(describeStep('pad:9')).toBe('pad with zeros to 9 characters');
});

describe.skipIf(lacksProgram('python3'))('beside Python', () => {
  it('rounds as its decimal module does', () => {
    const numbers = fc.sample(fc.stringMatching(/^-?\d{1,22}\.\d{0,3}5?(e-?\d)?$/), { seed: 1, numRuns: 500 });
    const script = `import sys, decimal as d
d.getcontext().prec = 99
for text in sys.stdin.read().split(): print(d.Decimal(text).quantize(d.Decimal('0.01'), d.ROUND_HALF_UP) + 0)`;
    const expected = execFileSync('python3', ['-c', script], { input: numbers.join('\n'), encoding: 'utf8' });
    expect(numbers.map((text) => apply('number:2', text))).toEqual(expected.trim().split(/\s+/));
  });
});

it.each([
  [
    [
      ['TR ', 'TR'],
      [' C2', 'C2'],
      ['R1 ', 'R9'],
    ],
    ['trim'],
    2,
  ],
  [
    [
      ['PD - Planned Development', 'PD'],
      ['R1-6L - Single Family', 'R1-6L'],
    ],
    ['extract:^(\\S+)'],
    2,
  ],
  [
    [
      ['1,234.5', '1234.50'],
      ['7', '7.00'],
    ],
    ['number:2'],
    2,
  ],
  [
    [
      ['25/12/2026', '2026-12-25'],
      ['03/06/2026', '2026-06-03'],
    ],
    ['date:dd/MM/yyyy'],
    2,
  ],
  [
    [
      ['', 'NONE'],
      ['tr', 'TR'],
    ],
    ['upper', 'default:NONE'],
    2,
  ],
])('suggests steps for %j', (pairs, steps, mended) => expect(suggestSteps(pairs)).toEqual({ steps, mended }));

it('suggests steps for ids, and none for values that are simply wrong', () => {
  expect(suggestIdSteps(['48-217-009', '148-217-010', '9'], new Set(['048217009', '148217010']))).toEqual({
    steps: ['remove:-', 'pad:9'],
    mended: 2,
  });
  expect(suggestSteps([['TR', 'C-2']])).toBeUndefined();
  expect(suggestSteps([])).toBeUndefined();
});
