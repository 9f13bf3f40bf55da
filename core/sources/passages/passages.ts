// What a document of prose says about a claim: the match, the quotation, and what the rezoning rule makes of it.
import { listsPage } from '../pdf/page-list.js';
import { compareClaim, compareZones, isShortName, spellingsOf, type Likeness } from './compare-zones.js';
import { Flow } from './flow.js';
import { findIdLists } from './id-lists.js';
import { isSameId, keyOf } from './ids.js';
import { isLeftBehind, valueBeside } from './other-values.js';
import type { Match, PassageSpan, ProseDocument, Span } from './portable/document.js';
import type { Doubt } from './portable/doubts.js';
import { pageAt } from './portable/places.js';
import { remember } from './remember.js';
import { Prose, type IdSteps } from './prose.js';
import { quotationOf, type Quotation } from './quotation.js';
import { RezoningRule, type Ruling } from './rezoning/rule.js';
import type { Mention } from './ties.js';
import type { Zone } from './zones.js';

export interface PassageClaim {
  readonly id: string;
  /** The ways in which the document might write its value. */
  readonly values: readonly string[];
  /** Whether the record would stand if the document said just this. */
  accepts?(said: string): boolean;
}

export interface Grade extends Partial<Quotation> {
  readonly match: Match;
  /** The value that the passage gives: as the claim spells it if they agree, else as it is written. */
  readonly said: string | null;
  /** Why the rezoning rule settles nothing. Null if the claim is the enacted zone, or plainly another. */
  readonly doubt: Doubt | null;
}

/** A record that a document offers. */
export interface Proposal extends Quotation {
  readonly id: string;
  readonly zone: string;
  readonly from: string | null;
  readonly doubt: Doubt | null;
}

export interface PassageOptions {
  readonly idSteps?: IdSteps;
  /** Only ids on these pages are read, as in `3-9,12`. Words on any page can still cast doubt. */
  readonly pages?: string;
}

const as = (role: PassageSpan['role'], { start, end }: Span): PassageSpan => ({ start, end, role });

const GUESSED = 7;

/** The lower, the more it is the document's last word on the parcel. */
function rankOf({ objection, enactedBy, tie }: Ruling): number {
  if (objection === null) return 0;
  if (tie.change.isOfPlan) return GUESSED + 2;
  if (objection.doubt === 'recital') return GUESSED + 1;
  const isOwn = tie.reading === tie.mention.reading;
  if (!isOwn && !tie.isCertain) return GUESSED;
  return (enactedBy.length > 0 ? 1 : 3) + (tie.isCertain ? 0 : 1);
}

export class Passages {
  private readonly prose: Prose;
  private readonly rule: RezoningRule;
  private readonly leftBehind = new Map<string, boolean>();
  private unseenIds: { hidden: Set<string>; aside: Map<string, Quotation> } | undefined;

  constructor(
    readonly document: ProseDocument,
    private readonly options: PassageOptions = {},
  ) {
    this.prose = new Prose(document, options.idSteps);
    this.rule = new RezoningRule(this.prose);
  }

  grade(claim: PassageClaim): Grade {
    const { exact, near, offPages } = this.mentionsOf(claim.id);
    if (exact.length === 0 && offPages.length > 0) return this.mentioned(offPages[0], 'other-pages');
    if (exact.length === 0) return near.length > 0 ? this.mentioned(near[0], 'id-spelling') : this.notFound(claim.id);
    const rulings = this.rulings(exact, near);
    if (rulings.length === 0) return this.withoutChange(exact, claim);

    const [best] = rulings;
    const isOld = best.tie.change.from.some((zone) => this.likeness(claim, zone).likeness === 'same');
    const rivals = rulings.filter(
      (ruling) =>
        rankOf(ruling) === rankOf(best) &&
        (ruling === best || !isOld) &&
        (rankOf(best) < GUESSED || ruling.tie.reading === best.tie.reading),
    );
    const ruling = rivals.find(({ tie }) => this.likeness(claim, tie.change.to).likeness === 'same') ?? best;
    const { to, also } = ruling.tie.change;
    const { likeness, said } = this.likeness(claim, to);
    const isMerged = exact.some(({ named }) => !isSameId(named.id, exact[0].named.id));
    const doubt = ruling.objection?.doubt ?? (isMerged ? 'id-spelling' : null);
    if (likeness === 'same') return { match: 'agrees', said, doubt, ...this.quote(ruling) };
    if (rankOf(ruling) === GUESSED || ruling.tie.change.isOfPlan) return this.withoutChange(exact, claim);
    const companion = also.find((zone) => this.likeness(claim, zone).likeness === 'same');
    if (companion)
      return {
        match: 'mentioned',
        said: null,
        doubt: companion.isLayer ? 'overlay' : 'several-zones',
        ...this.quote(ruling),
      };
    if (!isOld && claim.values.some((value) => isShortName(value, to)))
      return { match: 'agrees', said, doubt: doubt ?? 'zone-spelling', ...this.quote(ruling) };
    // From C-2 to C-2(p), a claim of C-2 may be the old zone or a short way to write the new.
    const isVariant = ruling.tie.change.from.some(
      (zone) => zone.code !== null && to.code !== null && compareZones(zone, to) !== 'other',
    );
    return {
      match: 'differs',
      said,
      doubt: doubt ?? (likeness === 'other' || (isOld && !isVariant) ? null : 'zone-spelling'),
      ...this.quote(ruling),
    };
  }

