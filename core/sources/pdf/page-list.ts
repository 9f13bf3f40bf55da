// Lists of pages, as a recipe writes them: `3-9,12`.

/** Null lists every page. */
export function listsPage(list: string | null | undefined, page: number): boolean {
  return !list || list.split(',').some((range) => page >= parseInt(range) && page <= Number(range.split('-').at(-1)));
}

/** `pages` are in order. */
export function pageList(pages: readonly number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(',');
}
