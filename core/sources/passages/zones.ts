// Reads the name of a zone: "C-2", "C-2 Retail Commercial", "Transitional Residential (TR) District".
import { matchAt } from './match-at.js';
import type { Span } from './portable/document.js';
import {
  BEFORE_ZONE,
  CHIEF_ZONE_WORDS,
  KIND_WORDS,
  NOT_A_ZONE,
  QUALIFIES_CODE,
  SAYS_CONDITIONAL,
  SECOND_LAYER,
  STOP_WORDS,
  USE_IS_PART_OF_NAME,
  ZONE_WORDS,
} from './vocabulary/zones.js';

export interface Zone extends Span {
  readonly code: string | null;
  /** Without "District" and the like. */
  readonly name: string | null;
  readonly isLayer: boolean;
  /** Words beside its code may make another zone of it, as in "C-2 Conditional". */
  readonly isQualified: boolean;
}

const MAX_WORDS = 16;
const WORD = /(?:[A-Z]{1,4}(?: -|- )(?=\d))?[\p{L}\d]+(?:[-./&+][\p{L}\d]+)*\+?/uy;
const GAP = /["']?(?: ?[,:-] ?| |(?=\())["']?/y;
const IN_BRACKETS = /[([]"?([^()[\]\n]{1,80}?)"?[)\]]/y;

/** "SemiIndustry" is a word whose dash was lost at the end of a line. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];
const isZoneWord = (word: string): boolean => ZONE_WORDS.has(wordsOf(word)[0]);

function isCode(word: string): boolean {
  const lower = word.toLowerCase();
  if (!/^\d{0,2}-?[A-Z]/.test(word) || /[a-z]{3}|[A-Za-z]{6}|^[A-Z][a-z]+$|\d{6}|^\d+(?:ST|ND|RD|TH)$/.test(word))
    return false;
  return !KIND_WORDS.has(lower) && !NOT_A_ZONE.has(lower) && !wordsOf(lower).every((part) => ZONE_WORDS.has(part));
}

class ZoneReader {
  private code: string | null = null;
  private name = '';
  private kind = '';
  private end: number;
  /** What was read last. */
  private last: 'nothing' | 'code' | 'name' | 'closed' = 'nothing';

  constructor(
    private readonly text: string,
    private readonly start: number,
  ) {
    this.end = start;
  }

  read(): Zone | null {
    for (let count = 0; count < MAX_WORDS; count++) {
      const gap = count === 0 ? '' : matchAt(GAP, this.text, this.end)?.[0];
      if (gap === undefined || !(this.takeBrackets(gap) || this.takeWord(gap))) break;
    }
    const name = (USE_IS_PART_OF_NAME.test(this.name) ? this.name : this.name.replace(/(?:^| )use$/i, '')) || null;
    const words = wordsOf(name ?? '');
    const known = words.filter((word) => ZONE_WORDS.has(word)).length;
    const isTitled =
      this.code !== null || /^[A-Z]/.test(name ?? '') || words.some((word) => CHIEF_ZONE_WORDS.has(word));
    const isNamed =
      (isTitled && known > 0 && (this.code !== null || known * 2 >= words.length)) || /district|zone/i.test(this.kind);
    const isOther = words.some((word) => NOT_A_ZONE.has(word));
    const isPlainCode = this.code !== null && (/[\d-]/.test(this.code) || name === null || isNamed);
    if (!isPlainCode && (!isNamed || name === null || isOther)) return null;
    if (isOther && !/[\d-]/.test(this.code!)) return null;
    const isLayer = SECOND_LAYER.test(this.text.slice(this.start, this.end));
    const isQualified =
      this.code !== null &&
      !isOther &&
      (QUALIFIES_CODE.test(name ?? '')
        ? !SAYS_CONDITIONAL.test(this.code)
        : words.length === 1 && known === 0 && this.last === 'name');
    return { start: this.start, end: this.end, code: this.code, name: isOther ? null : name, isLayer, isQualified };
  }

  private takeBrackets(gap: string): boolean {
    const held = gap.includes(',') ? null : matchAt(IN_BRACKETS, this.text, this.end + gap.length);
    if (!held) return false;
    const [whole, inner] = held;
    if (isCode(inner) && !inner.includes(' ') && this.code === null) this.code = inner;
    else if (this.last === 'code' && /^(?:[a-z]{1,2}|[A-Z\d][A-Z\d./-]{0,7})$/.test(inner) && !isZoneWord(inner))
      this.code += gap + whole;
    else if (this.name === '' && wordsOf(inner).some((word) => ZONE_WORDS.has(word))) {
      this.name = inner.replace(/(?: (?:zoning|district|zone))+$/i, '');
      this.last = 'closed';
    } else return false;
    if (this.last === 'name') this.last = 'closed';
    if (this.last === 'nothing') this.last = 'code';
    this.end += gap.length + whole.length;
    return true;
  }

  private takeWord(gap: string): boolean {
    const at = this.end + gap.length;
    const token = matchAt(WORD, this.text, at)?.[0] ?? (this.text[at] === '&' ? '&' : undefined);
    if (token === undefined) return false;
    // "RT-Residential" is a code and then a name.
    const [, lead, rest] = /^(.+?)-(\p{L}{4}.*)$/u.exec(token) ?? [];
    const word = lead && isCode(lead) && (isZoneWord(rest) || /[a-z]/.test(rest)) ? lead : token;
    const lower = word.toLowerCase();
    const isJoined = !/[,:-]/.test(gap);
    const isSuffix =
      this.last === 'code' &&
      gap === ' ' &&
      /^[A-Z](?:[.,;)]| \(| district| zon|\n)/i.test(this.text.slice(at, at + 10)) &&
      /^[A-Z]$/.test(word);
    const isStop = STOP_WORDS.has(lower) && !isSuffix && !(this.last === 'nothing' && isCode(word) && word.length <= 2);
    if (KIND_WORDS.has(lower) && isJoined && this.last !== 'nothing') {
      this.kind += ` ${word}`;
      if (this.name !== '') this.last = 'closed';
    } else if (isStop || word === '&') {
      if (this.last !== 'name' || !/^(?:and|&|to|of)$/.test(lower) || !this.goesOn(lower, at + word.length + 1))
        return false;
      this.name += gap + word;
    } else if (isCode(word) && this.code === null && (word.length > 1 || this.last === 'nothing')) {
      this.code = word.replace(' ', '');
      this.last = this.name === '' ? 'code' : 'closed';
    } else if (this.last === 'code' && this.kind === '' && !gap.includes(',') && this.extendsCode(word, at)) {
      this.code += gap + word;
    } else if (
      this.last === 'closed' ||
      (this.last === 'name' && gap.includes(':')) ||
      (!isJoined && !isZoneWord(word) && (gap.includes(',') || !/^[A-Z]/.test(word)))
    )
      return false;
    else if (this.last !== 'name' && !/^[A-Z]/.test(word) && !isZoneWord(word)) return false;
    else {
      this.name += this.name === '' ? word : gap + word;
      this.last = 'name';
    }
    this.end = at + word.length;
    return true;
  }

  /** "RM 15" and "C-2 PD" are whole codes. */
  private extendsCode(word: string, at: number): boolean {
    if (/^[\d.]{1,4}$/.test(word))
      return !/^ (?:acres?|feet|square)/i.test(this.text.slice(at + word.length, at + word.length + 8));
    return isCode(word) && (word.length <= 3 || /[\d-]/.test(word));
  }

  /** "Office and Institutional" is one name, unless what follows is a zone with a code of its own, or a layer. */
  private goesOn(link: string, at: number): boolean {
    if (link === 'to' && !/(?:low|medium|moderate)$/i.test(this.name)) return false;
    if (!isZoneWord(matchAt(WORD, this.text, at)?.[0] ?? '')) return false;
    const next = /^[^,;.\n]{0,60}/.exec(this.text.slice(at, at + 60))![0];
    return !SECOND_LAYER.test(next) && !(this.code !== null && /\([A-Z]/.test(next));
  }
}

/** The zone that is named at `at`, after any "the" or "a". */
export function zoneAt(text: string, at: number): Zone | null {
  const skipped = matchAt(BEFORE_ZONE, text, at)![0];
  // In ordinary case, a capital "A" is a zone's code and no article.
  const letter = /(?<![\w])A["']? +$/.exec(skipped);
  const isLetter =
    letter !== null && /^(?:[A-Z][a-z]|AGRI|\()/.test(text.slice(at + skipped.length, at + skipped.length + 4));
  return new ZoneReader(text, at + (isLetter ? letter.index : skipped.length)).read();
}

/** The zones of a list such as "C-2 Retail, I-2 Industrial and the Highway Overlay District". */
export function zonesAt(text: string, at: number): Zone[] {
  const zones: Zone[] = [];
  for (let zone = zoneAt(text, at); zone && zones.length < 12;) {
    zones.push(zone);
    const link = matchAt(/["']?(?: with [a-z]+)?(?:,? (?:and\/or|and|or|&)|,| ?\/) /iy, text, zone.end);
    zone = link && zoneAt(text, zone.end + link[0].length);
  }
  return zones;
}
