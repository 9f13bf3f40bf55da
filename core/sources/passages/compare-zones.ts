// Whether a claim is a zone's whole code or whole name.
import { ZONE_WORDS } from './vocabulary/zones.js';
import { wordsOf, zoneAt, type Zone } from './zones.js';

/** `unsure` where one gives a code and the other a name, or one is a shortening of the other. */
export type Likeness = 'same' | 'other' | 'unsure';

/** R-1 is R1; but R-1-5, R-1.5 and R-15 are three zones. */
const codeKey = (code: string): string =>
  code
    .toUpperCase()
    .replace(/(?<=\d)[\s‐-―−-]+(?=\d)/g, '_')
    .replace(/(?<!\d)\.|\.(?!\d)|[\s()"'‐-―−-]/g, '');

const nameKey = (name: string): string =>
  wordsOf(name.replaceAll('&', ' and '))
    .join(' ')
    .replace(/(?:(?<!mixed|multiple|special|conditional) use)?(?: (?:zoning|district|zone|classification))*$/, '')
    .replace(/ (?!\d)/g, '');

const withoutQualifier = (code: string): string =>
  codeKey(code.replace(/ ?\(.*|[ /].*|-(?:C[UDZ]?|P|PD|PUD|S|H)$/, ''));

function compareParts(claimed: Pick<Zone, 'code' | 'name'>, zone: Zone): Likeness {
  if (claimed.code !== null && zone.code !== null) {
    const [one, other] = [codeKey(claimed.code), codeKey(zone.code)];
    if (one !== other)
      return withoutQualifier(claimed.code) === other || withoutQualifier(zone.code) === one ? 'unsure' : 'other';
    return claimed.name === null || (zone.name !== null && nameKey(claimed.name) === nameKey(zone.name))
      ? 'same'
      : 'unsure';
  }
  if (claimed.name === null || zone.name === null) return 'unsure';
  if (nameKey(claimed.name) === nameKey(zone.name)) return claimed.code === null ? 'same' : 'unsure';
  const [one, other] = [claimed.name, zone.name].map((name) =>
    wordsOf(name).map((word) =>
      word
        .replace(/^single$/, 'one')
        .replace(/^multiple$/, 'multi')
        .replace(/^res$/, 'residential'),
    ),
  );
  const isWithin = (few: string[], many: string[]): boolean =>
    few.every((word) => many.some((each) => each.startsWith(word.slice(0, 6))));
  const isKnown = [...one, ...other].every((word) => ZONE_WORDS.has(word));
  return isKnown && !isWithin(one, other) && !isWithin(other, one) ? 'other' : 'unsure';
}

export function compareClaim(claim: string, zone: Zone): Likeness {
  const isPart =
    (zone.code !== null && codeKey(claim) === codeKey(zone.code)) ||
    (zone.name !== null && nameKey(claim) === nameKey(zone.name));
  if (isPart) return zone.isQualified ? 'unsure' : 'same';
  const plain = claim.trim().replace(/[‐-―−]/g, '-');
  const claimed = zoneAt(plain, 0);
  return claimed && claimed.end === plain.length ? compareParts(claimed, zone) : 'unsure';
}

/** "Two-Family" for "Two-Family Residential", or "C-2" for "C-2 Conditional": near enough to agree, and not to verify. */
export function isShortName(claim: string, { name, code }: Zone): boolean {
  if (code !== null && codeKey(claim) === codeKey(code)) return true;
  const withoutClass = (text: string): string =>
    nameKey(text).replace(/(?<=family)residential$|(?<=retail)business$/, '');
  return name !== null && withoutClass(claim) === withoutClass(name);
}

export function compareZones(one: Zone, other: Zone): Likeness {
  return compareParts(
    one.code !== null && other.code !== null ? { code: one.code, name: null } : { code: null, name: one.name },
    other,
  );
}

/** The ways in which a record may write the zone, the usual one first. */
export function spellingsOf(zone: Zone, written: string): string[] {
  if (zone.isQualified) return [written];
  return [...new Set([zone.code, zone.name, written].filter((each) => each !== null))];
}
