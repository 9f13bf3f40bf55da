// Notices ids that another program seems to have changed, and words that stand for blank. It changes no cell.
import { describeCellDoubt } from '../portable/damage-words.js';

const SCIENTIFIC = /^\d(?:[.,]\d+)?E\+\d{2,3}$/i;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const DATE = new RegExp(`^(?:\\d{1,2}-${MONTH}(?:-\\d\\d)?|${MONTH}-\\d\\d|\\d{1,2}/\\d{1,2}/\\d{4})$`);
/** How a workbook's date is read. */
const ISO_DATE = /^(19|20)\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])([T ]00:00:00)?$/;
const LIKE_ISO_DATE = /^\d{4}-\d\d-\d\d/;
const ZERO_DECIMALS = /^\d+\.0+$/;
const WRAPPED = /^(=".*"|'\d[\d .-]*)$/;
const NULL_WORD = /^(null|<null>|\(null\)|\[null\]|\\N|#?N\/A|<NA>|NA|NaN|None|#(REF|VALUE)!)$/i;
const LONGEST_NULL_WORD = 7;
/** A spreadsheet keeps 15 significant digits. */
const ROUNDED = /^[1-9]\d{14}0+$/;
/** Ids shorter than this are too often plain counters to be judged by their length. */
const SHORTEST_PADDED = 5;
const LONGEST_COUNTED = 32;

export interface CellDoubt {
  readonly code: 'scientific' | 'date' | 'point' | 'rounded' | 'short' | 'wrapped' | 'padded' | 'null-word';
  readonly of: 'id' | 'value';
  readonly count: number;
  /** The first such cell, and where it is. */
  readonly example: string;
  readonly line: number;
  /** The step that mends it, where one can. A null word is mended by naming it as blank. */
  readonly step: string | null;
}

interface Sighting {
  count: number;
  readonly id: string;
  readonly line: number;
}

type Sign = CellDoubt['code'] | 'iso-date' | 'null-value';

function stepFor(sign: Sign, id: string): string | null {
  if (sign === 'wrapped') return id[0] === '=' ? 'remove:="' : 'extract:^.?(\\d.*)';
  if (sign === 'point') return id[0] === '0' ? 'extract:^(\\d+)' : 'number:0';
  return sign === 'padded' ? 'trim' : null;
}

export class IdDamageWatch {
  private readonly signs = new Map<Sign, Sighting>();
  private hasDecimals = false;
  /** Some id is shaped like an ISO date and is none; some id has quite another shape. */
  private hasDateShape = false;
  private hasOtherShape = false;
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
    } else if (id.charCodeAt(0) <= 32 || id.charCodeAt(length - 1) <= 32) this.note('padded', id, line);
    else if (digits === 1 && SCIENTIFIC.test(id)) this.note('scientific', id, line);
    else if (digits > 0 && id[digits] === '.') {
      if (ZERO_DECIMALS.test(id)) this.note('point', id, line);
      else this.hasDecimals = true;
    } else if (digits <= 2 && length <= 10 && DATE.test(id)) this.note('date', id, line);
    else if (digits === 0 && WRAPPED.test(id)) this.note('wrapped', id, line);
    else if (digits === 0 && length <= LONGEST_NULL_WORD && NULL_WORD.test(id)) this.note('null-word', id, line);
    else if (digits === 4 && ISO_DATE.test(id)) this.note('iso-date', id, line);
    else if (digits === 4 && LIKE_ISO_DATE.test(id)) this.hasDateShape = true;
    else this.hasOtherShape = true;
  }

  /** A raw value that was not taken as blank. */
  seeValue(raw: string, line: number): void {
    if (raw.length <= LONGEST_NULL_WORD && NULL_WORD.test(raw)) this.note('null-value', raw, line);
  }

  doubts(): CellDoubt[] {
    const longIds = this.unpadded.slice(16).reduce((sum, sighting) => sum + (sighting?.count ?? 0), 0);
    const isTelling = (sign: Sign, count: number): boolean => {
      // One long id in ten ends in a zero by chance.
      if (sign === 'rounded') return count === longIds;
      if (sign === 'point') return !this.hasDecimals;
      return sign !== 'iso-date' || (this.hasOtherShape && !this.hasDateShape);
    };
    const found = [...this.signs].flatMap(([sign, { count, id, line }]): CellDoubt[] => {
      const code = sign === 'iso-date' ? 'date' : sign === 'null-value' ? 'null-word' : sign;
      const of = sign === 'null-value' ? 'value' : 'id';
      return isTelling(sign, count) ? [{ code, of, count, example: id, line, step: stepFor(sign, id) }] : [];
    });
    const short = this.shortIds();
    if (!short) return found;
    const { count, id, line, fullLength } = short;
    return [...found, { code: 'short', of: 'id', count, example: id, line, step: `pad:${fullLength}` }];
  }

  /** `unit` is what the lines given to `see` count. */
  warnings(fileName: string, unit = 'line'): string[] {
    return this.doubts().map((doubt) => describeCellDoubt(doubt, fileName, unit));
  }

  private note(sign: Sign, id: string, line: number): void {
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
