// What a parcel's cover says of a claimed zone. docs/maps.md gives the rules.
import type { SealedOverlay } from '../../format/records/overlay.js';
import { VALUE_SEPARATOR } from '../../format/records/recipe.js';
import type { RowRecipe } from '../recipe/row-recipe.js';
import type { Cover } from './cover.js';
import type { OverlayDoubt, ZoneShare } from '../portable/overlay-words.js';

/** A share this near a limit is not called: another program, or a border a few centimetres off, could tip it. */
const MARGIN = 0.001;

export interface ZoneRules extends Pick<SealedOverlay, 'tolerance' | 'sliver'> {
  readonly rows: RowRecipe;
  /** The codes of districts that have no outline. */
  readonly unplaced: readonly string[];
}

export interface ZoneClaim {
  readonly value: string;
  accepts(said: string | readonly string[]): boolean;
}

export type Decision =
  | { readonly status: 'says'; readonly said: string | readonly string[] }
  | { readonly status: 'contradicts' }
  | { readonly status: 'undecided'; readonly doubt: OverlayDoubt };

const sum = ({ patches }: Cover, counts: (codes: readonly string[]) => boolean): number =>
  patches.reduce((total, { codes, share }) => (counts(codes) ? total + share : total), 0);
/** The share under one of these zones at least, and the share under these alone. */
const touched = (cover: Cover, zones: readonly string[]): number =>
  sum(cover, (codes) => codes.some((code) => zones.includes(code)));
const held = (cover: Cover, zones: readonly string[]): number =>
  sum(cover, (codes) => codes.every((code) => zones.includes(code)));
const faulty = (cover: Cover): number => cover.faultyParcel + cover.faultyDistrict;

/** Largest first. A share too small to show is left out. */
export function sharesOf({ patches }: Cover): ZoneShare[] {
  const shares = new Map<string, number>();
  for (const { codes, share } of patches) for (const code of codes) shares.set(code, (shares.get(code) ?? 0) + share);
  return Array.from(shares, ([code, share]) => ({ code, share: Math.round(share * 1e4) / 1e4 }))
    .filter(({ share }) => share > 0)
    .sort((one, other) => other.share - one.share || (one.code < other.code ? -1 : 1));
}

const holds = (cover: Cover, zones: readonly string[], { tolerance }: ZoneRules): boolean =>
  held(cover, zones) - faulty(cover) >= 1 - tolerance + Math.min(MARGIN, tolerance / 2);

/** The largest zone, the two largest, and so on, short of any that is a sliver. */
function largestSets(cover: Cover, { sliver }: ZoneRules): string[][] {
  const zones = sharesOf(cover).filter(({ code, share }) => code !== '' && share > sliver + MARGIN);
  return zones.map((_, at) => zones.slice(0, at + 1).map(({ code }) => code));
}

/** The zones to record for a parcel that has no claim: the largest, or as many as it takes. None if it is in none. */
export function zonesOf(cover: Cover, rules: ZoneRules): readonly string[] {
  const sets = largestSets(cover, rules);
  if (!rules.rows.rules.several_values) return sets[0] ?? [];
  return sets.find((zones) => holds(cover, zones, rules)) ?? sets.at(-1) ?? [];
}

function whyNot(cover: Cover, zones: readonly string[], { tolerance, sliver }: ZoneRules): OverlayDoubt {
  const [alone, under] = [held(cover, zones), touched(cover, zones)];
  if (faulty(cover) > MARGIN) return cover.faultyParcel >= cover.faultyDistrict ? 'faulty-parcel' : 'faulty-district';
  if (Math.abs(alone - (1 - tolerance)) <= 2 * MARGIN || Math.abs(under - sliver) <= MARGIN) return 'near-tolerance';
  if (alone > 1 - tolerance) return 'sliver';
  return under > 1 - tolerance ? 'overlap' : 'split';
}

export function decideZone(cover: Cover, claim: ZoneClaim, rules: ZoneRules): Decision {
  if (cover.doubt) return { status: 'undecided', doubt: cover.doubt };
  const { rows, sliver } = rules;
  const present = sharesOf(cover).map(({ code }) => code);
  const accepted = present.filter((code) => claim.accepts(code));
  const valueOf = (cell: string): string | undefined => {
    const derived = rows.derive([{ cell }]);
    return derived.problem ? undefined : derived.value;
  };
  // A code that the mapping gives twice may be accepted, and must not ride on another code's certainty.
  const sure = accepted.filter((code) => valueOf(code) !== undefined);
  if (holds(cover, sure, rules)) return { status: 'says', said: sure[0] };
  if (holds(cover, accepted, rules)) return { status: 'says', said: accepted.find((code) => !sure.includes(code))! };

  const members = rows.rules.several_values && accepted.length === 0 ? claim.value.split(VALUE_SEPARATOR) : [];
  const givers = (member: string, codes: readonly string[]): string[] =>
    codes.filter((code) => valueOf(code)?.split(VALUE_SEPARATOR).includes(member));
  const isSet = members.length > 1;
  const said = isSet && largestSets(cover, rules).find((zones) => holds(cover, zones, rules) && claim.accepts(zones));
  if (said) return { status: 'says', said };

  // A pipeline may count every zone that a parcel touches, so a set fails only for a zone that is not there at all.
  const claimed = isSet ? members.flatMap((member) => givers(member, present)) : accepted;
  const isRefuted =
    touched(cover, claimed) + faulty(cover) <= sliver - Math.min(MARGIN, sliver / 2) ||
    (isSet &&
      faulty(cover) <= MARGIN &&
      members.some(
        (member) =>
          givers(
            member,
            cover.patches.flatMap(({ codes }) => codes),
          ).length === 0,
      ));
  if (!isRefuted) return { status: 'undecided', doubt: whyNot(cover, claimed, rules) };
  if (
    rules.unplaced.some((code) => claim.accepts(code) || members.some((member) => givers(member, [code]).length > 0))
  ) {
    return { status: 'undecided', doubt: 'district-unplaced' };
  }
  // A code that the mapping lacks, or gives twice, is for the verifier to word.
  const telling = present.find(
    (code) =>
      code !== '' && (holds(cover, [code], rules) || (valueOf(code) === undefined && touched(cover, [code]) > sliver)),
  );
  return telling === undefined ? { status: 'contradicts' } : { status: 'says', said: telling };
}
