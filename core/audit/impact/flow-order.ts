/**
 * Everything reachable from `starts`, each before what it leads to; only an edge that closes a cycle points backward.
 * Unrelated starts keep their order. It keeps its own stack, since a chain of daily runs can be very long.
 */
export function inFlowOrder<T>(starts: readonly T[], next: (node: T) => readonly T[]): T[] {
  const seen = new Set<T>();
  const finished: T[] = [];
  const stack: { node?: T; ahead: T[] }[] = [{ ahead: [...starts] }];
  while (stack.length > 0) {
    const { node, ahead } = stack.at(-1)!;
    const other = ahead.pop();
    if (other === undefined) {
      stack.pop();
      if (node !== undefined) finished.push(node);
    } else if (!seen.has(other)) {
      seen.add(other);
      stack.push({ node: other, ahead: [...next(other)] });
    }
  }
  return finished.reverse();
}
