import { X509Certificate } from 'node:crypto';
import { readLimitedFile } from '../../../platform/limited-file.js';
import { TieoutError } from '../../../platform/errors.js';

const MAX_BYTES = 4 << 20;
const PEM = /-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----([^-]*)-----END /g;

/** The auditor's own certificates, each in DER. A chain must end at one of them that is its own issuer. */
export type Roots = readonly Uint8Array[];

function parseRoots(bytes: Buffer, file: string): Uint8Array[] {
  // Without its NULs, PEM that Windows saved as UTF-16 is PEM again.
  const blocks = [...bytes.toString('latin1').replaceAll('\0', '').matchAll(PEM)];
  const encoded = blocks.length > 0 ? blocks.map(([, base64]) => Buffer.from(base64, 'base64')) : [bytes];
  return encoded.map((der, at) => {
    try {
      return new X509Certificate(der).raw;
    } catch (cause) {
      throw new TieoutError('bad-roots', 'This is not a certificate in PEM or DER.', {
        file,
        place: blocks.length > 0 ? `certificate ${at + 1}` : undefined,
        remedy: "Get the authority's root certificate from the authority itself, as a .pem, .crt or .cer file.",
        cause,
      });
    }
  });
}

/** Each file is one certificate in DER, or any number in PEM, whatever its name. */
export function readRoots(files: string | readonly string[]): Roots {
  return [files].flat().flatMap((file) => parseRoots(readLimitedFile(file, MAX_BYTES, 'A list of roots'), file));
}
