// Core's messages name the command line's options. In the window, the same options are fields of a form.
import type { Action } from '../bridge/use-action.js';
import { RequestError } from '../bridge/call.js';

/** By option name, in camel case. */
export type FieldLabels = Readonly<Record<string, string>>;

export function plainWords(message: string, labels: FieldLabels): string {
  return message.replace(/(?<![\w"-])--([a-z]+(?:-[a-z]+)*)(?: [A-Z][A-Z=_]+\b)?/g, (flag, kebab: string) => {
    const name = kebab.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    return Object.hasOwn(labels, name) ? `“${labels[name]}”` : flag;
  });
}

export function inPlainWords(action: Action, labels: FieldLabels): Action {
  const { error } = action;
  return error ? { ...action, error: new RequestError(error.code, plainWords(error.message, labels)) } : action;
}

/** A line of `--help` as a hint under a field. How to spell a path on the command line is left out. */
export function asSentence(help: string): string {
  return help
    .replace(/, as FILE.*/, '')
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/\.?$/, '.');
}
