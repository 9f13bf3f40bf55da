import { z } from 'zod';
import {
  BACKFILL_OPTIONS,
  PERIOD_OPTIONS,
  STAMP_OPTIONS,
  keyOf,
  option,
  type ImportOption,
} from '../../../core/author/portable/options.js';
import type { BackfillOptions } from '../../../core/author/records/backfill.js';
import type { StampOptions } from '../../../core/author/records/stamp.js';
import { STATUSES } from '../../../core/format/portable/status.js';
import { fileToRead, fileToWrite, nothing } from '../fields.js';

/** An id from the list of ledgers that the user has opened. */
const ledger = z.string();
const text = z.string().optional();
const texts = z.array(z.string()).optional();
const scope = { dataset: text, field: text };
const dryRun = z.boolean();

/** Options under the names that `stamp` has for them. A file among them must be one that the user picked. */
function optionsOf<Options>(known: readonly ImportOption[]): z.ZodType<Options, Options> {
  const one = ({ type, holds }: ImportOption): z.ZodType => {
    if (type !== 'text') return type === 'flag' ? z.boolean() : fileToRead;
    return holds === 'n' || holds === 'share' ? z.number() : z.string();
  };
  const fields = known.map((each) => [keyOf(each), (each.repeatable ? z.array(one(each)) : one(each)).optional()]);
  return z.strictObject(Object.fromEntries(fields)) as unknown as z.ZodType<Options, Options>;
}

export type ReconcileChoices = Omit<BackfillOptions, 'transform'> & { readonly transforms?: readonly string[] };

/** As `reconcile` takes them, but with one mapping table. */
export const RECONCILE_CHOICES = [
  ...BACKFILL_OPTIONS.filter(({ name }) => !['transform', 'fromTransform', 'irrecoverable'].includes(name)),
  option('transform', 'id', 'Transforms', 'further transforms to try', true),
];

const recipe = optionsOf<Partial<StampOptions>>(STAMP_OPTIONS);
/** A list of records is the pages of one download. */
const stamp = {
  ledger,
  records: z.union([fileToRead, z.array(fileToRead)]),
  options: optionsOf<StampOptions>(STAMP_OPTIONS),
};

/** Texts and files travel apart, so that a text can never stand where an importer expects a path. */
const importValues = z.strictObject({
  texts: z.record(z.string(), z.array(z.string())),
  files: z.record(z.string(), z.array(fileToRead)),
  flags: z.record(z.string(), z.boolean()),
});

const claim = { id: z.string(), value: z.string() };

export const fileRequests = {
  'analyst.preview': z.strictObject({ file: fileToRead, reading: recipe, isLookup: z.boolean() }),
  'analyst.pdfRows': z.strictObject({ file: fileToRead, options: recipe }),
  'analyst.bytes': z.strictObject({ file: fileToRead }),
  'analyst.trails': z.strictObject({
    rows: z.array(z.strictObject({ ids: z.array(z.string()), cell: z.string(), keys: z.array(z.string()) })),
    options: recipe,
  }),
  'analyst.extract': z.strictObject({ file: fileToRead, options: recipe }),
  'analyst.check': z.strictObject({ file: fileToRead, options: recipe, claims: z.array(z.strictObject(claim)) }),
  'analyst.marks': z.strictObject({ file: fileToRead, options: recipe, ...claim }),
  'analyst.saveTaken': z.strictObject({
    target: fileToWrite,
    rows: z.array(z.strictObject({ ...claim, page: z.int().nullable() })),
  }),
};

/** An id from the ledger's list of jobs. */
const job = z.string();
const jobFiles = {
  ledger,
  job,
  files: z.array(fileToRead),
  assign: z.record(z.string(), z.array(fileToRead)),
  skipped: z.array(z.string()),
};

export const jobRequests = {
  'analyst.jobs': z.strictObject({ ledger }),
  'analyst.openJob': z.strictObject({ ledger, file: fileToRead }),
  'analyst.saveJob': z.strictObject({
    ...stamp,
    into: z.union([z.strictObject({ job }), z.strictObject({ target: fileToWrite })]),
  }),
  'analyst.jobFiles': z.strictObject(jobFiles),
  'analyst.runJob': z.strictObject({ ...jobFiles, period: optionsOf<Partial<StampOptions>>(PERIOD_OPTIONS), dryRun }),
};

const statuses = z.array(z.enum([...STATUSES, 'retired']));

export const historyRequests = {
  'analyst.records': z.strictObject({ ledger, statuses, search: z.string() }),
  'analyst.saveRecords': z.strictObject({
    ledger,
    statuses,
    format: z.enum(['csv', 'xlsx', 'json']),
    target: fileToWrite,
  }),
  'analyst.runs': z.strictObject({ ledger }),
  'analyst.void': z.strictObject({ ledger, run: z.int(), reason: z.string(), dryRun }),
  'analyst.sources': z.strictObject({ ledger }),
  'analyst.withhold': z.strictObject({ ledger, address: z.string(), reason: z.string() }),
  'analyst.restore': z.strictObject({ ledger, address: z.string() }),
  'analyst.exceptions': z.strictObject({ ledger, register: fileToRead }),
  'analyst.answer': z.strictObject({ ledger, register: fileToRead, number: z.int(), answer: z.string(), by: text }),
};

export const analystRequests = {
  ...fileRequests,
  ...jobRequests,
  ...historyRequests,
  'analyst.recent': nothing,
  'analyst.create': z.strictObject({ target: fileToWrite }),
  'analyst.open': z.strictObject({ folder: fileToRead }),
  'analyst.status': z.strictObject({ ledger }),
  'analyst.omitted': z.strictObject({ ledger }),
  'analyst.stamp': z.strictObject({ ...stamp, dryRun }),
  'analyst.backfill': z.strictObject({ ledger, options: optionsOf<BackfillOptions>(BACKFILL_OPTIONS), dryRun }),
  'analyst.reconcile': z.strictObject({ ledger, options: optionsOf<ReconcileChoices>(RECONCILE_CHOICES), dryRun }),
  'analyst.importers': nothing,
  'analyst.import': z.strictObject({
    ledger,
    kind: z.string(),
    file: fileToRead,
    values: importValues,
    dryRun,
  }),
  'analyst.irrecoverable': z.strictObject({
    ledger,
    ...scope,
    reason: z.string(),
    ids: texts,
    missingSources: z.boolean(),
    unstamped: z.boolean(),
  }),
  'analyst.retire': z.strictObject({
    ledger,
    ...scope,
    reason: z.string(),
    ids: texts,
    entries: z.array(z.int()),
    asOf: text,
  }),
  'analyst.export': z.strictObject({ ledger, target: fileToWrite, override: text, tenant: text }),
};
