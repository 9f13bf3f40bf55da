// Where other parts of Tieout add to the workpapers: one line each.
import type { Work } from '../../../platform/work.js';
import type { RecordDetail } from '../../../verifier/records/views.js';
import type { Block } from '../blocks.js';
import type { List } from '../spreadsheet/list.js';
import type { Basis } from './basis.js';
import { outsideOfRecord, outsideSection, outsideSheets } from './outside-section.js';
import { correctionsSection, recipeSheets, recipesAppendix } from './recipes.js';
import { recordMap } from './record-map.js';

/** Gives no blocks where it has nothing to say. */
export type Filler<About> = (basis: Basis, about: About) => readonly Block[] | Promise<readonly Block[]>;

/** Numbered sections after Completeness, and appendices after the tokens. Each begins with a `heading`. */
export const REPORT_SECTIONS: readonly Filler<Work>[] = [correctionsSection, outsideSection];
export const REPORT_APPENDICES: readonly Filler<Work>[] = [recipesAppendix];

/** Under a record's evidence, on its own sheet and where the report shows a tested item. No `heading`; keep it short. */
export const RECORD_EVIDENCE: readonly Filler<RecordDetail>[] = [recordMap, outsideOfRecord];

export const WORKBOOK_SHEETS: readonly ((basis: Basis) => List[])[] = [recipeSheets, outsideSheets];

export async function fillSlot<About>(slot: readonly Filler<About>[], basis: Basis, about: About): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const fill of slot) blocks.push(...(await fill(basis, about)));
  return blocks;
}
