const latest = new WeakMap<object, Map<string, { readonly query: string; readonly rows: Uint32Array }>>();

/** A list asks for its pages one by one, so the rows that its last query selected are kept with their owner. */
export function lastSelection(owner: object, list: string, query: object, select: () => Uint32Array): Uint32Array {
  if (!latest.has(owner)) latest.set(owner, new Map());
  const lists = latest.get(owner)!;
  const key = JSON.stringify(query);
  if (lists.get(list)?.query !== key) lists.set(list, { query: key, rows: select() });
  return lists.get(list)!.rows;
}
