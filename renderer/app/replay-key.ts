// A key that was held back, given to whatever has the focus now. A made-up event edits nothing, so that is done here.

const EDITS: Readonly<Record<string, string>> = {
  Backspace: 'delete',
  Delete: 'forwardDelete',
  Enter: 'insertLineBreak',
};
const MOVES: Readonly<Record<string, readonly [direction: string, unit: string]>> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};

export const isField = (element: EventTarget | null): boolean =>
  element instanceof Element && element.matches('input:not([type=checkbox], [type=radio]), textarea, select');

/** Not a menu's accelerator. AltGr, which Windows reports as Ctrl and Alt, types letters. */
export const isCharacter = ({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean =>
  [...key].length === 1 && !metaKey && (!ctrlKey || altKey);

export function canReplay(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, isComposing } = event;
  const isNamed = key in EDITS || key in MOVES || ['Escape', 'PageUp', 'PageDown'].includes(key);
  return !isComposing && (isCharacter(event) || (isNamed && !ctrlKey && !metaKey));
}

export function typeText(text: string): void {
  if (isField(document.activeElement)) document.execCommand('insertText', false, text);
}

export function replayKey(copy: KeyboardEvent): void {
  const { key, shiftKey } = copy;
  const target = document.activeElement ?? document.body;
  const dialog = target.closest('dialog');
  if (dialog && key === 'Escape') return void dialog.dispatchEvent(new Event('cancel', { cancelable: true }));
  if (!target.dispatchEvent(copy) || !isField(target) || document.activeElement !== target) return;
  if (isCharacter(copy)) typeText(key);
  else if (key in MOVES) getSelection()?.modify(shiftKey ? 'extend' : 'move', ...MOVES[key]);
  else if (key in EDITS && (key !== 'Enter' || target.matches('textarea'))) document.execCommand(EDITS[key]);
}
