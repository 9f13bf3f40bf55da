import { z } from 'zod';
import { fileToWrite, nothing, position } from '../fields.js';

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

export const workpapersRequests = {
  'workpapers.contents': nothing,
  'workpapers.save': z.strictObject({
    ...common,
    format: z.enum(['pdf', 'xlsx', 'csv']),
    list: z.enum(['records', 'findings', 'conclusions', 'samples', 'omitted', 'exceptions']).optional(),
  }),
  'workpapers.saveRecord': z.strictObject({ ...common, record: position, excerpt: excerpt.optional() }),
};
