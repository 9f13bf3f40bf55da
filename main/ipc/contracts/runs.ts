import { z } from 'zod';
import { nothing, position } from '../fields.js';

export const runsRequests = {
  'runs.list': nothing,
  'runs.detail': z.strictObject({ seq: position }),
  'runs.graph': nothing,
  'runs.impact': z.strictObject({ name: z.string().min(1) }),
  'runs.affectedRecords': z.strictObject({ name: z.string().min(1) }),
};
