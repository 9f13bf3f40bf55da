import { VOID_KIND, WITHHELD_KIND } from '../../format/records/corrections.js';
import * as entries from '../../format/records/entries.js';
import { RECIPE_KIND } from '../../format/records/recipe.js';
import type { EvidenceKind } from '../kinds/kind.js';
import { RecordsCheck, type RecordsResult } from './records-check.js';

export const recordsKind = {
  name: 'records',
  title: 'Records',
  noun: ['record', 'records'],
  entryKinds: [
    entries.VALUE_KIND,
    entries.BATCH_KIND,
    entries.MAPPING_KIND,
    entries.QUARANTINE_KIND,
    entries.IRRECOVERABLE_KIND,
    entries.RETIREMENT_KIND,
    entries.SNAPSHOT_KIND,
    entries.LIVE_KIND,
    RECIPE_KIND,
    VOID_KIND,
    WITHHELD_KIND,
  ],
  startCheck: (context): RecordsCheck => new RecordsCheck(context),
} satisfies EvidenceKind<RecordsResult>;
