import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../../core/audit/review/review.js';
import { checkTimestamp, readRoots, requestTimestamp, verify } from '../../../../core/index.js';
import { opensslAccepts, testAuthority } from '../../../support/authority.js';
import { sealed, smallLedger } from '../../../support/evidence.js';
import { SIGNERS, ana, codesOf, examined } from '../../../support/reviewing.js';
import { lacksProgram, workspace } from '../../../support/workspace.js';

describe.skipIf(lacksProgram('openssl'))('timestamps', () => {
  const ws = workspace();
  const DATA = Buffer.from('fictional');
  const data = ws.write('data', DATA);
  let pki, query, good;
  beforeAll(() => {
    pki = testAuthority(ws);
    query = pki.request(DATA);
    good = pki.reply(query);
  });

  const under = (profile, issuer = pki.root, terms = {}) => pki.certify(`Fictional ${profile}`, profile, issuer, terms);
  const in2015 = { from: '20150101', to: '20160101' };
  const CASES = {
    'a good reply': [() => good, null],
    'RSA and SHA-512': [
      () => pki.reply(pki.request(DATA, '-sha512 -cert'), under('time', pki.root, { rsa: 2048 })),
      null,
    ],
    'an intermediate authority': [() => pki.reply(query, under('time', under('last_authority'))), null],
    'a certificate that has expired since': [
      () => pki.irregularReply(query, under('time', pki.root, in2015), '20150601'),
      null,
    ],
    'a certificate that had expired': [
      () => pki.irregularReply(query, under('time', pki.root, in2015), '20160601'),
      'certificate-out-of-date',
    ],
    'a certificate not yet valid': [
      () => pki.irregularReply(query, under('time', pki.root, in2015), '20140601'),
      'certificate-out-of-date',
    ],
    'an issuer that had expired': [
      () => pki.reply(query, under('time', under('authority', pki.root, in2015))),
      'certificate-out-of-date',
    ],
    'other data': [() => pki.reply(pki.request('other')), 'other-subject'],
    'a bad signature': [() => pki.spoil(good), 'bad-signature'],
    'a changed time': [
      () =>
        ws.write('moved.tsr', Buffer.from(readFileSync(good, 'latin1').replace(/20\d\d(\d{10}Z)/, '2012$1'), 'latin1')),
      'content-changed',
    ],
    'no certificate': [() => pki.reply(pki.request(DATA, '-sha256')), 'no-certificate'],
    'a certificate for documents': [() => pki.irregularReply(query, under('documents')), 'not-for-timestamping'],
    'a purpose that is not critical': [
      () => pki.irregularReply(query, under('time_not_critical')),
      'not-for-timestamping',
    ],
    'a second purpose': [() => pki.irregularReply(query, under('time_and_more')), 'not-for-timestamping'],
    'another root of the same name': [
      () => pki.reply(query, under('time', pki.certify('Fictional Root', 'authority'))),
      'root-not-listed',
    ],
    'an issuer that is no authority': [() => pki.reply(query, under('time', under('documents'))), 'not-an-authority'],
    'too long a chain': [
      () => pki.reply(query, under('time', under('authority', under('last_authority')))),
      'not-an-authority',
    ],
  };

  it.each(Object.keys(CASES))('agrees with openssl on %s', async (name) => {
    const [make, doubt] = CASES[name];
    const reply = make();
    const check = await checkTimestamp(reply, DATA, readRoots(pki.root.cert));
    expect(check.doubt?.code ?? null).toBe(doubt);
    expect(check.status === 'trusted').toBe(opensslAccepts(reply, data, pki.root.cert, check.time));
  });

  it('takes no time from a hash that can be forged', async () => {
    const reply = pki.reply(pki.request(DATA, '-sha1 -cert'));
    expect(await checkTimestamp(reply, DATA, readRoots(pki.root.cert))).toMatchObject({
      status: 'invalid',
      doubt: { code: 'weak-hash' },
    });
  });

  it('reads roots in DER, in PEM as Windows saves it, and among many', async () => {
    const pem = readFileSync(pki.root.cert, 'utf8');
    const spellings = [
      new X509Certificate(pem).raw,
      Buffer.from(`\ufeff${pem.replaceAll('\n', '\r\n')}`, 'utf16le'),
      [...rootCertificates, '# Ours', pem].join('\n'),
    ];
    for (const spelling of spellings) {
      const check = await checkTimestamp(good, DATA, readRoots(ws.write('roots.pem', spelling)));
      expect(check).toMatchObject({ status: 'trusted', authority: 'Fictional Time', root: 'Fictional Root' });
    }
    expect(() => readRoots(pki.root.key)).toThrow(expect.objectContaining({ code: 'bad-roots' }));
  });

  it.each([
    ['nothing', () => '', 'timestamp-malformed'],
    ['the request', () => readFileSync(query), 'timestamp-malformed'],
    ['a page of errors', () => '<html>Bad Gateway</html>', 'timestamp-malformed'],
    ['half a reply', () => readFileSync(good).subarray(0, 500), 'timestamp-malformed'],
    ['deep nesting', () => Buffer.from('3080'.repeat(30_000), 'hex'), 'timestamp-malformed'],
    ['a length of gigabytes', () => Buffer.from('30847fffffff0500', 'hex'), 'timestamp-malformed'],
    [
      'a number without end',
      () => Buffer.from(`3082ea640682ea60${'ff'.repeat(59_999)}01`, 'hex'),
      'timestamp-malformed',
    ],
    ['a megabyte', () => Buffer.alloc(1 << 20, 0x30), 'limit-exceeded'],
    ['a refusal', () => readFileSync(pki.reply(pki.request(DATA, '-sha384'))), 'timestamp-refused'],
  ])('refuses %s, naming the file', async (_, make, code) => {
    const file = ws.write('bad.tsr', make());
    await expect(checkTimestamp(file, DATA)).rejects.toMatchObject({ code, file });
  });

  it('gives no other trusted time, and no internal error, whichever byte is changed', async () => {
    const [bytes, roots] = [readFileSync(good), readRoots(pki.root.cert)];
    const truth = await checkTimestamp(good, DATA, roots);
    for (let at = 0; at < bytes.length; at += 7) {
      const file = ws.write(
        'changed.tsr',
        bytes.map((byte, index) => (index === at ? byte ^ (1 << (at % 8)) : byte)),
      );
      const check = await checkTimestamp(file, DATA, roots).catch(
        (error) => void expect(error.code).toMatch(/^timestamp-/),
      );
      if (check?.status === 'trusted') expect(check).toEqual(truth);
    }
  });

  describe('of a bundle', () => {
    let bundle, signers, request, reply, roots;
    beforeAll(async () => {
      ({ bundle } = await sealed(ws, await smallLedger(ws)));
      signers = ws.write('everyone', SIGNERS);
      request = (await requestTimestamp(bundle, ws.path('seal.tsq'))).path;
      reply = pki.reply(request);
      roots = [pki.root.cert];
    });
    const CLOCK = 'That any clock was right.';

    it('says "existed by", and no more than that', async () => {
      expect(opensslAccepts(reply, join(bundle, 'seal.json'), roots[0], new Date().toISOString())).toBe(true);
      const report = await verify(bundle, { signers, timestamps: [reply], roots });
      expect(report).toMatchObject({ verdict: 'pass', warnings: 0 });
      expect(report.outside.timestamps).toMatchObject([{ of: 'seal', status: 'trusted', later: null }]);
      expect(report.basis.text).toContain('the bundle existed by');
      expect(report.not_proven).toHaveLength(4);
      expect(report.not_proven).not.toContain(CLOCK);
    });

    it('is unchecked without roots, and then proves nothing', async () => {
      const report = await verify(bundle, { signers, timestamps: [reply] });
      expect([report.verdict, codesOf(report)]).toEqual(['pass', ['timestamp-unchecked']]);
      expect(report.not_proven).toContain(CLOCK);
      expect(report.basis.text).not.toContain('existed');
      expect((await verify(bundle, { signers, timestamps: [pki.spoil(reply)] })).verdict).toBe('fail');
    });

    it('fails for another seal, and for a root that is not listed', async () => {
      const other = (await sealed(ws, await smallLedger(ws, 'other'))).bundle;
      expect(codesOf(await verify(other, { signers, timestamps: [reply], roots }))).toEqual(['timestamp-invalid']);
      const report = await verify(bundle, {
        signers,
        timestamps: [reply],
        roots: [pki.certify('Stranger', 'authority').cert],
      });
      expect([report.verdict, codesOf(report)]).toEqual(['fail', ['timestamp-untrusted']]);
      expect(report.not_proven).toContain(CLOCK);
    });

    it('warns of entries that claim to be later', async () => {
      const early = pki.irregularReply(request, pki.stamper, '20150601');
      const report = await verify(bundle, { signers, timestamps: [early], roots });
      expect(codesOf(report)).toEqual(['later-than-timestamp']);
      // The seal, the ledger's first entry, the source, the mapping table and the batch, at least.
      expect(report.outside.timestamps[0].later.count).toBeGreaterThanOrEqual(5);
    });

    it('still fits a review that has grown, and says how far', async () => {
      const { examination, record } = await examined(bundle);
      const review = Review.open(examination, ws.path('any name'), ana);
      review.conclude({ verdict: 'sign-off', subjects: [record('007')] });
      const timestamps = [pki.reply((await requestTimestamp(review.path, ws.path('review.tsq'))).path)];
      expect(opensslAccepts(timestamps[0], review.path, roots[0], new Date().toISOString())).toBe(true);
      review.complete();
      const report = await verify(bundle, { signers, reviews: [review.path], timestamps, roots });
      expect(report.outside.timestamps).toMatchObject([{ of: 'review', status: 'trusted', review: { lines: 1 } }]);
      expect(report.not_proven).toContain(CLOCK);
      expect((await verify(bundle, { signers, timestamps, roots })).verdict).toBe('fail');
    });

    it('writes a request neither into the bundle nor over a file', async () => {
      await expect(requestTimestamp(bundle, join(bundle, 'a.tsq'))).rejects.toMatchObject({ code: 'inside-bundle' });
      expect(existsSync(join(bundle, 'a.tsq'))).toBe(false);
      await expect(requestTimestamp(bundle, reply)).rejects.toMatchObject({ problem: 'This already exists.' });
    });

    it('works on the command line', () => {
      expect(ws.tieout('timestamp', 'request', bundle, 'cli.tsq').stdout).toContain(
        '--data-binary "@cli.tsq" -o "cli.tsr"',
      );
      const answer = pki.reply(ws.path('cli.tsq'));
      const check = (file) =>
        ws.tieout('verify', bundle, '--signers', signers, '--timestamp', file, '--roots', roots[0]);
      expect(check(answer)).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('attests that the seal existed by'),
      });
      expect(check(good).status).toBe(1);
    });
  });
});
