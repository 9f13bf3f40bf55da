import type { ImportOptions, Importer } from '../../../core/author/import/importer.js';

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
