import { saveRecords } from '../../../core/audit/enrichments/save-records.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { enrichmentsKind } from '../../../core/verifier/enrichments/kind.js';
import type { EnrichmentsResult } from '../../../core/verifier/enrichments/result.js';
import { enclosedTexts, matchesOf, readHeldText, textForms } from '../../../core/verifier/enrichments/texts.js';
import { requireSound } from '../../../core/verifier/examination.js';
import { itemAt } from '../../../core/verifier/kinds/grouped-items.js';
import { listQuarantine } from '../../../core/verifier/kinds/refused-rows.js';
import type { enrichmentsRequests } from '../../ipc/contracts/enrichments.js';
import type { Context, Handlers } from '../context.js';
import { lastSelection } from '../last-selection.js';

const resultOf = ({ engagement }: Context): EnrichmentsResult => engagement().examination.result(enrichmentsKind);

function rowAt(context: Context, seq: number): number {
  const row = itemAt(resultOf(context).rows, seq);
  if (row === undefined) throw new TieoutError('no-enrichment', `Entry ${seq} is not an enrichment.`);
  return row;
}

function check(context: Context, seq: number, held: string | Uint8Array): ReturnType<typeof matchesOf> {
  return matchesOf(resultOf(context).rows.view(rowAt(context, seq)), textForms(held));
}

export const handlers = {
  'enrichments.overview': (_, context) => {
    const result = resultOf(context);
    const { counts, tenants, models } = result;
    return { counts, tenants, models, quarantine: listQuarantine(result) };
  },

  'enrichments.usage': ({ tenant, days }, context) => resultOf(context).tenant(tenant).usage({ days }),

  'enrichments.history': ({ offset, limit, ...query }, context) => {
    const result = resultOf(context);
    const selected = lastSelection(result, 'history', query, () => result.tenant(query.tenant).select(query));
    const items = Array.from(selected.subarray(offset, offset + limit), (row) => ({
      ...result.rows.view(row),
      conclusion: context.engagement().conclusionAt(result.rows.seq(row)),
    }));
    return { total: selected.length, items };
  },

  'enrichments.records': ({ offset, limit, ...query }, context) => {
    const result = resultOf(context);
    const selected = lastSelection(result, 'records', query, () =>
      result.tenant(query.tenant).distinctRows(query.model, query),
    );
    const items = Array.from(selected.subarray(offset, offset + limit), (row) => result.rows.log.read(row));
    return { total: selected.length, items };
  },

  'enrichments.saveRecords': async ({ tenant, model, type, target }, context) => {
    requireSound(context.engagement().examination);
    const records = resultOf(context).tenant(tenant).eachRecord(model, { type });
    await saveRecords(target, records, { replace: true }, context.work);
    return { saved: records.count };
  },

  'enrichments.texts': async ({ seq }, context) => {
    const { blobs } = context.engagement().examination.evidence;
    return { seq, texts: await enclosedTexts(resultOf(context).rows.log, rowAt(context, seq), blobs, context.work) };
  },

  'enrichments.checkText': ({ seq, text }, context) => check(context, seq, text),
  'enrichments.checkFile': ({ seq, file }, context) => check(context, seq, readHeldText(file)),
} satisfies Handlers<typeof enrichmentsRequests>;
