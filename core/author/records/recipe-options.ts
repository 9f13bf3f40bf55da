// What an analyst can decide about a recipe. core/author/portable/options.ts gives each its flag and its help.
import type { TableChoices } from '../../sources/table/table.js';
import { prefixed, type FileRole } from '../portable/options.js';
import { refusal } from '../refusal.js';

export interface ReadingOptions {
  /** A WHATWG label, such as `windows-1250`. */
  readonly encoding?: string;
  /** One character, or `tab`. */
  readonly separator?: string;
  readonly noQuotes?: boolean;
  /** From 1; 0 if there is no header. */
  readonly headerRow?: number;
  /** The file to read inside a zip. */
  readonly member?: string;
  readonly format?: string;
  /** The columns of fixed-width text, as "APN:1-9,ZONE:11-20". */
  readonly layout?: string;
}

/** The same options for another file: `mappingEncoding`, `recordsHeaderRow`. */
export type ReadingOptionsOf<Role extends string> = {
  readonly [Name in keyof ReadingOptions as `${Role}${Capitalize<Name>}`]: ReadingOptions[Name];
};

export interface DistrictOptions extends Pick<ReadingOptionsOf<'districts'>, 'districtsEncoding' | 'districtsMember'> {
  readonly districts?: string;
  readonly districtColumn?: string;
  readonly districtsSheet?: string;
  readonly tolerance?: number;
  readonly sliver?: number;
  readonly sourceCrs?: string;
  readonly districtsCrs?: string;
}

/** The reading options are the source's, which is the file of records if they have no other. */
export interface RecipeOptions extends ReadingOptions, DistrictOptions {
  /** By default `passage` for prose, and otherwise `table`. */
  readonly read?: 'table' | 'passage' | 'rezoning' | 'overlay';
  readonly escapes?: boolean;
  readonly sourceSheet?: string;
  readonly moreSheets?: readonly string[];
  /** As in "3-9,12". */
  readonly sourcePages?: string;
  readonly tableCaption?: string;
  /** Each as "PAGE:LEFT,BOTTOM,RIGHT,TOP", in PDF user space. */
  readonly tableBoxes?: readonly string[];
  /** '' is a first column that has no header. */
  readonly sourceIdColumns?: readonly string[];
  readonly sourceRawColumn?: string;
  /** Further columns of the source that key the mapping. */
  readonly keyColumns?: readonly string[];
  /** Texts that count as blank, such as NA. */
  readonly nulls?: readonly string[];
  readonly idSteps?: readonly string[];
  readonly rawSteps?: readonly string[];
  readonly severalValues?: boolean;
  readonly keepBlank?: boolean;
}

/** The choices that `options` makes for the file in this role, and no key for one that it leaves open. */
export function readingChoices(options: object, role: FileRole): TableChoices {
  const given = <Name extends keyof ReadingOptions>(name: Name): ReadingOptions[Name] =>
    (options as Record<string, never>)[prefixed(role, name)];
  const encoding = given('encoding');
  const headerRow = given('headerRow');
  if (headerRow !== undefined && !(Number.isSafeInteger(headerRow) && headerRow >= 0))
    throw refusal('bad-option', { code: 'not-a-count', option: prefixed(role, 'headerRow') });
  const layout = given('layout');
  const { escapes, moreSheets }: RecipeOptions = role === '' ? options : {};
  const choices: TableChoices = {
    encoding,
    separator: given('separator'),
    quotes: given('noQuotes') ? false : undefined,
    headerRow,
    member: given('member'),
    format: given('format') ?? (layout === undefined ? undefined : 'fixed-width'),
    escapes,
    moreSheets,
    settings: layout === undefined ? undefined : { layout },
  };
  return Object.fromEntries(Object.entries(choices).filter(([, choice]) => choice !== undefined));
}
