// What every workpaper is made from, and the words that they share.
import { basename, resolve } from 'node:path';
import { STATUS_LABELS, type Finding, type ShownStatus } from '../../../format/portable/status.js';
import { formatCount, plural, quoted } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import { VERSION } from '../../../platform/version.js';
import type { Match } from '../../../sources/passages/portable/document.js';
import type { Comparison } from '../../../verifier/compare/views.js';
import type { Examination } from '../../../verifier/examination.js';
import { MANNER_LABELS, verdictText } from '../../../verifier/portable/conclusions.js';
import type { RecordRow, SourceColumns, SourcePlace } from '../../../verifier/records/views.js';
import type { Contribution, SealStatus, VerifySummary } from '../../../verifier/report-types.js';
import type { ReviewSettlement } from '../../../verifier/review/settle.js';
import type { engagementIn } from '../../../verifier/review/statements.js';
import type { Conclusion, Manner, ReviewDetail, Signed } from '../../../verifier/review/views.js';
import { note, present, table, type Block, type Cell, type TableRow, type Tone } from '../blocks.js';

/** A picture of a record's evidence, drawn by the window. */
export interface Excerpt {
  readonly png: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly caption: string;
}

export interface Basis {
  readonly examination: Examination;
  readonly settlement: ReviewSettlement;
  readonly summary: VerifySummary;
  findings(): Iterable<Finding>;
  readonly since: Comparison | undefined;
  readonly contributions: readonly Contribution[];
  /** The auditor's own name for the engagement or the paper. */
  readonly reference: string | undefined;
  readonly engagement: ReturnType<typeof engagementIn>;
  /** By the record's current entry. */
  readonly excerpts: ReadonlyMap<number, Excerpt>;
  readonly madeAt: Date;
}

export const STATUS_TONES: Readonly<Record<ShownStatus | 'retired', Tone>> = {
  verified: 'good',
  'needs-review': 'warn',
  failed: 'bad',
  irrecoverable: 'neutral',
  quarantined: 'neutral',
  unstamped: 'neutral',
  pending: 'neutral',
  retired: 'neutral',
};

export const SEAL_WORDS: Readonly<Record<SealStatus, Exclude<Cell, string | number>>> = {
  trusted: { text: 'Good, by a trusted key', tone: 'good' },
  'signer-unchecked': { text: 'Good, but the key was not checked against a list', tone: 'warn' },
  untrusted: { text: 'By a key that is not on the trusted list', tone: 'bad' },
  invalid: { text: 'Missing or not valid', tone: 'bad' },
};

/** The order in which workpapers list changes: the most telling first. */
export const CHANGE_ORDER = ['value_changed', 'removed', 'retired', 'added', 'restamped'] as const;
export const countChanges = ({ counts }: Comparison): number =>
  counts.changed + counts.removed + counts.retired + counts.added;

export const statusLabel = (status: ShownStatus | 'retired'): string =>
  status === 'retired' ? 'Retired' : STATUS_LABELS[status];
export const statusCell = (status: ShownStatus | 'retired'): Cell => ({
  text: statusLabel(status),
  tone: STATUS_TONES[status],
});
export const mannerCell = (manner: Manner): Cell =>
  manner === 'none'
    ? MANNER_LABELS.none
    : { text: MANNER_LABELS[manner], tone: manner.endsWith('exception') ? 'bad' : 'signed' };

export const evidenceName = ({ examination }: Basis): string => basename(resolve(examination.evidence.path));
export const madeLine = ({ madeAt }: Basis): string => `${formatInstant(madeAt.toISOString())}, with Tieout ${VERSION}`;
export const footerOf = ({ summary }: Basis): string => `Seal digest ${summary.seal.digest ?? 'missing'}`;

export const placeText = (place: SourcePlace): string =>
  `${place.unit} ${place.number}${place.confirmed ? '' : ' (as claimed, not confirmed)'}`;

const MATCH_WORDS: Readonly<Record<Match, string>> = {
  agrees: 'Agrees: it gives this id this value',
  differs: 'Differs: it gives this id another value, or the claim is its old one',
  mentioned: 'Mentioned: no value can be tied to the id',
  'not-found': 'Not found: the document does not name this id',
};

/** Of a record whose source is prose. */
export function passageFacts({ match, quote, page, ocr }: RecordRow): (readonly [string, Cell])[] {
  if (!match) return [];
  const tone = match === 'agrees' ? 'neutral' : 'warn';
  return present<readonly [string, Cell]>([
    quote && [page === undefined ? 'Quotation' : `Quotation, page ${page}`, `“${quote}”`],
    ['The passage', { text: `${MATCH_WORDS[match]}.${ocr ? ' Read by OCR, which can misread.' : ''}`, tone }],
  ]);
}

export function columnsText({ id_columns, raw_column, sheet }: SourceColumns): string {
  return `column ${quoted(raw_column)}, with the id in ${id_columns.map(quoted).join(' + ')}${sheet === null ? '' : `, sheet ${quoted(sheet)}`}`;
}

/** A name in a review is its author's own claim, so it is marked unless the key is trusted. */
export function reviewerName({ summary, trustedAs }: ReviewDetail): string {
  const claimed = summary.reviewer ?? basename(summary.path);
  if (summary.status !== 'trusted')
    return `${claimed} (${summary.status === 'invalid' ? 'damaged review' : 'key not trusted'})`;
  return trustedAs === null || trustedAs === claimed ? claimed : `${claimed} (trusted as ${trustedAs})`;
}

export interface Concluded {
  readonly conclusion: Conclusion;
  readonly review: ReviewDetail;
}

export function allConclusions({ settlement }: Basis): Concluded[] {
  return settlement.details.flatMap((review) => review.conclusions.map((conclusion) => ({ conclusion, review })));
}

export function remarksOf({ note, lateReason }: Signed): string[] {
  return present([note && `Note: ${note}`, lateReason !== null && `Added after completion: ${lateReason}`]);
}

export function conclusionRow({ conclusion, review }: Concluded): TableRow {
  const { subject, label, verdict, items, box, standing, at } = conclusion;
  const isReplaced = !standing && verdict !== 'withdraw';
  const text = verdictText(conclusion) + (isReplaced ? ' (no longer stands)' : '');
  const details = present([
    subject.type === 'group' &&
      subject.kind === 'records' &&
      `${subject.key}${subject.only ? ', its verified records only' : ''}`,
    ...remarksOf(conclusion),
    box && `Evidence marked on page ${box.page}.`,
  ]);
  const verdictCell: Cell = standing ? { text, tone: verdict === 'exception' ? 'bad' : 'signed' } : text;
  return { cells: [label, items, verdictCell, reviewerName(review), formatInstant(at)], detail: details.join('\n') };
}

export const CONCLUSION_COLUMNS = ['Subject', 'Items', 'Conclusion', 'By', 'When'];

/** A table of the first items, and a note of how many are left to the workbook. */
export function firstRows<T>(
  columns: readonly string[],
  items: readonly T[],
  most: number,
  toRow: (item: T, at: number) => TableRow,
  total = items.length,
): Block[] {
  const rest = `The first ${formatCount(most)} of ${plural(total, 'row')} are shown. The Excel workpaper has them all.`;
  return present([table(columns, items.slice(0, most).map(toRow)), total > most && note(rest)]);
}
