import { z } from 'zod';
import { fileToRead, nothing, page } from '../fields.js';
import { signing } from './reviews.js';

const present = ['value_changed', 'restamped', 'added'] as const;

export const compareRequests = {
  /** With no file, the last bundle of this ledger that was reviewed here. */
  'compare.run': z.strictObject({ earlier: fileToRead.optional() }),
  'compare.addReviews': z.strictObject({ reviews: z.array(fileToRead).max(100) }),
  'compare.clear': nothing,
  'compare.remembered': nothing,
  'compare.summary': nothing,
  'compare.changes': z.strictObject({ list: z.enum([...present, 'retired', 'removed']), ...page }),
  'compare.entries': z.strictObject({ list: z.enum([...present, 'concluded']) }),
  'compare.rollForward': z.strictObject(signing),
};
