// What is checked against the auditor's roots, and what it adds to a verdict.
import { basename } from 'node:path';
import type { Finding } from '../../format/portable/status.js';
import { plural } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import type { Work } from '../../platform/work.js';
import type { Examination } from '../examination.js';
import { laterText, signatureNote, timestampNote, vouchesForFile } from '../portable/signature-words.js';
import type { BasisPart, Contribution } from '../report-types.js';
import { checkSignedSources } from './pdf-signatures.js';
import type { Roots } from './pki/roots.js';
import type { SignedSource, TimestampReport } from './views.js';

export interface RootedOptions {
  readonly roots?: Roots;
  /** Authorities' replies, each about the seal or about one of `reviews`. */
  readonly timestamps?: readonly string[];
  readonly reviews?: readonly string[];
}

function timestampFindings(report: TimestampReport): Finding[] {
  const { status, path } = report;
  const later = laterText(report);
  const finding = (code: string, severity: Finding['severity'], text: string): Finding[] => [
    { code, severity, message: `${basename(path)}: ${text}`, path },
  ];
  return [
    ...(status === 'trusted'
      ? []
      : finding(`timestamp-${status}`, status === 'unchecked' ? 'warning' : 'error', timestampNote(report).text)),
    ...(later ? finding('later-than-timestamp', 'warning', later) : []),
  ];
}

export function timestampContribution({ isSound }: Examination, timestamps: readonly TimestampReport[]): Contribution {
  const trusted = timestamps.filter(({ status }) => status === 'trusted');
  // A timestamp on the seal of a damaged bundle says nothing of what the bundle now holds.
  const [earliest] = isSound ? trusted.flatMap(({ of, time }) => (of === 'seal' ? time : [])).sort() : [];
  const existed = earliest && `existed by ${formatInstant(earliest)}`;
  const reviews = new Set(trusted.flatMap(({ review }) => review?.path ?? [])).size;
  const basis: BasisPart[] = [
    { code: 'seal-timestamped', count: existed ? 1 : 0, text: `the bundle ${existed}` },
    { code: 'reviews-timestamped', count: reviews, text: `${plural(reviews, 'review')} timestamped` },
  ];
  return {
    outside: { timestamps },
    files: timestamps.map(({ path }) => ({ path, about: "An authority's timestamp", flag: '--timestamp' })),
    findings: timestamps.flatMap(timestampFindings),
    basis: basis.filter(({ count }) => count > 0),
    notProven: existed ? { clock: `That any time in the bundle is right: only that all of it ${existed}.` } : {},
  };
}

/** Whether a signer is the publisher is the auditor's to say, so a signature leaves the origin unproven. */
export function signatureContribution(signed: readonly SignedSource[]): Contribution {
  const count = signed.filter(({ signatures }) => signatures.some(vouchesForFile)).length;
  const text = `${plural(count, 'PDF')} signed under the auditor's roots`;
  return {
    outside: { signed_pdfs: signed },
    basis: count > 0 ? [{ code: 'pdfs-signed', count, text }] : [],
    findings: signed.flatMap(({ name, signatures }) =>
      signatures.flatMap((signature): Finding[] => {
        if (signature.holds && !signature.added) return [];
        const code = signature.holds ? 'pdf-changed-after-signing' : `pdf-signature-${signature.status}`;
        return [{ code, severity: 'warning', message: `${name}: ${signatureNote(signature).text}` }];
      }),
    ),
  };
}

/** For the archive, which must still check when the auditor's list has changed. */
export const rootFiles = (paths: readonly string[]): Contribution => ({
  files: paths.map((path) => ({ path, about: "The auditor's root certificates", flag: '--roots' })),
});

export async function checkTimestamps(
  { evidence }: Examination,
  { roots, timestamps = [], reviews = [] }: RootedOptions,
  work: Work,
): Promise<TimestampReport[]> {
  const reports: TimestampReport[] = [];
  for (const path of timestamps) {
    const { checkTimestampOf } = await import('./timestamps.js');
    reports.push(await checkTimestampOf(evidence, reviews, path, roots, work));
  }
  return reports;
}

/** Checks the timestamps and every signed PDF. The result is for the `contributions` of a summary or a workpaper. */
export async function checkOutsideEvidence(
  examination: Examination,
  options: RootedOptions = {},
  work: Work = {},
): Promise<Contribution[]> {
  return [
    timestampContribution(examination, await checkTimestamps(examination, options, work)),
    signatureContribution(await checkSignedSources(examination, options.roots, work)),
  ];
}
