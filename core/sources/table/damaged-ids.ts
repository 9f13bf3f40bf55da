// Notices ids that a spreadsheet seems to have changed. It only warns: an id is always kept as written.
import { plural, quoted } from '../../platform/portable/text.js';

const SCIENTIFIC = /^\d(?:[.,]\d+)?E\+\d{2,3}$/i;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const DATE = new RegExp(`^(?:\\d{1,2}-${MONTH}(?:-\\d\\d)?|${MONTH}-\\d\\d|\\d{1,2}/\\d{1,2}/\\d{4})$`);
const WITH_POINT = /^\d+\.0$/;
/** A spreadsheet keeps 15 significant digits. */
const ROUNDED = /^[1-9]\d{14}0+$/;
/** Ids shorter than this are too often plain counters to be judged by their length. */
const SHORTEST_PADDED = 5;
const LONGEST_COUNTED = 32;

const SIGNS = {
  scientific: 'in scientific notation, as a spreadsheet writes a long number',
  date: 'written as a date, as a spreadsheet rewrites an id such as 3-12',
  point: 'ending in .0, as a spreadsheet or data frame writes an id that it took for a number',
  rounded: 'ending in zeros after 15 digits, where a spreadsheet rounds a number',
} as const;

interface Sighting {
  count: number;
  readonly id: string;
  readonly line: number;
}

export class IdDamageWatch {
  private readonly signs = new Map<keyof typeof SIGNS, Sighting>();
  /** Ids of digits alone that begin with 1 to 9, by length. */
  private readonly unpadded: (Sighting | undefined)[] = new Array<undefined>(LONGEST_COUNTED + 1).fill(undefined);
  /** How many begin with 0, by length. */
  private readonly padded = new Uint32Array(LONGEST_COUNTED + 1);

  see(id: string, line: number): void {
    const { length } = id;
    if (length === 0 || length > LONGEST_COUNTED) return;
    let digits = 0;
    while (digits < length && id.charCodeAt(digits) >= 48 && id.charCodeAt(digits) <= 57) digits++;
    if (digits === length) {
      if (length > 1 && id.charCodeAt(0) === 48) this.padded[length]++;
      else (this.unpadded[length] ??= { count: 0, id, line }).count++;
      if (length > 15 && ROUNDED.test(id)) this.note('rounded', id, line);
    } else if (digits === 1 && SCIENTIFIC.test(id)) this.note('scientific', id, line);
    else if (digits === length - 2 && WITH_POINT.test(id)) this.note('point', id, line);
    else if (digits <= 2 && length <= 10 && DATE.test(id)) this.note('date', id, line);
  }

  /** `unit` is what the lines given to `see` count. */
  warnings(fileName: string, unit = 'line'): string[] {
    const sentence = ({ count, id, line }: Sighting, what: string): string =>
      `${fileName} has ${plural(count, 'id')} ${what} (${quoted(id)} on ${unit} ${line}). ` +
      'Ids are kept as written; if these are damaged, export the file again with the id column as text.';
    const longIds = this.unpadded.slice(16).reduce((sum, sighting) => sum + (sighting?.count ?? 0), 0);
    const found = [...this.signs]
      // One long id in ten ends in a zero by chance.
      .filter(([sign, { count }]) => sign !== 'rounded' || count === longIds)
      .map(([sign, sighting]) => sentence(sighting, SIGNS[sign]));
    const short = this.shortIds();
    if (!short) return found;
    const what = `shorter than the others' ${short.fullLength} digits, as when a spreadsheet has dropped leading zeros`;
    return [...found, sentence(short, what)];
  }

  private note(sign: keyof typeof SIGNS, id: string, line: number): void {
    const sighting = this.signs.get(sign);
    if (sighting) sighting.count++;
    else this.signs.set(sign, { count: 1, id, line });
  }

  /** Short ids count as damaged beside ids that kept their zeros, or beside long ids that are not simply a count. */
  private shortIds(): (Sighting & { fullLength: number }) | undefined {
    const paddedLength = this.padded.findLastIndex((count) => count > 0);
    const fullLength = paddedLength > 0 ? paddedLength : this.unpadded.findLastIndex(Boolean);
    const shorter = this.unpadded.slice(0, Math.max(0, fullLength)).filter((sighting) => sighting !== undefined);
    if (shorter.length === 0) return undefined;
    const isCounter = shorter[0].id.length < Math.max(4, fullLength - 3);
    if (paddedLength < 0 && (fullLength < SHORTEST_PADDED || isCounter)) return undefined;
    const first = shorter.reduce((one, other) => (other.line < one.line ? other : one));
    return { ...first, count: shorter.reduce((sum, { count }) => sum + count, 0), fullLength };
  }
}
