// One judge for each mapping version and recipe that go together in a batch.
import { IDENTITY_MAPPING } from '../../format/hashing/token.js';
import { READINGS, type Recipe } from '../../format/records/recipe.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { quoted } from '../../platform/portable/text.js';
import type { Work } from '../../platform/work.js';
import { RowRecipe, type RowRules } from '../../sources/recipe/row-recipe.js';
import type { Enclosures } from './enclosed-files.js';
import type { MappingEntry } from './entry-loader.js';
import { Judge } from './judge.js';
import { checkTables, isInConflict, namesTables, type CheckedMapping } from './mappings.js';
import type { Batch, RowStore } from './row-store.js';

const VERBATIM: RowRules = { nulls: [], id_steps: [], raw_steps: [], several_values: false, keep_blank: false };

export class Judges {
  /** By version: what its `mapping/1` entries, or else its first recipe, make of it. */
  readonly mappings = new Map<string, CheckedMapping>();
  /** By version: the position of the last entry that says what it names. */
  readonly conflicts = new Map<string, number>();
  private readonly byBatch = new Map<Batch, Judge>();

  constructor(private readonly store: RowStore) {}

  /** Undefined for a voided batch, and until the mappings have been read. */
  of(batch: Batch): Judge | undefined {
    return this.byBatch.get(batch);
  }

  async appoint(
    batches: readonly Batch[],
    entries: ReadonlyMap<string, readonly MappingEntry[]>,
    enclosures: Enclosures,
    work: Work,
  ): Promise<void> {
    const byVersion = groupBy(batches, (batch) => batch.mapping_version);
    for (const version of new Set([...entries.keys(), ...byVersion.keys()])) {
      const own = entries.get(version) ?? [];
      const using = byVersion.get(version) ?? [];
      const groups = [
        ...groupBy(using, ({ recipe, columns }) => recipe ?? JSON.stringify(columns?.nulls ?? [])).values(),
      ];
      const naming = groups.map(([first]) => first).filter(({ recipe }) => recipe?.body && namesTables(recipe.body));
      const recipes = naming.map(({ recipe }) => recipe!.body!);
      if (isInConflict(version, own, recipes))
        this.conflicts.set(version, Math.max(own.at(-1)?.seq ?? 0, naming.at(-1)?.seq ?? 0));

      const checked = new Map<string, CheckedMapping>();
      const mappingOf = async (recipe?: Recipe | null): Promise<CheckedMapping> => {
        const named = recipe && namesTables(recipe) ? recipe : undefined;
        if (this.conflicts.has(version)) return { sources: [], problem: 'mapping-conflict' };
        if (version === IDENTITY_MAPPING) return { sources: [], tables: [] };
        if (!named && own.length === 0) return { sources: [], problem: 'no-mapping-table' };
        const sealed = named?.mappings ?? own.slice(0, 1);
        const key = JSON.stringify(sealed);
        if (!checked.has(key)) checked.set(key, await checkTables(version, sealed, named?.overlay, enclosures, work));
        return checked.get(key)!;
      };
      this.mappings.set(version, await mappingOf(recipes[0]));
      for (const group of groups) {
        const judge = this.judgeFor(group[0], await mappingOf(group[0].recipe?.body));
        for (const batch of group) this.byBatch.set(batch, judge);
      }
    }
  }

  private judgeFor({ recipe, columns }: Batch, mapping: CheckedMapping): Judge {
    const verbatim = (unknown?: string): Judge =>
      new Judge(
        this.store,
        mapping,
        new RowRecipe({ ...VERBATIM, nulls: columns?.nulls ?? [] }, mapping.tables),
        false,
        unknown,
      );
    if (!recipe) return verbatim();
    const { body } = recipe;
    if (!body) return verbatim('Its kind is not one that this release has.');
    if (!READINGS.some((name) => name === body.read))
      return verbatim(`This release has no reading ${quoted(body.read)}.`);
    try {
      const unknown = mapping.problem === 'recipe-unknown' ? mapping.detail : undefined;
      return new Judge(this.store, mapping, new RowRecipe(body, mapping.tables), body.key_columns.length > 0, unknown);
    } catch (error) {
      if (!(error instanceof TieoutError)) throw error;
      return verbatim(error.problem);
    }
  }
}
