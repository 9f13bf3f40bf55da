// Ties each parcel that a matter names to the changes that are made to it, in its own statement or in another.
import { changesIn, type Change } from './changes.js';
import { compareZones } from './compare-zones.js';
import type { Flow } from './flow.js';
import type { IdList, NamedId } from './id-lists.js';
import { unpaddedKeyOf } from './ids.js';
import type { Matter, Statement } from './outline.js';
import { pairLists, type Pair } from './pairing.js';
import type { Span } from './portable/document.js';
import { overlapping } from './portable/places.js';
import { rolesIn, type Role } from './roles.js';
import { EARLIER, MOTION, CARRIED } from './vocabulary/acts.js';
import { PICTURED } from './vocabulary/plain-words.js';
import { REZONES } from './vocabulary/zones.js';
import {
  ADDRESS,
  ANOTHER_ACTION,
  ANOTHER_LAND,
  DEFINES,
  EXHIBIT,
  LAND_JUST_NAMED,
  REFERS_BACK,
} from './vocabulary/parcels.js';
import { allOf } from './vocabulary/phrases.js';

/** A statement, read. */
export interface Reading {
  readonly statement: Statement;
  readonly text: string;
  readonly changes: readonly Change[];
  readonly roles: ReadonlyMap<IdList, Role>;
  readonly pairs: ReadonlyMap<IdList, Pair>;
  readonly limit: Span | null;
}

export interface Mention {
  readonly named: NamedId;
  readonly list: IdList;
  readonly role: Role;
  readonly reading: Reading;
}

export interface Tie extends Pair {
  readonly mention: Mention;
  /** The statement that makes the change. */
  readonly reading: Reading;
}

/** No more statements than this are tried as the one that "the subject property" is changed in. */
const MAX_REFERRING = 40;
/** A statement that does not plainly refer to a parcel is still taken with it within so many characters. */
const NEAR = 2500;

export const isSubject = (role: Role): boolean => role === 'subject' || role === 'whole';
const exhibitsIn = (text: string): string[] => allOf(EXHIBIT, text).map((found) => found[1].toUpperCase());
const addressesIn = (text: string): string[] => allOf(ADDRESS, text).map((found) => found[1]);

function read(
  flow: Flow,
  statement: Statement,
  numbers: readonly IdList[],
  changes: readonly Change[],
  asked?: IdList,
): Reading {
  const inIdCells = new Set(
    changes.flatMap(({ idCell }) =>
      idCell ? overlapping(numbers, idCell).filter((list) => list.start === idCell.start) : [],
    ),
  );
  const lists = numbers.filter((list) => list.isOfParcels || inIdCells.has(list) || list === asked);
  const { roles, limit } = rolesIn(flow, statement, lists, changes);
  const roleOf = new Map(
    lists.map((list, at) => [list, list === asked && isSubject(roles[at]) ? 'ambiguous' : roles[at]]),
  );
  const zonings = changes.filter((change) => !change.isOfPlan);
  const subjects = lists.filter((list) => !['boundary', 'excepted'].includes(roleOf.get(list)!));
  const pairs = pairLists(flow, statement, subjects, zonings.length > 0 ? zonings : changes);
  // Of "parcel A's plan … and parcel B's zoning", only B is rezoned.
  if (zonings.length > 0 && zonings.length < changes.length && subjects.length > 1) {
    for (const [list, { change }] of pairLists(flow, statement, subjects, changes)) {
      if (change.isOfPlan && !pairs.get(list)?.change.idCell) pairs.set(list, { change, isCertain: false });
    }
  }
  return { statement, text: flow.slice(statement), changes, roles: roleOf, pairs, limit };
}

export class MatterReading {
  readonly readings: readonly Reading[];
  /** The statements that change land which they do not name. */
  private readonly referring: readonly Reading[];
  /** For each statement that says which land is meant, and for each exhibit, the ids that it names. */
  private readonly definitions = new Map<Reading | string, Set<string>>();
  /** The exhibit that the text first describes the land by. */
  private readonly mainExhibit: string | undefined;
  private readonly certainties = new Map<Reading, Map<Reading, boolean>>();

  constructor(
    private readonly flow: Flow,
    readonly matter: Matter,
    private readonly numbers: readonly IdList[],
  ) {
    this.readings = matter.statements.map((each) =>
      read(flow, each, overlapping(numbers, each), changesIn(flow, each)),
    );
    const namesNoLand = ({ roles }: Reading): boolean =>
      [...roles.values()].every((role) => role === 'excepted' || role === 'boundary');
    this.referring = this.readings.filter((each) => each.changes.length > 0 && namesNoLand(each));
    for (const reading of this.readings) {
      const key = reading.statement.exhibit ?? (this.defines(reading) ? reading : undefined);
      const ids = [...reading.roles].flatMap(([list, role]) => (isSubject(role) || role === 'partial' ? list.ids : []));
      if (key === undefined || ids.length === 0) continue;
      if (!this.definitions.has(key)) this.definitions.set(key, new Set());
      for (const { id } of ids) this.definitions.get(key)!.add(unpaddedKeyOf(id));
    }
    const describing = this.readings.find(
      ({ text, statement }) =>
        statement.exhibit === null && EXHIBIT.test(text) && REFERS_BACK.test(text) && !ANOTHER_LAND.test(text),
    );
    this.mainExhibit = describing && exhibitsIn(describing.text)[0];
  }