  /** Every parcel that is tied to a new zone, in the document's order. */
  proposals(): Proposal[] {
    return this.prose.parcelIds().flatMap((id) => {
      const { exact, near } = this.mentionsOf(id);
      const [ruling] = this.rulings(exact, near);
      if (!ruling || rankOf(ruling) > GUESSED) return [];
      const { to, from } = ruling.tie.change;
      const spell = (zone: Zone): string =>
        zone.isQualified ? this.prose.flow.slice(zone) : (zone.code ?? zone.name!.replace(/([a-z])([A-Z])/g, '$1-$2'));
      const doubt = ruling.objection?.doubt ?? null;
      return [{ id, zone: spell(to), from: from.map(spell).join('; ') || null, doubt, ...this.quote(ruling) }];
    });
  }

  private mentionsOf(id: string): { exact: Mention[]; near: Mention[]; offPages: Mention[] } {
    const { exact, near } = this.prose.mentionsOf(id);
    const isRead = ({ named }: Mention): boolean =>
      listsPage(this.options.pages, pageAt(this.document, this.prose.flow.inDocument(named).start) ?? 1);
    const offPages = exact.filter((mention) => !isRead(mention));
    return { exact: exact.filter(isRead), near: [...near, ...offPages], offPages };
  }

  private rulings(exact: readonly Mention[], near: readonly Mention[]): Ruling[] {
    return this.rule.rulings(exact, near).sort((a, b) => rankOf(a) - rankOf(b));
  }

  private likeness(claim: PassageClaim, zone: Zone): { likeness: Likeness; said: string } {
    const spellings = spellingsOf(zone, this.prose.flow.slice(zone));
    const likenesses = claim.values.map((value) => compareClaim(value, zone));
    const same = spellings.find((spelling) => claim.accepts?.(spelling)) ?? claim.values[likenesses.indexOf('same')];
    if (same !== undefined) return { likeness: 'same', said: same };
    // A mapping may know a zone by its code and by its name: one that can be compared is enough.
    return { likeness: likenesses.includes('other') ? 'other' : 'unsure', said: spellings[0] };
  }

  private quote({ tie: { mention, reading, change }, enactedBy, objection }: Ruling): Quotation {
    return quotationOf(this.prose.flow, [
      as('id', mention.named),
      as('value', change.to),
      ...[...new Set([mention.reading.statement, reading.statement])].map((statement) => as('passage', statement)),
      ...enactedBy
        .filter((each) => each.statement !== reading.statement)
        .map(({ statement }) => as('decision', statement)),
      ...(objection?.at && objection.at !== reading.statement ? [as('doubt', objection.at)] : []),
    ]);
  }

  private mentioned({ named, reading }: Mention, doubt: Doubt, value?: Span): Grade {
    const parts = [as('id', named), ...(value ? [as('value', value)] : []), as('passage', reading.statement)];
    return { match: 'mentioned', said: null, doubt, ...quotationOf(this.prose.flow, parts) };
  }

  private withoutChange(mentions: readonly Mention[], { values }: PassageClaim): Grade {
    const isAside = ({ role }: Mention): boolean => role === 'boundary' || role === 'excepted';
    const found = mentions
      .filter((mention) => !isAside(mention) && mention.reading.changes.length === 0)
      .flatMap((mention) =>
        values.flatMap((value) => {
          const beside = valueBeside(this.prose.flow, mention, value);
          return beside ? [{ mention, value, ...beside }] : [];
        }),
      );
    const best = found.find(({ isOld }) => isOld) ?? found[0];
    if (
      best &&
      (best.isOld || !remember(this.leftBehind, best.value, () => isLeftBehind(this.prose.flow, best.value)))
    ) {
      return {
        ...this.mentioned(best.mention, 'no-change', best.at),
        match: best.isOld ? 'differs' : 'agrees',
        said: best.isOld ? null : best.value,
      };
    }
    // The longest statement is the likeliest to be the text, and not its line in a table of contents.
    const mention =
      mentions.find(isAside) ?? mentions.reduce((a, b) => (b.reading.text.length > a.reading.text.length ? b : a));
    return this.mentioned(
      mention,
      mention.role === 'boundary' || mention.role === 'excepted' ? mention.role : 'no-change',
    );
  }

  private notFound(id: string): Grade {
    const { document } = this;
    const idsIn = (flow: Flow) => findIdLists(flow).flatMap(({ ids }) => ids);
    if (!this.unseenIds) {
      const asides = new Flow(document, 'asides');
      const everything = document.marks.length > 0 ? idsIn(new Flow(document, 'body', new Set(['note-mark']))) : [];
      const quoted = idsIn(asides)
        .filter((named) => named.id.length > 4)
        .map((named) => {
          const block = asides.blocks.find(({ end }) => end >= named.end)!;
          return [keyOf(named.id), quotationOf(asides, [as('id', named), as('passage', block)])] as const;
        });
      this.unseenIds = { hidden: new Set(everything.map((named) => keyOf(named.id))), aside: new Map(quoted) };
    }
    const aside = this.unseenIds.aside.get(keyOf(id));
    if (aside) return { match: 'mentioned', said: null, doubt: 'annotated', ...aside };
    const doubt = document.isIncomplete
      ? 'no-text'
      : this.unseenIds.hidden.has(keyOf(id))
        ? 'hidden-only'
        : 'not-found';
    return { match: 'not-found', said: null, doubt };
  }
}
