// What a server's reply says of the whole result: ArcGIS, CKAN, OGC API and WFS, OData, and the usual words of others.
import type { TextFile } from '../encoding.js';
import type { Continuation } from '../table/table.js';
import { branchesOf, nodeAt, textsOf, type JsonNode } from './outline.js';

/** Keys are compared in lower case, with only their letters. */
const HOLDER =
  /^(properties|meta|metadata|pagination|paging|page|pageinfo|links|info|total|next|prev|previous|self|cursor|responsemetadata)$/;
const MORE =
  /^(exceededtransferlimit|hasmore|hasnext|hasnextpage|more|moreresults|truncated|istruncated|incompleteresults)$/;
const NEXT =
  /^((odata)?nextlink|next|next(page|pagetoken|pageurl|token|url|cursor|recordsurl|offset)|continuationtoken)$/;
const PREVIOUS = /^prev(ious)?(page|pageurl|url)?$/;
const TOTAL =
  /^(numbermatched|odatacount|nhits|numfound|filteredtablerowscount|total(features|count|results|rows|records|size|items|elements|entries|hits)|recordstotal)$/;
/** These may be a sum of money, so they count only in a reply that shows other signs of paging. */
const BARE_TOTAL = /^(total|count)$/;
const OFFSET = /^(offset|resultoffset|startindex|start|startat|skip)$/;
const PAGE_SIZE = /^(limit|perpage|pagesize|maxresults)$/;
const PAGE = /^(page|currentpage|pagenumber)$/;
const LAST_PAGE = /^(pages|totalpages|lastpage|pagecount)$/;
const RESULTS = /^(records|results|hits|features|value|rows|docs)$/;

interface Fact {
  readonly key: string;
  readonly folded: string;
  readonly text: string;
}

const fold = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');

/** The values beside the rows and beside each object round them, the nearest first. */
function factsAround(file: TextFile, root: JsonNode, path: readonly string[]): Fact[] {
  const facts: Fact[] = [];
  const add = (key: string, text: string): void => void facts.push({ key, folded: fold(key), text });
  for (let depth = path.length - 1; depth >= 0; depth--) {
    for (const [inner, node] of branchesOf(nodeAt(root, path.slice(0, depth))!)) {
      if (inner[0] === path[depth] || !inner.every((key) => HOLDER.test(fold(key)))) continue;
      if (node.kind === 'object') {
        for (const [key, value] of node.members) {
          const isWrapped = inner.length > 0 && /^(href|link|value)$/.test(key);
          if (value.kind === 'value') add(isWrapped ? inner.at(-1)! : key, value.text);
        }
      } else if (node.keys.names.includes('rel')) {
        const targets = textsOf(file, node, 'href');
        textsOf(file, node, 'rel').forEach((relation, at) => add(relation, targets[at]));
      }
    }
  }
  return facts;
}

function parameterOf(link: Fact | undefined, name: RegExp): number | undefined {
  const found = [...new URLSearchParams(link?.text.split('?')[1])].find(([key]) => name.test(fold(key)));
  return found && /^\d+$/.test(found[1]) ? Number(found[1]) : undefined;
}

/** `rows` is how many the list at `path` holds. */
export function continuationOf(
  file: TextFile,
  root: JsonNode,
  path: readonly string[],
  rows: number,
): Continuation | null {
  const facts = factsAround(file, root, path);
  const find = (key: RegExp, text = /(?:)/): Fact | undefined =>
    facts.find((f) => key.test(f.folded) && text.test(f.text));
  const figure = (key: RegExp): number | undefined => {
    const fact = find(key, /^\d+$/);
    return fact && Number(fact.text);
  };
  const isSet = /^(?!$|false$|0$)/;
  const [next, previous] = [find(NEXT, isSet), find(PREVIOUS, isSet)];
  const [page, lastPage, size] = [figure(PAGE), figure(LAST_PAGE), figure(PAGE_SIZE)];
  const isPaged = RESULTS.test(path.at(-1) ?? '') || [NEXT, OFFSET, PAGE_SIZE, PAGE, MORE].some((key) => find(key));
  const isEstimate = find(/^totalwasestimated$/, /^true$/) ?? find(/^relation$/, /^gte$/);
  const stated =
    find(TOTAL, /^\d+$/) ?? (isPaged ? (find(/^total$/, /^\d+$/) ?? find(BARE_TOTAL, /^\d+$/)) : undefined);
  // `count` is as often the number in this page.
  const isPageCount = stated?.folded === 'count' && Number(stated.text) === rows && (next ?? previous);
  const totalFact = stated && !isEstimate && !isPageCount && Number(stated.text) >= rows ? stated : undefined;
  const total = totalFact ? Number(totalFact.text) : null;

  const nextOffset = parameterOf(next, OFFSET);
  const offsets = [
    figure(OFFSET),
    parameterOf(find(/^self$/), OFFSET),
    nextOffset === undefined ? undefined : nextOffset - (size ?? parameterOf(next, PAGE_SIZE) ?? rows),
    page !== undefined && size !== undefined ? Math.max(0, page - 1) * size : undefined,
  ];
  const offset = offsets.find((each) => each !== undefined && each >= 0 && (total === null || each <= total)) ?? null;
  const cut = find(MORE, /^true$/) ?? find(/^done$/, find(/^totalsize$/) ? /^false$/ : /^$^/);
  const laterPage = page !== undefined && lastPage !== undefined && page < lastPage ? find(LAST_PAGE) : undefined;
  // CKAN links to a next page even from its last, so a total or a short page outweighs a link.
  const isLast = total !== null ? (offset ?? 0) + rows >= total : !!isEstimate && size !== undefined && rows < size;
  const follows =
    cut ?? (isLast ? undefined : (next ?? laterPage ?? (offset !== null || !previous ? totalFact : undefined)));
  const precedes = previous ?? (offset && isPaged && (size ?? next) ? find(OFFSET) : undefined);
  const sign =
    (total !== null && total > rows ? totalFact : undefined) ?? follows ?? totalFact ?? precedes ?? find(MORE);
  if (!sign) return null;
  const isPartial = !!follows || (total === null ? !!precedes : total > rows);
  return { rows, total, offset, hasMore: !!follows, isPartial, sign: sign.key };
}
