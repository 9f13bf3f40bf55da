import type { ImportOptions, Importer } from '../../../core/author/import/importer.js';
import { keyOf, type ImportOption } from '../../../core/author/portable/options.js';

interface FormValues {
  readonly texts: Readonly<Record<string, readonly string[]>>;
  readonly files: Readonly<Record<string, readonly string[]>>;
  readonly flags: Readonly<Record<string, boolean>>;
}

/** Each option is taken only from the values of its own type. */
export function importOptions(importer: Importer, { texts, files, flags }: FormValues): ImportOptions {
  const options: Record<string, ImportOptions[string]> = {};
  for (const { name, type, repeatable } of importer.options) {
    if (type === 'flag') {
      if (flags[name]) options[name] = true;
      continue;
    }
    const values = (type === 'text' ? texts : files)[name]?.filter((value) => value !== '');
    if (values?.length) options[name] = repeatable ? values : values[0];
  }
  return options;
}

/** From `stamp`'s names, in which a list has a plural, to an importer's. */
export function byFlagNames(options: object, known: readonly ImportOption[]): ImportOptions {
  const given = known.map((each) => [each.name, (options as ImportOptions)[keyOf(each)]] as const);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
