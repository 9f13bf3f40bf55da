// Git, FTP and some mail systems rewrite line endings. That still fails a check, but it is worth telling from forgery.

export const LINE_ENDINGS_HINT =
  'Only its line endings differ, as happens when a program copies it as text. Ask for the bundle again, as a zip.';

/** The bytes with every line ending as LF, and as CRLF. */
export function otherLineEndings(bytes: Uint8Array): [lf: Buffer, crlf: Buffer] {
  const lf = Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n');
  return [Buffer.from(lf, 'latin1'), Buffer.from(lf.replaceAll('\n', '\r\n'), 'latin1')];
}
