import { z } from 'zod';
import { CHANGE_LISTS } from '../../../core/verifier/compare/views.js';
import { fileToRead, nothing, page } from '../fields.js';

export const compareRequests = {
  'compare.run': z.strictObject({ earlier: fileToRead, reviews: z.array(fileToRead).max(100) }),
  'compare.clear': nothing,
  'compare.summary': nothing,
  'compare.changes': z.strictObject({ list: z.enum(CHANGE_LISTS), ...page }),
  'compare.entries': z.strictObject({ list: z.enum(['added', 'changed', 'concluded']) }),
};
