import { beforeAll, describe, expect, it } from 'vitest';
import { checkPdfSignatures, readRoots, verify } from '../../../../core/index.js';
import { signatureNote } from '../../../../core/verifier/portable/signature-words.js';
import { testAuthority } from '../../../support/authority.js';
import { sealed } from '../../../support/evidence.js';
import { codesOf, stampTable } from '../../../support/reviewing.js';
import { fillSignature, pdfsig, revised, signatureField, signedPdf } from '../../../support/signed-pdfs.js';
import { lacksProgram, workspace } from '../../../support/workspace.js';
import { pdfOf, stream, text } from '../../sources/pdf/handmade.js';

describe.skipIf(lacksProgram('openssl') || lacksProgram('pdfsig'))("a PDF's signatures", () => {
  const ws = workspace();
  const PAGES = [text(72, 700, 'A fictional ordinance'), text(72, 700, '007 is Commercial')];
  let pki, clerk, roots, original;
  const by =
    (signer, flags = '-md sha256') =>
    (bytes) =>
      pki.cms(bytes, signer, flags);
  beforeAll(() => {
    pki = testAuthority(ws);
    clerk = pki.certify('Fictional Clerk', 'documents', pki.root, { rsa: 2048 });
    roots = readRoots(pki.root.cert);
    original = signedPdf(PAGES, by(clerk));
  });
  const check = (bytes, given = roots) => checkPdfSignatures(ws.write('a.pdf', bytes), given ?? undefined);
  const replaced = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
  const rewritten = () => revised(original, { 7: stream('', text(72, 700, '007 is Suburban Ranch')) });
  const page = (content, more = '') => `<</Type/Page/Parent 2 0 R/Contents ${content} 0 R${more}>>`;
  const nothing = { pages_added: [], pages_changed: [], pages_removed: 0, pages_annotated: [], pages_signed: [] };

  const TWINS = {
    signed: [() => original, [{ status: 'trusted', root: 'Fictional Root', added: null, revocation_checked: false }]],
    altered: [
      () => replaced(original, '007 is', '008 is'),
      [{ status: 'invalid', doubt: { code: 'content-changed' } }],
    ],
    'a page rewritten': [rewritten, [{ added: { ...nothing, pages_changed: [2] } }]],
    'a note added': [
      () => revised(original, { 6: page(7, '/Annots[<</Subtype/FreeText/Rect[0 0 99 99]/Contents(Repealed)>>]') }),
      [{ added: { ...nothing, pages_annotated: [2] } }],
    ],
    'a page added': [
      () => {
        const tree = /<<\/Type\/Pages.*/
          .exec(original.toString('latin1'))[0]
          .replace('Count 2', 'Count 3')
          .replace('6 0 R', '6 0 R 8 0 R');
        return revised(original, { 2: tree, 8: page(9), 9: stream('', text(72, 700, 'Exhibit B')) });
      },
      [{ added: { ...nothing, pages_added: [3] } }],
    ],
    'bytes after its end': [
      () => Buffer.concat([original, Buffer.from('\n% more\n')]),
      [{ added: { ...nothing, bytes: 8 } }],
    ],
    'a second signature': [
      () => {
        const catalog = '<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[3 0 R 8 0 R]/SigFlags 3>>>>';
        const next = revised(original, { 1: catalog, 6: page(7, '/Annots[8 0 R]'), 8: signatureField('Mayor', 6) });
        return fillSignature(next, by(pki.certify('Fictional Mayor', 'documents', pki.root)));
      },
      [{ added: { ...nothing, pages_signed: [2] } }, { status: 'trusted', added: null }],
    ],
  };

  it.each(Object.keys(TWINS))('agrees with pdfsig on a twin: %s', async (name) => {
    const [make, expected] = TWINS[name];
    const found = await check(make());
    expect(found).toMatchObject(expected);
    expect(found).toMatchObject(pdfsig(ws.path('a.pdf')));
  });

  it('confirms no signer without roots, under another root, or with an unfit certificate', async () => {
    const outcome = async (...given) =>
      (await check(...given)).map(({ status, holds, doubt }) => [status, holds, doubt.code]);
    expect(await outcome(original, null)).toEqual([['unchecked', true, 'no-roots']]);
    const impostor = pki.certify('Fictional Clerk', 'documents', pki.certify('Fictional Root', 'authority'));
    expect(await outcome(signedPdf(PAGES, by(impostor)))).toEqual([['untrusted', true, 'root-not-listed']]);
    const server = pki.certify('Fictional Clerk', 'server', pki.root);
    expect(await outcome(signedPdf(PAGES, by(server)))).toEqual([['untrusted', true, 'not-for-documents']]);
    expect(await outcome(signedPdf(PAGES, by(clerk, '-md sha1')))).toEqual([['untrusted', true, 'weak-hash']]);
  });

  it("takes a document's timestamp for a time, and not for a publisher", async () => {
    const stamped = signedPdf(PAGES, (bytes) => pki.token(pki.reply(pki.request(bytes))), 'ETSI.RFC3161');
    expect(await check(stamped)).toMatchObject([{ type: 'timestamp', status: 'trusted', time_is_independent: true }]);
    expect(await check(replaced(stamped, '007 is', '008 is'))).toMatchObject([{ holds: false }]);
  });

  it('says so where a signature is malformed or its range is wrong, and finds none in an unsigned file', async () => {
    const nested = signedPdf(PAGES, () => Buffer.from('3080'.repeat(1400), 'hex'));
    expect(await check(nested)).toMatchObject([{ status: 'invalid', doubt: { code: 'malformed' } }]);
    const shifted = replaced(original, '/ByteRange[0', '/ByteRange[1');
    expect(await check(shifted)).toMatchObject([
      { status: 'invalid', covers_whole_file: false, doubt: { code: 'bad-range' } },
    ]);
    expect(await check('%PDF-1.7 /ByteRange')).toMatchObject([{ holds: null, doubt: { code: 'unreadable' } }]);
    expect(await check(pdfOf([text(72, 700, 'About /ByteRange')]))).toEqual([]);
  });

  it('counts in the basis only if it covers the whole file, and names what came later', async () => {
    const report = async (name, bytes) => {
      await stampTable(ws, name, 'claims.csv', 'parcel_id,raw_value\n007,Commercial\n', {
        source: ws.write(`${name}.pdf`, bytes),
      });
      const { bundle, signers } = await sealed(ws, ws.path(name));
      return verify(bundle, { signers, roots: [pki.root.cert] });
    };
    const whole = await report('whole', original);
    expect(whole.basis.others).toMatchObject([{ code: 'pdfs-signed', count: 1 }]);
    expect(signatureNote(whole.outside.signed_pdfs[0].signatures[0]).text).toMatch(
      /by "Fictional Clerk".*whole file.*Revocation was not checked/,
    );
    const later = await report('later', rewritten());
    expect(later.basis.others).toEqual([]);
    expect(codesOf(later)).toContain('pdf-changed-after-signing');
    expect(signatureNote(later.outside.signed_pdfs[0].signatures[0])).toMatchObject({
      tone: 'warn',
      text: expect.stringContaining('the content of page 2 changed'),
    });
    expect(later.not_proven).toEqual(whole.not_proven);
  });
});