  mentionOf(list: IdList, named: NamedId, statement: Statement): Mention {
    const known = this.readings[this.matter.statements.indexOf(statement)];
    const numbers = (): IdList[] =>
      [
        ...overlapping(this.numbers, statement).filter((each) => each.end <= list.start || each.start >= list.end),
        list,
      ].sort((a, b) => a.start - b.start);
    const reading = known.roles.has(list) ? known : read(this.flow, statement, numbers(), known.changes, list);
    return { named, list, reading, role: reading.roles.get(list)! };
  }

  tiesOf(mention: Mention): Tie[] {
    const { reading, role, list } = mention;
    if (role === 'boundary' || role === 'excepted') return [];
    const own = reading.pairs.get(list);
    const ties: Tie[] = own ? [{ ...own, mention, reading }] : [];
    if (
      !own &&
      (reading.changes.length > 0 ||
        role === 'ambiguous' ||
        (reading.statement.exhibit === null && !this.defines(reading)))
    )
      return ties;
    const distance = (other: Reading): number => Math.abs(other.statement.start - list.start);
    for (const other of this.referring.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_REFERRING)) {
      if (other.statement === reading.statement || !this.mayConcern(other, reading)) continue;
      const change = other.changes.find((each) => !each.isOfPlan) ?? other.changes[0];
      const isCertain =
        (own?.isCertain ?? true) &&
        !own?.change.isOfPlan &&
        this.isAbout(other, reading) &&
        this.isDefined(mention, other);
      if (isCertain || distance(other) < NEAR) ties.push({ mention, reading: other, change, isCertain });
    }
    return ties;
  }

  private defines({ text, changes, statement }: Reading): boolean {
    const isTakenUp = (): boolean =>
      this.referring.some((next) => next.statement.start === statement.end + 1 && LAND_JUST_NAMED.test(next.text));
    return (
      (changes.length > 0 || isTakenUp() || DEFINES.test(text) || /^\W*[\w .#']{1,32}:/.test(text)) &&
      !EARLIER.test(text)
    );
  }

  /** Ids in one exhibit are not the land of a statement that cites another. */
  private mayConcern(referring: Reading, { statement: { exhibit } }: Reading): boolean {
    const cited = exhibitsIn(referring.text);
    return exhibit === null || cited.length === 0 || cited.includes(exhibit);
  }

  /** Every place that says which land is meant names this parcel. */
  private isDefined({ named }: Mention, referring: Reading): boolean {
    const cited = [...exhibitsIn(referring.text), this.mainExhibit].slice(0, 1);
    const key = unpaddedKeyOf(named.id);
    return [...this.definitions].every(
      ([place, ids]) => ids.has(key) || (typeof place === 'string' && !cited.includes(place)),
    );
  }

  private isAbout(referring: Reading, naming: Reading): boolean {
    if (!this.certainties.has(referring)) this.certainties.set(referring, new Map());
    const known = this.certainties.get(referring)!;
    if (!known.has(naming)) known.set(naming, this.refersOnlyTo(referring, naming));
    return known.get(naming)!;
  }

  private refersOnlyTo(referring: Reading, naming: Reading): boolean {
    const { text } = referring;
    const zonings = (reading: Reading): Change[] => reading.changes.filter((change) => !change.isOfPlan);
    const [change] = zonings(referring);
    const { exhibit } = naming.statement;
    const cited = exhibitsIn(text);
    const isVote = MOTION.test(text) || CARRIED.test(text);
    if (!change || !(REFERS_BACK.test(text) || cited.length > 0 || isVote) || ANOTHER_LAND.test(text)) return false;
    if ([...referring.roles.values()].includes('boundary')) return false;
    if (
      ANOTHER_ACTION.test(naming.text) &&
      !REZONES.test(naming.text) &&
      !/\((?:the |hereinafter )*"/.test(naming.text)
    )
      return false;
    if (exhibit !== null && PICTURED.test(text) && !naming.text.includes('\t') && !this.defines(naming)) return false;
    if (exhibit === null ? !this.defines(naming) : (cited[0] ?? this.mainExhibit) !== exhibit) return false;
    const [here, there] = [addressesIn(text), naming.text.match(/\d+/g) ?? ([] as string[])];
    if (here.length > 0 && ADDRESS.test(naming.text) && !here.some((number) => there.includes(number))) return false;
    // A vote may grant less than the request that named the parcel; any other second zone may be another land's.
    const rivals = this.referring.filter(
      (other) =>
        !EARLIER.test(other.text) &&
        (exhibit === null ||
          other === referring ||
          (this.mayConcern(other, naming) && !(cited.length > 0 && exhibitsIn(other.text).length === 0))),
    );
    return rivals.flatMap(zonings).every((other) => compareZones(other.to, change.to) !== 'other');
  }
}
