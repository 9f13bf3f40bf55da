// A command comes from the menu, or from a single key pressed outside a text field.
import { useContext, useEffect, useEffectEvent } from 'react';
import type { MenuCommand } from '../../main/ipc/messages.js';
import { onWindowEvent } from '../bridge/call.js';
import { IsShown } from '../bridge/revision.js';

export type Command = MenuCommand | 'next' | 'previous';

export const SHORTCUTS: readonly { readonly key: string; readonly command: Command; readonly does: string }[] = [
  { key: '/', command: 'find', does: 'Find a record' },
  { key: 'J', command: 'next', does: 'Next in the list' },
  { key: 'K', command: 'previous', does: 'Previous in the list' },
  { key: 'N', command: 'next-unreviewed', does: 'Next that has no conclusion' },
  { key: 'R', command: 'recompute', does: 'Recompute the token' },
  { key: 'S', command: 'sign-off', does: 'Sign off' },
  { key: 'A', command: 'accept', does: 'Accept a gap: type the note, then Enter' },
  { key: 'X', command: 'exception', does: 'Raise an exception: type the note, then Enter' },
  { key: '?', command: 'shortcuts', does: 'Show this list' },
];

const TYPING_PAUSE_MS = 1000;
const commands = new WeakMap<KeyboardEvent, Command>();
/** When a key last looked like text that was meant for a field. The letters that follow it must not sign anything. */
let strayAt = -Infinity;

function interpret(event: KeyboardEvent): void {
  const { target, key, timeStamp } = event;
  if (target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select')) strayAt = -Infinity;
  else if (key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey) {
    const command = SHORTCUTS.find((shortcut) => shortcut.key === key.toUpperCase())?.command;
    const isStray = !command || timeStamp - strayAt < TYPING_PAUSE_MS;
    // A note follows these two, even if they came too early to put the focus in its field.
    if (isStray || command === 'accept' || command === 'exception') strayAt = timeStamp;
    // A key that is held down moves through a list, and does nothing else.
    if (!isStray && (!event.repeat || command === 'next' || command === 'previous')) commands.set(event, command);
  }
}
window.addEventListener('keydown', interpret, { capture: true });

/** Handles commands while this component's screen is shown and no dialog is open. */
export function useCommands(handlers: Partial<Record<Command, () => unknown>>): void {
  const isShown = useContext(IsShown);
  const run = useEffectEvent((command: Command | undefined): boolean => {
    const handler = command && isShown && !document.querySelector('dialog[open]') && handlers[command];
    if (handler) handler();
    return Boolean(handler);
  });
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void =>
      void (!event.defaultPrevented && run(commands.get(event)) && event.preventDefault());
    window.addEventListener('keydown', onKeyDown);
    const stop = onWindowEvent((event) => event.type === 'menu' && run(event.command));
    return () => {
      window.removeEventListener('keydown', onKeyDown);
      stop();
    };
  }, []);
}
