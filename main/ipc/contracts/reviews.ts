import { z } from 'zod';
import { fileToRead, fileToWrite, nothing } from '../fields.js';

/** What every request that adds to the user's review carries. */
export const signing = {
  engagement: z.string(),
  note: z.string().max(10_000).optional(),
  lateReason: z.string().max(10_000).optional(),
};

/** On the sample, exception or review note of that number. */
export const signingOnNumber = z.strictObject({ ...signing, number: z.int().positive() });

/** The name of a review in the bundle's folder of reviews. It is looked up there, never joined to a path. */
const name = z.string();

export const reviewsRequests = {
  'reviews.list': nothing,
  'reviews.lines': z.strictObject({ name, limit: z.int().positive() }),
  'reviews.load': z.strictObject({ file: fileToRead }),
  'reviews.remove': z.strictObject({ name }),
  'reviews.setAside': z.strictObject({ name }),
  'reviews.notes': nothing,
  'reviews.raiseNote': z.strictObject({ ...signing, name, link: z.int().positive() }),
  'reviews.reply': signingOnNumber,
  'reviews.clearNote': signingOnNumber,
  'reviews.countersign': z.strictObject({ ...signing, name, head: z.string() }),
  'reviews.complete': z.strictObject(signing),
  'reviews.saveCopy': z.strictObject({ target: fileToWrite }),
};
