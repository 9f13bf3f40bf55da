import { z } from 'zod';
import { nothing, page, position, shownStatus } from '../fields.js';

export const provenanceRequests = {
  'provenance.overview': nothing,
  'provenance.failingRuns': nothing,
  'provenance.gate': z.strictObject({ run: z.string(), baseline: z.string().optional() }),
  'provenance.rows': z.strictObject({ key: z.string(), search: z.string(), status: shownStatus.optional(), ...page }),
  'provenance.events': z.strictObject({ seq: position }),
  'provenance.sql': z.strictObject({ fingerprint: z.string() }),
};
