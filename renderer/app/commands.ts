// A command comes from the menu, or from a single key pressed outside a text field.
import { useContext, useEffectEvent, useLayoutEffect } from 'react';
import type { MenuCommand } from '../../main/ipc/messages.js';
import { onWindowEvent } from '../bridge/call.js';
import { IsShown } from '../bridge/revision.js';
import {
  dropWaitingKeys,
  enqueue,
  holdKeysDuring,
  mustWait,
  useHoldKeys,
  waitingStrokes,
  type Stroke,
} from '../ui/type-ahead.js';
import { canReplay, isCharacter, isField, replayKey, typeText } from './replay-key.js';

export type Command = MenuCommand | 'next' | 'previous';

export const SHORTCUTS: readonly { readonly key: string; readonly command: Command; readonly does: string }[] = [
  { key: '/', command: 'find', does: 'Find a record: type its id, then Enter' },
  { key: 'J', command: 'next', does: 'Next in the list' },
  { key: 'K', command: 'previous', does: 'Previous in the list' },
  { key: 'N', command: 'next-unreviewed', does: 'Next that has no conclusion' },
  { key: 'R', command: 'recompute', does: 'Recompute the token' },
  { key: 'S', command: 'sign-off', does: 'Sign off' },
  { key: 'A', command: 'accept', does: 'Accept a gap: type the note, then Enter' },
  { key: 'X', command: 'exception', does: 'Raise an exception: type the note, then Enter' },
  { key: '?', command: 'shortcuts', does: 'Show this list' },
];

/** The commands that act on the selected item, and those that also need its evidence on screen. */
export const ON_EVIDENCE: readonly Command[] = ['sign-off', 'accept', 'recompute'];
export const ON_ITEM: readonly Command[] = [...ON_EVIDENCE, 'exception'];
export const ON_LIST: readonly Command[] = [...ON_ITEM, 'next', 'previous', 'next-unreviewed'];

const TYPING_PAUSE_MS = 1000;
const runners = new Set<(command: Command) => boolean>();
/** The copies of keys that had to wait, with when each was typed. */
const replayed = new WeakMap<KeyboardEvent, number>();
/** When a key last looked like text that was meant for a field. The letters that follow it must not sign anything. */
let strayAt = -Infinity;

const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;
export const runCommand = (command: Command): boolean =>
  !isDialogOpen() && [...runners].filter((each) => each(command)).length > 0;
const shortcutOf = ({ key, altKey }: KeyboardEvent): Command | undefined =>
  altKey ? undefined : SHORTCUTS.find((shortcut) => shortcut.key === key.toUpperCase())?.command;

function commandOf(event: KeyboardEvent, typedAt: number): Command | undefined {
  const isText = isField(document.activeElement) || typedAt - strayAt < TYPING_PAUSE_MS;
  const command = isText || !isCharacter(event) ? undefined : shortcutOf(event);
  // A key that is held down moves through a list, and does nothing else.
  return !event.repeat || command === 'next' || command === 'previous' ? command : undefined;
}

function takeKey(event: KeyboardEvent): void {
  const typedAt = replayed.get(event) ?? event.timeStamp;
  const command = commandOf(event, typedAt);
  if (isField(event.target) || event.key === 'Escape') strayAt = -Infinity;
  else if (isCharacter(event) && !event.altKey) {
    // A space by itself presses a button. A note follows A and X, even where they are not on offer.
    const isText = command ? command === 'accept' || command === 'exception' : event.key !== ' ';
    if (!event.repeat && (isText || typedAt - strayAt < TYPING_PAUSE_MS)) strayAt = typedAt;
    if (command && !event.defaultPrevented && runCommand(command)) event.preventDefault();
  }
}

interface KeyStroke extends Stroke {
  readonly shortcut?: Command;
}

/** Escape gives up moves and sign-offs that are waiting; after any other key it may be meant to leave a field. */
const canGiveUp = (strokes: readonly KeyStroke[]): boolean =>
  strokes.length > 0 &&
  !isField(document.activeElement) &&
  strokes.every(({ shortcut }) => ['sign-off', 'next', 'previous', 'next-unreviewed'].includes(shortcut ?? ''));

function holdBack(event: KeyboardEvent): void {
  if (replayed.has(event) || !canReplay(event) || isDialogOpen()) return;
  if (event.key === 'Escape' && canGiveUp(waitingStrokes())) return dropWaitingKeys();
  const copy = new KeyboardEvent('keydown', event);
  const stroke: KeyStroke = {
    shortcut: shortcutOf(event),
    command: () => commandOf(copy, event.timeStamp),
    take: () => replayKey(copy),
  };
  if (!mustWait(stroke)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // Or the list would run on after the key is let go.
  if (event.repeat && !isField(event.target)) return;
  replayed.set(copy, event.timeStamp);
  enqueue(stroke);
}

window.addEventListener('keydown', holdBack, { capture: true });
window.addEventListener('keydown', takeKey);
window.addEventListener('paste', (event) => {
  const text = event.clipboardData?.getData('text') ?? '';
  const stroke = { command: () => undefined, take: () => typeText(text) };
  if (isDialogOpen() || !mustWait(stroke)) return;
  event.preventDefault();
  enqueue(stroke);
});
// A click may choose another record, for which the waiting keys were not meant.
window.addEventListener(
  'pointerdown',
  () => {
    strayAt = -Infinity;
    if (!isDialogOpen()) dropWaitingKeys();
  },
  { capture: true },
);
onWindowEvent((event) => {
  if (event.type !== 'menu' || isDialogOpen()) return;
  const stroke = { command: () => event.command, take: () => void runCommand(event.command) };
  if (ON_LIST.includes(event.command) && mustWait(stroke)) enqueue(stroke);
  else stroke.take();
});

/**
 * Handles commands while this component's screen is shown and no dialog is open. If the handler of a key gives a
 * promise, the keys typed after it wait for that.
 */
export function useCommands(handlers: Partial<Record<Command, () => unknown>>): void {
  const isShown = useContext(IsShown);
  const handle = useEffectEvent((command: Command): boolean => {
    const handler = isShown && handlers[command];
    if (!handler) return false;
    const result = handler();
    if (SHORTCUTS.some((shortcut) => shortcut.command === command)) void holdKeysDuring(Promise.resolve(result));
    return true;
  });
  useLayoutEffect(() => {
    const runner = (command: Command): boolean => handle(command);
    runners.add(runner);
    return () => void runners.delete(runner);
  }, []);
}

/** While this is so and the component's screen is shown, these commands wait. */
export function useCommandsWait(isWaiting: boolean, commands: readonly Command[]): void {
  useHoldKeys(useContext(IsShown) && isWaiting, commands);
}
