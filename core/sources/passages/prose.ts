// A document, read once: where each id stands, and what is said of it there.
import { Flow } from './flow.js';
import { findIdLists, type IdList, type NamedId } from './id-lists.js';
import { isSameId, keyOf, unpaddedKeyOf } from './ids.js';
import { outline, type Matter, type Statement } from './outline.js';
import type { ProseDocument } from './portable/document.js';
import { overlapping } from './portable/places.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { blockAndLot } from './vocabulary/parcels.js';
import { MatterReading, type Mention, type Tie } from './ties.js';

interface Place {
  readonly list: IdList;
  readonly named: NamedId;
}

/** What a recipe's steps make of an id as the document writes it. */
export type IdSteps = (written: string) => string | null;

/** An id that the document names more often than this is looked at only so often, and never verifies. */
export const MAX_MENTIONS = 200;

/** A list that runs over several statements plays its own part in each. */
function cutAt(statements: readonly Statement[], list: IdList): IdList[] {
  if (list.ids.length === 1) return [list];
  const parts = groupBy(list.ids, (named) => overlapping(statements, named)[0]);
  return [...parts.values()].map((ids, at) => {
    const [{ start }] = ids;
    return { ...list, ids, start, end: ids.at(-1)!.end, labelStart: at === 0 ? list.labelStart : start };
  });
}

export class Prose {
  readonly flow: Flow;
  readonly statements: readonly Statement[];
  private readonly lists: readonly IdList[];
  private readonly places: readonly Place[];
  private readonly byKey: Map<string, Place[]>;
  private readonly byUnpaddedKey: Map<string, Place[]>;
  private readonly byStepped: Map<string | null, Place[]> | undefined;
  private readonly matters = new Map<Matter, MatterReading>();

  constructor(
    readonly document: ProseDocument,
    idSteps?: IdSteps,
  ) {
    this.flow = new Flow(document);
    this.statements = outline(this.flow).flatMap((matter) => matter.statements);
    this.lists = findIdLists(this.flow).flatMap((list) => cutAt(this.statements, list));
    this.places = this.lists.flatMap((list) => list.ids.map((named) => ({ list, named })));
    this.byKey = groupBy(this.places, ({ named }) => keyOf(named.id));
    this.byUnpaddedKey = groupBy(
      this.places.filter(({ list }) => list.isOfParcels),
      ({ named }) => unpaddedKeyOf(named.id),
    );
    this.byStepped = idSteps && groupBy(this.places, ({ named }) => idSteps(named.id));
  }

  matterOf({ matter }: Statement): MatterReading {
    if (!this.matters.has(matter)) this.matters.set(matter, new MatterReading(this.flow, matter, this.lists));
    return this.matters.get(matter)!;
  }

  tiesOf(mention: Mention): Tie[] {
    return this.matterOf(mention.reading.statement).tiesOf(mention);
  }

  /** `near` are those that may be the same parcel, written with other padding or grouping. */
  mentionsOf(id: string): { exact: Mention[]; near: Mention[] } {
    const stepped = this.byStepped?.get(id) ?? [];
    const keyed = this.byKey.get(keyOf(id)) ?? [];
    // "Section 12" and "12 Main Street" do not name parcel 12.
    const isNamed = ({ list }: Place): boolean =>
      list.isOfParcels ||
      list.labelStart < list.start ||
      !/^\d{1,4}$/.test(id) ||
      /[\t\n]/.test(this.flow.text[list.start - 1] + this.flow.text[list.end]);
    const found = [...new Set([...stepped, ...keyed.filter(({ named }) => isSameId(named.id, id))])].filter(isNamed);
    const exact = found.length > 0 ? found : this.spelledOut(id);
    const alike = [id, ...stepped.slice(0, 1).map(({ named }) => named.id)].flatMap(
      (each) => this.byUnpaddedKey.get(unpaddedKeyOf(each)) ?? [],
    );
    const taken = new Set(exact);
    const mentions = (places: Iterable<Place>): Mention[] =>
      [...places].slice(0, MAX_MENTIONS).map((place) => this.mentionAt(place));
    return { exact: mentions(exact), near: mentions(new Set(alike.filter((place) => !taken.has(place)))) };
  }

  /** The ids that the document gives as parcels', in order, each as it is first written. */
  parcelIds(): string[] {
    const isParcel = ({ list }: Place): boolean =>
      list.isOfParcels ||
      (/[\t\n]{2}/.test((this.flow.text[list.start - 1] ?? '') + this.flow.text[list.end]) && this.isInIdColumn(list));
    return [...groupBy(this.places.filter(isParcel), ({ named }) => keyOf(named.id)).values()].flatMap((places) =>
      places
        .map(({ named }) => named.id)
        .sort((a, b) => b.length - a.length)
        .slice(0, MAX_MENTIONS)
        .filter((id, at, ids) => !ids.slice(0, at).some((other) => isSameId(id, other))),
    );
  }

  private isInIdColumn(list: IdList): boolean {
    const [statement] = overlapping(this.statements, list);
    return this.matterOf(statement).readings[statement.matter.statements.indexOf(statement)].roles.has(list);
  }

  private mentionAt({ list, named }: Place): Mention {
    const [statement] = overlapping(this.statements, list);
    return this.matterOf(statement).mentionOf(list, named, statement);
  }

  /** An id of words, such as "Lot 4, Block 2", is looked for as it stands; and 12-4 as "Block 12, Lot 4". */
  private spelledOut(id: string): Place[] {
    const words = id.match(/[\p{L}\d]+/gu) ?? [];
    const [, block, lot] = /^(\d+[A-Z]?(?:\.\d+)?)[-/ ](\d+[A-Z]?(?:\.\d+)?)$/.exec(id) ?? [];
    if (block === undefined && (!/\p{L}{3}|^\D*$|^[a-z]/u.test(id) || words.length === 0)) return [];
    const spelling = block === undefined ? words.join('[^\\p{L}\\d]{1,3}') : blockAndLot(block, lot);
    const pattern = new RegExp(`(?<![\\p{L}\\d])${spelling}(?![\\p{L}\\d]|[-.]\\d)`, 'giu');
    return Array.from(this.flow.text.matchAll(pattern), ({ 0: found, index: start }) => {
      const named = { id, start, end: start + found.length };
      return { named, list: { ...named, ids: [named], isOfParcels: false, labelStart: start } };
    });
  }
}
