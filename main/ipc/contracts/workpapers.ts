import { z } from 'zod';
import { fileToWrite, nothing, position } from '../fields.js';
import { signing } from './reviews.js';

const MOST_PIXELS = 10_000;
const MOST_BYTES = 32 << 20;

const pixels = z.int().min(1).max(MOST_PIXELS);
const excerpt = z.strictObject({
  png: z.instanceof(Uint8Array).refine((bytes) => bytes.length <= MOST_BYTES),
  width: pixels,
  height: pixels,
  caption: z.string(),
});
const common = { target: fileToWrite, reference: z.string().max(500), paper: z.enum(['letter', 'a4']) };

/** Each with the current entry of its record. */
const excerpts = z.array(z.tuple([position, excerpt])).optional();
const words = z.string().max(10_000).optional();

export const workpapersRequests = {
  'workpapers.contents': nothing,
  'workpapers.describe': z.strictObject({
    ...signing,
    client: words,
    period: words,
    objective: words,
    conclusion: words,
  }),
  'workpapers.onPages': nothing,
  'workpapers.saveArchive': z.strictObject({ ...common, excerpts }),
  'workpapers.save': z.strictObject({
    ...common,
    excerpts,
    format: z.enum(['pdf', 'xlsx', 'csv']),
    list: z.enum(['records', 'findings', 'conclusions', 'samples', 'omitted', 'exceptions']).optional(),
  }),
  'workpapers.saveRecord': z.strictObject({ ...common, record: position, excerpt: excerpt.optional() }),
};
