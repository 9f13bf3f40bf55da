// Keys that come faster than the screen can act on them wait here, and are then taken in the order typed.
import { useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';

export interface Stroke {
  /** The command that it would give now, if any. */
  command(): string | undefined;
  /** Does what it would have done when it was typed. */
  take(): void;
}

/** Each keeps back the commands that it names, or every key if it names none. */
const holds = new Set<{ readonly commands: readonly string[] | undefined }>();
const listeners = new Set<() => void>();
const queue: Stroke[] = [];
let jobs = 0;
let state = { turn: 0, waiting: 0 };
/** The last turn whose effects on the screen have been committed. */
let drawnTurn = 0;

/** Whatever was done before this is on screen, and has set its holds, before the next key is taken. */
function nextTurn(): void {
  state = { turn: state.turn + 1, waiting: queue.length };
  for (const listener of listeners) listener();
}

function isHeld(stroke: Stroke): boolean {
  const command = stroke.command();
  const applies = (commands: readonly string[] | undefined): boolean =>
    !commands || (command !== undefined && commands.includes(command));
  return jobs > 0 || drawnTurn !== state.turn || [...holds].some(({ commands }) => applies(commands));
}

/** False if nothing is in its way, so that the caller takes it at once. */
export const mustWait = (stroke: Stroke): boolean => queue.length > 0 || isHeld(stroke);

export const waitingStrokes = (): readonly Stroke[] => queue;

export function enqueue(stroke: Stroke): void {
  queue.push(stroke);
  nextTurn();
}

export function dropWaitingKeys(): void {
  if (queue.splice(0).length > 0) nextTurn();
}

/** Holds every key until a job is done. If it gives `false`, the keys that counted on it are dropped. */
export async function holdKeysDuring(job: Promise<unknown>): Promise<void> {
  jobs++;
  try {
    if ((await job) === false) queue.length = 0;
  } finally {
    jobs--;
    nextTurn();
  }
}

/** While `isHolding`, these commands wait, and so does every key after them. */
export function useHoldKeys(isHolding: boolean, commands?: readonly string[]): void {
  useLayoutEffect(() => {
    if (!isHolding) return;
    const hold = { commands };
    holds.add(hold);
    return () => {
      holds.delete(hold);
      if (queue.length > 0) nextTurn();
    };
  }, [isHolding, commands]);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes the waiting keys, one a turn. One component calls it; it gives how many are waiting. */
export function useTypeAhead(): number {
  const { turn, waiting } = useSyncExternalStore(subscribe, () => state);
  // A store's change is drawn ahead of other updates; a state's is drawn with them.
  const [reached, setReached] = useState(turn);
  useEffect(() => void queueMicrotask(() => setReached(turn)), [turn]);
  useEffect(() => {
    drawnTurn = reached;
    if (queue.length === 0 || isHeld(queue[0])) return;
    const stroke = queue.shift()!;
    queueMicrotask(() => {
      stroke.take();
      nextTurn();
    });
  }, [reached]);
  return waiting;
}
