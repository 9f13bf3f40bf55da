import { keyOf, type ImportOption } from '../portable/options.js';
import type { ImportOptions } from './importer.js';

export { flagOf } from '../portable/options.js';

export function listOption(options: ImportOptions, name: string): string[] {
  const value = options[name];
  if (typeof value === 'object') return [...value];
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

/** The last one, if it was given more than once. */
export function textOption(options: ImportOptions, name: string): string | undefined {
  return listOption(options, name).at(-1);
}

export function flagOption(options: ImportOptions, name: string): boolean {
  return options[name] === true;
}

/** By the names that `stamp` has for them: lists in the plural, and numbers as numbers. */
export function asStampOptions<T>(options: ImportOptions, known: readonly ImportOption[]): T {
  const valueOf = ({ name, type, repeatable, holds }: ImportOption): unknown => {
    if (type === 'flag') return flagOption(options, name);
    if (holds === 'n' || holds === 'share') return Number(textOption(options, name));
    return repeatable ? listOption(options, name) : textOption(options, name);
  };
  const given = known.filter(({ name }) => options[name] !== undefined);
  return Object.fromEntries(given.map((option) => [keyOf(option), valueOf(option)])) as T;
}
