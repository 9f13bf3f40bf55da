import { visible } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import { VERSION } from '../../platform/version.js';
import type { VerifySummary } from '../../verifier/report-types.js';

const EXIT_CODES = { pass: 0, fail: 1, incomplete: 3 };

/** The archive's README.txt. `verifyArguments` name files of the archive. */
export function instructions(
  { verdict, basis, seal, reviews }: VerifySummary,
  verifyArguments: readonly string[],
): string {
  const heads = reviews.map(
    ({ reviewer, head }) =>
      `  Review by ${visible(reviewer ?? 'an unknown reviewer')}, last line: ${head ?? 'damaged'}\n`,
  );
  return `AUDIT ARCHIVE
Made ${formatInstant(new Date().toISOString())} with Tieout ${VERSION}.

  Verdict: ${verdict.toUpperCase()}
  ${visible(basis.text)}
  Seal digest: ${seal.digest ?? 'missing'}
${heads.join('')}
WHAT IS HERE
  workpapers/   The report, the workbook and the exception register. Start with workpaper.pdf.
  bundle/       The client's sealed evidence, as it was received.
  reviews/      Each reviewer's signed conclusions, with any copies of sources that they obtained themselves.
  earlier/      The earlier bundle and its reviews, if one was compared.
  trust/        The keys that the auditor trusted, and any timestamps and root certificates.
  SHA256SUMS    The SHA-256 of every other file.

HOW TO CHECK IT
Work in this folder, unzipped. No network is needed.

1. That no file was damaged:

  sha256sum -c SHA256SUMS

2. That the evidence and the reviews give the verdict above. It exits ${EXIT_CODES[verdict]}, and prints the same digests:

  tieout verify ${verifyArguments.join(' ')}

   In the window: open the bundle, load the list of signers on the Overview and the reviews under Reviews, and choose
   any earlier bundle under Compare.

3. Without Tieout: the bundle's own README.txt says how to check its seal and its files.

The workpapers, this file and SHA256SUMS are not signed, and a list of keys cannot vouch for itself. To rule out a
replaced archive, compare the digests above and the keys in trust/ with those in your own records.
`;
}
