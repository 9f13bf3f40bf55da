import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkPdfSignatures, checkTimestamp, readRoots } from '../../core/index.js';
import { opensslAccepts } from '../support/authority.js';
import { pdfsig, revised } from '../support/signed-pdfs.js';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

describe.skipIf(lacksShared() || lacksProgram('openssl') || lacksProgram('pdfsig'))('real signatures', () => {
  const ws = workspace();
  const real = (name) => shared('data/time', name);

  it.each([
    ['identrust-issue-104', true],
    ['sigstage-response-sha256', true],
    ['sigstage-response-sha512', true],
    ['sigstage-response-no-embedded-cert', true],
    ['sigstage-response-invalid-signature', false],
  ])('agrees with openssl on %s, under both chains and for two files', async (name, isGood) => {
    for (const chain of ['identrust', 'sigstage']) {
      const roots = readRoots(real(`${chain}-ts_chain.pem`));
      const pem = ws.write('roots.pem', roots.map((der) => new X509Certificate(der)).join(''));
      for (const data of [real('hello.txt'), ws.write('other.txt', 'hullo')]) {
        const { status, time } = await checkTimestamp(real(`${name}.tsr`), readFileSync(data), roots);
        expect(status === 'trusted').toBe(isGood && name.startsWith(chain) && data === real('hello.txt'));
        expect(status === 'trusted').toBe(opensslAccepts(real(`${name}.tsr`), data, pem, time, '-untrusted', pem));
      }
    }
  });

  it("judges the bill's certificates, which have expired since, at the time of signing", async () => {
    const bill = real('BILLS-106s761enr.pdf');
    execFileSync('pdfsig', ['-dump', bill], { cwd: ws.folder, stdio: 'ignore' });
    const enclosed = execFileSync('openssl', [
      'pkcs7',
      '-inform',
      'DER',
      '-print_certs',
      '-in',
      ws.path('BILLS-106s761enr.pdf.sig0'),
    ]);
    const [root] = readRoots(ws.write('enclosed.pem', enclosed));
    expect(await checkPdfSignatures(bill, [root])).toMatchObject([
      { status: 'trusted', root: expect.stringContaining('Adobe Root CA'), signed_at: '2013-07-25T16:00:23.000Z' },
    ]);
    expect(await checkPdfSignatures(bill, readRoots(real('sigstage-ts_chain.pem')))).toMatchObject([
      { status: 'untrusted' },
    ]);
  });

  it.each([
    ['as published', (bytes) => bytes, { holds: true, covers_whole_file: true }],
    ['appended to', (bytes) => revised(bytes, { 9000: '(more)' }), { holds: true, covers_whole_file: false }],
    ['altered', (bytes) => bytes.map((byte, at) => (at === 11 ? byte ^ 1 : byte)), { holds: false }],
  ])('agrees with pdfsig on an enrolled bill, %s', async (_, change, expected) => {
    const path = ws.write('bill.pdf', change(readFileSync(real('BILLS-106s761enr.pdf'))));
    const [[ours], [theirs]] = [await checkPdfSignatures(path), pdfsig(path)];
    expect(ours).toMatchObject(expected);
    expect(ours).toMatchObject({ ...theirs, signer: expect.stringContaining(theirs.signer) });
  });
});
