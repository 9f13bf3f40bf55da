// A recipe's steps, in plain words.
import { plural, quoted } from '../../platform/portable/text.js';

/** A step, and the text that it could not take. */
export interface StepRefusal {
  readonly step: string;
  readonly cell: string;
}

export interface StepResult {
  readonly step: string;
  /** Null if the step cannot take what it was given. */
  readonly result: string | null;
}

export function splitStep(spec: string): { readonly name: string; readonly argument?: string } {
  const colon = spec.indexOf(':');
  return colon < 0 ? { name: spec } : { name: spec.slice(0, colon), argument: spec.slice(colon + 1) };
}

/** To follow "then": "pad with zeros to 9 characters". */
export function describeStep(spec: string): string {
  const { name, argument = '' } = splitStep(spec);
  switch (name) {
    case 'trim':
      return 'trim the spaces at both ends';
    case 'upper':
      return 'put in capitals';
    case 'lower':
      return 'put in small letters';
    case 'remove':
      return `remove every ${Array.from(argument, (character) => (character === ' ' ? 'space' : quoted(character))).join(' and ')}`;
    case 'pad':
      return `pad with zeros to ${plural(Number(argument), 'character')}`;
    case 'extract':
      return `keep only the bracketed part of the pattern ${argument}`;
    case 'number':
      return `round to ${plural(Number(argument), 'decimal')}`;
    case 'date':
      return `read as a date written ${argument}`;
    case 'default':
      return `fill a blank with ${quoted(argument)}`;
    default:
      return `apply ${quoted(spec)}, a step that this Tieout does not know`;
  }
}

export function describeRefusal({ step, cell }: StepRefusal): string {
  const { name, argument } = splitStep(step);
  const why =
    name === 'number'
      ? 'is not a number written like 1,234.5'
      : name === 'date'
        ? `is not a date written ${argument}`
        : 'does not fit its pattern';
  return `The step ${step} cannot take ${quoted(cell)}, which ${why}.`;
}
