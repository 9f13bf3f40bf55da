// Timestamps and the signatures of PDFs, in words.
import { plural, quoted } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import type { AddedContent } from '../../sources/signatures/added-content.js';
import type { Doubt, OutsideNote, PdfSignature, TimestampReport, Trust } from '../outside/views.js';

const PAGES_NAMED = 20;

const DOUBTS: Readonly<Record<Doubt['code'], (name: string) => string>> = {
  malformed: () => 'it is damaged, or too large to read',
  unreadable: () => 'the PDF could not be read within the limits of time and memory',
  'unknown-method': (name) => `Tieout does not know its method, ${name}`,
  'bad-range': () => 'the bytes that it claims to cover are not a version of this file',
  'content-changed': () => 'the signed content was altered',
  'bad-signature': () => 'its signature is wrong',
  'other-certificate': () => 'it is not tied to the certificate that comes with it',
  'no-certificate': () => "the signer's certificate is neither in it nor among your roots",
  'other-subject': () => 'it is for neither this seal nor a review that was given',
  'weak-hash': (name) => `it rests on the hash ${name}, which can be forged`,
  'weak-certificate': (name) => `the certificate ${name} is too weak to rely on`,
  'not-for-timestamping': (name) => `the certificate ${name} is not for timestamping`,
  'not-for-documents': (name) => `the certificate ${name} is not for signing documents`,
  'certificate-out-of-date': (name) => `the certificate ${name} was not valid at that time`,
  'not-an-authority': (name) => `${name} may not issue such certificates`,
  'constraint-unchecked': (name) => `the certificate ${name} has a restriction that Tieout cannot check`,
  'root-not-listed': (name) => `it leads to ${name}, which is not a root on your list`,
  'no-roots': () => 'you gave no roots to check it against',
};

export const TRUST_LABELS: Readonly<Record<Trust, string>> = {
  trusted: 'Trusted',
  unchecked: 'Unchecked',
  untrusted: 'Not trusted',
  invalid: 'Does not hold',
};

export const REVOCATION = 'Revocation was not checked.';

export const doubtText = ({ code, name = '' }: Doubt): string => DOUBTS[code](quoted(name));

export function stampedThing({ review }: TimestampReport): string {
  return review ? `the review by ${quoted(review.reviewer)}, up to its line ${review.lines},` : 'the seal';
}

export function timestampNote(report: TimestampReport): OutsideNote {
  const { status, time, authority, root, doubt } = report;
  const existed = `${stampedThing(report)} existed by ${formatInstant(time)}`;
  if (status === 'trusted') {
    const text = `${quoted(authority!)} attests that ${existed}. It chains to your root ${quoted(root!)}. ${REVOCATION}`;
    return { tone: 'good', text };
  }
  return status === 'unchecked'
    ? { tone: 'warn', text: `This timestamp is unchecked, because ${doubtText(doubt!)}. It claims that ${existed}.` }
    : { tone: 'bad', text: `This timestamp proves nothing, because ${doubtText(doubt!)}.` };
}

export function laterText({ later, time }: TimestampReport): string | null {
  if (!later) return null;
  const others =
    later.count > 1 ? `, and ${plural(later.count - 1, 'other claims', 'others claim')} to be later too` : '';
  return `The timestamp is of ${formatInstant(time)}, but ${later.first} claims ${formatInstant(later.claims)}${others}. A clock was wrong, or a time was made up.`;
}

function pagesText(pages: readonly number[]): string {
  const more = pages.length > PAGES_NAMED ? ` and ${pages.length - PAGES_NAMED} more` : '';
  return `${pages.length === 1 ? 'page' : 'pages'} ${pages.slice(0, PAGES_NAMED).join(', ')}${more}`;
}

const PARTS = new Map([
  ['AcroForm', 'form fields'],
  ['DSS', 'data for checking signatures'],
  ['Info', "the document's properties"],
  ['Metadata', 'metadata'],
  ['Names', 'attachments, scripts or named places'],
  ['OCProperties', 'the layers that are shown'],
  ['Outlines', 'bookmarks'],
]);

export function addedText(added: AddedContent): string {
  const { pages_added: pages, pages_changed: changed, pages_annotated: annotated, pages_signed: signed } = added;
  const parts = [
    changed.length > 0 && `the content of ${pagesText(changed)} changed`,
    pages.length > 0 && `${pagesText(pages)} added`,
    added.pages_removed > 0 && `${plural(added.pages_removed, 'page')} removed`,
    annotated.length > 0 && `notes, stamps or fields on ${pagesText(annotated)}`,
    signed.length > 0 && `signature fields on ${pagesText(signed)}`,
    ...added.other.map((name) => PARTS.get(name) ?? `the part ${quoted(name)}`),
  ].filter(Boolean);
  return `Added after signing, and not signed: ${plural(added.bytes, 'byte')}${parts.length > 0 ? ` (${parts.join('; ')})` : ''}.`;
}

/** Whether it says who signed every byte of the file. */
export const vouchesForFile = ({ type, status, covers_whole_file: isWhole }: PdfSignature): boolean =>
  type === 'signature' && status === 'trusted' && isWhole;

/** A signature that is trusted for an earlier version is never called so beside the file. */
export const signatureLabel = ({ status, holds, added }: PdfSignature): string =>
  holds && added ? 'Changed after signing' : TRUST_LABELS[status];

function whoAndWhen({ type, signer, signed_at: time, status, time_is_independent: isAttested }: PdfSignature): string {
  const verb = type === 'timestamp' ? 'Timestamped' : 'Signed';
  const who = signer === null ? '' : ` ${status === 'trusted' ? 'by' : 'in the name of'} ${quoted(signer)}`;
  const clock = isAttested ? 'as an authority on your list attests' : "by the signer's own clock";
  return `${verb}${who}${time === null ? '' : ` on ${formatInstant(time)}, ${clock}`}.`;
}

export function signatureNote(signature: PdfSignature): OutsideNote {
  const { holds, doubt, root, added, status, covers_whole_file: isWhole } = signature;
  if (holds === null) return { tone: 'warn', text: `A signature could not be checked, because ${doubtText(doubt!)}.` };
  if (!holds) {
    return { tone: 'bad', text: `${whoAndWhen(signature)} The signature does not hold, because ${doubtText(doubt!)}.` };
  }
  const sentences = [
    whoAndWhen(signature),
    isWhole ? 'The signature holds, and covers the whole file.' : 'The signature holds for an earlier version only.',
    added && addedText(added),
    doubt ? `The signer is not confirmed, because ${doubtText(doubt)}.` : `It chains to your root ${quoted(root!)}.`,
    REVOCATION,
  ];
  return { tone: status === 'trusted' && isWhole ? 'good' : 'warn', text: sentences.filter(Boolean).join(' ') };
}
