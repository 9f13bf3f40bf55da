import { z } from 'zod';
import { fileToRead, fileToWrite, nothing } from '../fields.js';

/** An id from the list of ledgers that the user has opened. */
const ledger = z.string();
const text = z.string().optional();
const texts = z.array(z.string()).optional();
const file = fileToRead.optional();
const scope = { dataset: text, field: text };
const mapping = {
  mapping: file,
  mappingSheet: text,
  mappingRawColumn: text,
  mappingTargetColumn: text,
  mappingVersion: text,
  identityMapping: z.boolean().optional(),
};

const stampOptions = z.strictObject({
  ...scope,
  transform: z.string(),
  origin: text,
  retrievedAt: text,
  retrievedBy: text,
  asOf: text,
  partial: text,
  nulls: texts,
  sheet: text,
  idColumns: texts,
  rawColumn: text,
  valueColumn: text,
  source: file,
  sources: file,
  sourceSheet: text,
  sourceIdColumns: texts,
  sourceRawColumn: text,
  ...mapping,
});

const backfillOptions = z.strictObject({
  ...scope,
  ...mapping,
  transform: z.string(),
  fromTransform: text,
  sourceRawColumn: text,
  irrecoverable: text,
});

const reconcileOptions = z.strictObject({
  ...scope,
  ...mapping,
  transform: texts,
  sources: file,
  origin: text,
  sourceIdColumn: texts,
  sourceRawColumn: text,
  partial: text,
});

/** Texts and files travel apart, so that a text can never stand where an importer expects a path. */
const importValues = z.strictObject({
  texts: z.record(z.string(), z.array(z.string())),
  files: z.record(z.string(), z.array(fileToRead)),
  flags: z.record(z.string(), z.boolean()),
});

export const analystRequests = {
  'analyst.recent': nothing,
  'analyst.create': z.strictObject({ target: fileToWrite }),
  'analyst.open': z.strictObject({ folder: fileToRead }),
  'analyst.status': z.strictObject({ ledger }),
  'analyst.omitted': z.strictObject({ ledger }),
  'analyst.preview': z.strictObject({ file: fileToRead, sheet: text, isLookup: z.boolean() }),
  'analyst.pdfRows': z.strictObject({ file: fileToRead, idColumns: z.array(z.string()), rawColumn: z.string() }),
  'analyst.stamp': z.strictObject({ ledger, records: fileToRead, options: stampOptions, dryRun: z.boolean() }),
  'analyst.backfill': z.strictObject({ ledger, options: backfillOptions, dryRun: z.boolean() }),
  'analyst.reconcile': z.strictObject({ ledger, options: reconcileOptions, dryRun: z.boolean() }),
  'analyst.importers': nothing,
  'analyst.import': z.strictObject({
    ledger,
    kind: z.string(),
    file: fileToRead,
    values: importValues,
    dryRun: z.boolean(),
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
