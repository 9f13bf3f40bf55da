import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../core/audit/review/review.js';
import { writeLink } from '../../../core/format/review/link.js';
import { parseTrustList } from '../../../core/format/signing/trust-list.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { bindSubject } from '../../../core/verifier/review/subjects.js';
import { sealed, testSigner } from '../../support/evidence.js';
import { SIGNERS, ana, ben, codesOf, examined, mixedLedger, trusted } from '../../support/reviewing.js';
import { lacksProgram, projectRoot, workspace } from '../../support/workspace.js';

const ws = workspace();
let examination, record, tokenOf, row, lines;
const honest = ws.path('honest');
const settle = (content, signers = trusted) => settleReviews(examination, [ws.write('given', content)], signers);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** A first link that a dishonest reviewer signs by hand. */
function forged(content, signer = ana) {
  const common = { format: 1, seal: examination.evidence.seal.digest, previous: null, reviewer: signer.name };
  return writeLink({ ...common, at: '2026-07-01T00:00:00Z', note: 'Why', late_reason: null, ...content }, signer);
}
const conclusion = (verdict, ...subjects) => ({ type: 'conclusion', verdict, bulk: false, subjects, box: null });
const bound = (subject) => bindSubject(examination, subject, 'exception');

beforeAll(async () => {
  ({ examination, record, tokenOf, row } = await examined(
    (await sealed(ws, await mixedLedger(ws, { failing: true }))).bundle,
  ));
  const review = Review.open(examination, honest, ana);
  review.conclude({ verdict: 'sign-off', subjects: [tokenOf('P-1')] });
  review.conclude({ verdict: 'accept', subjects: [record('Q-1')], note: 'Agreed' });
  review.logDraw({ size: 2, seed: 'dice' });
  review.complete();
  lines = readFileSync(honest, 'utf8').split(/(?<=\n)/);
});

describe('a damaged review', () => {
  const expectDamaged = (content, label) => {
    const settlement = settle(content);
    expect(settlement.findings, label).toMatchObject([
      { code: 'review-damaged', severity: 'error', path: ws.path('given') },
    ]);
    expect(settlement.isAccepted(row('P-1').seq)).toBe(false);
    expect(settlement.reviews[0].status).toBe('invalid');
  };

  it('has an honest twin that settles', () => {
    const settlement = settle(lines.join(''));
    expect(settlement.findings).toEqual([]);
    expect(settlement.isAccepted(row('P-1').seq)).toBe(true);
    expect(settlement.reviews[0].head).toBe(sha256(lines[3].split('\t')[0]));
  });

  it.each([
    ['nothing in it', () => ''],
    ['its first line dropped', () => lines.slice(1).join('')],
    ['a middle line dropped', () => lines.toSpliced(1, 1).join('')],
    ['two lines swapped', () => [lines[0], lines[2], lines[1]].join('')],
    ['a line repeated', () => lines.join('') + lines[3]],
    ['half a line', () => lines.join('').slice(0, -40)],
    ['no last line break', () => lines.join('').trimEnd()],
    ['a blank line', () => `${lines.join('')}\n`],
    [
      "another key's line",
      () => lines[0] + forged({ type: 'completion', previous: sha256(lines[0].split('\t')[0]) }, ben),
    ],
    [
      'a late line with no reason',
      () =>
        lines.join('') +
        forged({ ...conclusion('exception', bound(record('007'))), previous: sha256(lines[3].split('\t')[0]) }),
    ],
    ['an acceptance with no note', () => forged({ ...conclusion('accept', bound(record('Q-1'))), note: '' })],
    [
      'ranges that overlap',
      () =>
        forged(
          conclusion('exception', {
            ...bound(tokenOf('007')),
            entries: [
              [0, 9],
              [0, 9],
            ],
          }),
        ),
    ],
    ['bulk passed off as single', () => forged(conclusion('sign-off', bound(record('P-1')), bound(record('P-2'))))],
  ])('is one with %s', (label, content) => expectDamaged(content(), label));

  it('is told when its line endings were changed', () => {
    expect(settle(lines.join('').replaceAll('\n', '\r\n')).findings[0].message).toMatch(/CRLF/);
  });

  it('is not one of a newer format, which is refused', () => {
    expect(() => settle(forged({ format: 2 }))).toThrow(/newer version/);
    expect(() => settle(forged({ type: 'something-new' }))).toThrow(/newer version/);
  });
});

