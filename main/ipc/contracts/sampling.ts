import { z } from 'zod';
import { nothing } from '../fields.js';
import { signing } from './reviews.js';

const rates = { confidence: z.number(), tolerable: z.number(), expected: z.number() };

export const samplingRequests = {
  'sampling.populations': nothing,
  'sampling.size': z.strictObject({ ...rates, population: z.number().optional() }),
  'sampling.draw': z.strictObject({
    ...signing,
    size: z.number(),
    seed: z.string().max(1000),
    dataset: z.string().optional(),
    field: z.string().optional(),
    plan: z.strictObject({ ...rates, finite: z.boolean() }),
  }),
  'sampling.list': nothing,
};
