// Prose, read as `passage` or as `rezoning`.
import { groupBy } from '../../../platform/portable/group-by.js';
import { isSameId, keyOf } from '../../../sources/passages/ids.js';
import { Passages } from '../../../sources/passages/passages.js';
import { DOUBTS, type Doubt } from '../../../sources/passages/portable/doubts.js';
import { openProse } from '../../../sources/passages/registry.js';
import type { Claim, Judgement, ListedId, Reader } from './reading.js';

export const readPassages: Reader = async (task) => {
  const { bytes, recipe, rows, work } = task;
  const { reader, read, id_steps: steps } = recipe!;
  const idOf = (written: string): string | null => {
    const id = rows.id([written]);
    return typeof id === 'string' && id !== '' ? id : null;
  };
  const document = await task.once(`prose ${JSON.stringify(reader)}`, () => openProse(bytes, reader, work));
  const passages = new Passages(document, steps.length > 0 ? idOf : undefined);

  const judge = (claim: Claim): Judgement => {
    const { match, quote, spans, page, said, doubt } = passages.grade({
      id: claim.id,
      values: claim.codes(),
      accepts: (each) => claim.accepts(each),
    });
    const cited = { match, quote, spans, place: page };
    if (read === 'rezoning' && doubt === null) return { ...cited, status: 'says', said: said! };
    const unread: Doubt = match === 'mentioned' ? (doubt === 'no-change' ? 'no-value' : doubt!) : 'passage-only';
    const reason = read === 'rezoning' || match === 'not-found' ? doubt! : unread;
    return {
      ...cited,
      status: 'undecided',
      code: 'passage-undecided',
      reason: DOUBTS[reason],
      facts: { doubt: reason },
    };
  };
  if (read !== 'rezoning') return { unit: 'page', judge, listed: null };

  // The document may break or capitalise an id otherwise than the ledger does.
  const known = groupBy(task.ids(), keyOf);
  const enacted = passages.proposals().filter(({ doubt }) => doubt === null);
  const listed = enacted.flatMap(({ id: written, page }): ListedId[] => {
    const stepped = idOf(written) ?? written;
    const ids = [...(known.get(keyOf(written)) ?? []), ...(known.get(keyOf(stepped)) ?? [])];
    return [
      { id: ids.find((id) => id === stepped) ?? ids.find((id) => isSameId(id, written)) ?? stepped, place: page ?? 0 },
    ];
  });
  return { unit: 'page', judge, listed };
};
