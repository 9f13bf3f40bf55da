// Prose, read as `passage` or as `rezoning`.
import { groupBy } from '../../../platform/portable/group-by.js';
import { isSameId, keyOf } from '../../../sources/passages/ids.js';
import { Passages, type Proposal } from '../../../sources/passages/passages.js';
import { DOUBTS, doubtUnder } from '../../../sources/passages/portable/doubts.js';
import { openProse } from '../../../sources/passages/registry.js';
import { listsPage, pageList } from '../../../sources/pdf/page-list.js';
import type { Unread } from '../../../sources/table/table.js';
import type { Claim, Judgement, ListedId, Reader } from './reading.js';

const enactedIn = (passages: Passages): Proposal[] => passages.proposals().filter(({ doubt }) => doubt === null);

/** The pages that a recipe leaves out. A reviewer must look at them if they rezone a parcel too. */
function unreadPages({ document }: Passages, named: string | undefined, read: string): Unread[] {
  const left = document.pageStarts.map((_, at) => at + 1).filter((page) => !listsPage(named, page));
  if (left.length === 0) return [];
  const pages = pageList(left);
  const looksLikeRows = read === 'rezoning' && enactedIn(new Passages(document, { pages })).length > 0;
  return [{ code: 'pages', name: pages, looksLikeRows }];
}

export const readPassages: Reader = async (task) => {
  const { bytes, recipe, rows, work } = task;
  const { reader, read, id_steps: steps } = recipe!;
  const idOf = (written: string): string | null => {
    const id = rows.id([written]);
    return typeof id === 'string' && id !== '' ? id : null;
  };
  const document = await task.once(`prose ${JSON.stringify(reader)}`, () => openProse(bytes, reader, work));
  const passages = new Passages(document, { idSteps: steps.length > 0 ? idOf : undefined, pages: reader.pages });

  const judge = (claim: Claim): Judgement => {
    const grade = passages.grade({ id: claim.id, values: claim.codes(), accepts: (each) => claim.accepts(each) });
    const { match, quote, spans, page, said } = grade;
    const cited = { match, quote, spans, place: page };
    const doubt = doubtUnder(read, grade);
    if (doubt === null) return { ...cited, status: 'says', said: said! };
    return { ...cited, status: 'undecided', code: 'passage-undecided', reason: DOUBTS[doubt], facts: { doubt } };
  };
  const unread = unreadPages(passages, reader.pages, read);
  if (read !== 'rezoning') return { unit: 'page', judge, listed: null, unread };

  // The document may break or capitalise an id otherwise than the ledger does.
  const known = groupBy(task.ids(), keyOf);
  const listed = enactedIn(passages).map(({ id: written, page }): ListedId => {
    const stepped = idOf(written) ?? written;
    const ids = [...(known.get(keyOf(written)) ?? []), ...(known.get(keyOf(stepped)) ?? [])];
    const id = ids.find((each) => each === stepped) ?? ids.find((each) => isSameId(each, written)) ?? stepped;
    return { id, place: page ?? 0 };
  });
  return { unit: 'page', judge, listed, unread };
};
