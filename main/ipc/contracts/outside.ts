import { z } from 'zod';
import { COPY_JUDGEMENTS } from '../../../core/format/outside/own-copy.js';
import { fileToRead, fileToWrite, nothing, position } from '../fields.js';
import { signing } from './reviews.js';

const name = z.string().max(1000);
const names = z.array(name).max(20).optional();
const sheet = name.optional();

const copyRequest = z.discriminatedUnion('of', [
  z.strictObject({ of: z.literal('source'), sealed: name }),
  z.strictObject({
    of: z.literal('mapping'),
    sealed: name,
    sheet,
    rawColumn: name.optional(),
    targetColumn: name.optional(),
  }),
  z.strictObject({
    of: z.literal('population'),
    dataset: name,
    field: name,
    sheet,
    idColumns: names,
    loose: z.boolean().optional(),
  }),
]);

export const outsideRequests = {
  'outside.subjects': nothing,
  'outside.columns': z.strictObject({ file: fileToRead, sheet }),
  'outside.compare': z.strictObject({ file: fileToRead, request: copyRequest }),
  'outside.sign': z.strictObject({ ...signing, comparison: name, origin: z.string().max(2000) }),
  'outside.copies': nothing,
  'outside.judge': z.strictObject({ ...signing, line: position, verdict: z.enum(COPY_JUDGEMENTS) }),
  'outside.differingEntries': z.strictObject({ review: z.string(), line: position }),
  'outside.onRecord': z.strictObject({ record: position }),
  'outside.requestTimestamp': z.strictObject({ of: z.enum(['seal', 'review']), target: fileToWrite }),
  'outside.addTimestamp': z.strictObject({ file: fileToRead }),
  'outside.removeTimestamp': z.strictObject({ name }),
  'outside.roots': nothing,
  'outside.addRoots': z.strictObject({ files: z.array(fileToRead).min(1).max(100) }),
  'outside.removeRoot': z.strictObject({ fingerprint: name }),
};
