import { z } from 'zod';
import { STATUSES } from '../../../core/format/portable/status.js';
import { STRATIFIERS } from '../../../core/verifier/sampling/views.js';
import { nothing } from '../fields.js';
import { signing, signingOnNumber } from './reviews.js';

const rates = { confidence: z.number(), tolerable: z.number(), expected: z.number() };

export const sampleScope = z.strictObject({
  dataset: z.string().optional(),
  field: z.string().optional(),
  status: z.enum(STATUSES).optional(),
  source: z.string().optional(),
  /** Only what is new or has another value since the bundle that is compared. */
  changed: z.boolean().optional(),
  keyIds: z.array(z.string()).max(10_000),
});

export const samplingRequests = {
  'sampling.populations': nothing,
  'sampling.count': sampleScope,
  'sampling.size': z.strictObject({ ...rates, population: z.number().optional() }),
  'sampling.draw': z.strictObject({
    ...signing,
    scope: sampleScope,
    size: z.number(),
    seed: z.string().max(1000),
    stratify: z.enum(STRATIFIERS).optional(),
    plan: z.strictObject({ ...rates, finite: z.boolean() }),
  }),
  'sampling.abandon': signingOnNumber,
  'sampling.list': nothing,
};