describe('a well-signed conclusion that the bundle does not support', () => {
  it('has a twin that it does', () => {
    expect(settle(forged(conclusion('sign-off', bound(record('P-1'))))).isAccepted(row('P-1').seq)).toBe(true);
  });

  it.each([
    ['signs off a failure', 'F-1', () => conclusion('sign-off', bound(record('F-1')))],
    ['accepts a failure', 'F-1', () => conclusion('accept', bound(record('F-1')))],
    ["signs off a failure's token", 'F-1', () => conclusion('sign-off', bound(tokenOf('F-1')))],
    ['signs off a gap', 'Q-1', () => conclusion('sign-off', bound(record('Q-1')))],
    ['names another leaf', 'P-1', () => conclusion('sign-off', { ...bound(record('P-1')), leaf: '0'.repeat(64) })],
    [
      'stretches a token over the log',
      'F-1',
      () => conclusion('sign-off', { ...bound(tokenOf('P-1')), entries: [[0, 2 ** 50]] }),
    ],
  ])('is an error when it %s', (_, id, content) => {
    const settlement = settle(forged(content()));
    expect(settlement.findings).toMatchObject([{ code: 'review-unsupported', severity: 'error' }]);
    expect(settlement.isAccepted(row(id).seq)).toBe(false);
  });

  it('is an error when a sample was picked by hand', () => {
    const { previous, ...draw } = JSON.parse(lines[2].split('\t')[0]);
    expect(codesOf(settle(forged(draw)))).toEqual([]);
    const settlement = settle(forged({ ...draw, entries: draw.entries.toReversed() }));
    expect([codesOf(settlement), settlement.details[0].draws]).toEqual([['review-unsupported'], []]);
  });
});

describe('whose review counts', () => {
  const only = (signer, namespace) => parseTrustList(`${signer.name} namespaces="${namespace}" ${signer.publicKey}\n`);
  const signOff = (signer) => forged(conclusion('sign-off', bound(record('P-1'))), signer);

  it.each([
    ['review-key-unchecked', 'signer-unchecked', () => settleReviews(examination, [honest])],
    ['review-key-untrusted', 'untrusted', () => settle(signOff(ana), only(ben, 'tieout-review'))],
    ['review-key-untrusted', 'untrusted', () => settle(signOff(ana), only(ana, 'tieout-seal'))],
    ['review-by-signer', 'untrusted', () => settle(signOff(testSigner()))],
    [
      'review-other-bundle',
      'invalid',
      () => settle(forged({ ...conclusion('sign-off', bound(record('P-1'))), seal: '1'.repeat(64) })),
    ],
  ])('not one with %s', (code, status, given) => {
    const settlement = given();
    expect([codesOf(settlement), settlement.reviews[0].status]).toEqual([[code], status]);
    expect(settlement.isAccepted(row('P-1').seq)).toBe(false);
  });

  it("an exception does, even a stranger's", () => {
    const stranger = ws.write(
      'stranger',
      forged(conclusion('exception', bound(record('P-1'))), testSigner('stranger')),
    );
    const settlement = settleReviews(examination, [honest, stranger], trusted);
    expect([settlement.exceptions, settlement.isAccepted(row('P-1').seq)]).toEqual([1, false]);
  });

  it('of two copies only the longer, and neither if they part', () => {
    const [older, newer, forked] = ['older', 'newer', 'forked'].map((name) => ws.write(name, lines[0]));
    Review.open(examination, newer, ana).conclude({ verdict: 'withdraw', subjects: [tokenOf('P-1')] });
    Review.open(examination, forked, ana).complete();
    const outcome = (...paths) => {
      const settlement = settleReviews(examination, paths, trusted);
      return [codesOf(settlement), settlement.isAccepted(row('P-1').seq)];
    };
    expect(outcome(older, older)).toEqual([['review-copy'], true]);
    expect(outcome(older, newer)).toEqual([['review-copy'], false]);
    expect(outcome(newer, forked)).toEqual([['review-forked', 'review-forked'], false]);
  });
});

describe.skipIf(lacksProgram('python3') || lacksProgram('ssh-keygen'))('the checker in docs/reviews.md', () => {
  const check = (content) => {
    const [, code] = /```python\n(import hashlib, json.*?)```/s.exec(
      readFileSync(join(projectRoot, 'docs/reviews.md'), 'utf8'),
    );
    const args = ['-c', code, ws.write('given', content), ws.write('signers', SIGNERS), ana.name];
    return execFileSync('python3', args, { encoding: 'utf8', stdio: 'pipe' }).trim();
  };

  it('finds the same head with ssh-keygen alone, and refuses an altered review', () => {
    expect(check(lines.join(''))).toBe(settle(lines.join('')).reviews[0].head);
    expect(() => check(lines.join('').replace('Agreed', 'Argued'))).toThrow();
    expect(() => check(lines.toSpliced(1, 1).join(''))).toThrow();
  });
});
