import { z } from 'zod';
import { nothing, position } from '../fields.js';

const subject = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('group'), kind: z.string(), key: z.string() }),
  z.strictObject({ type: z.literal('entry'), seq: position }),
]);
const box = z.strictObject({
  source: z.string(),
  page: z.int().min(1),
  box: z.tuple([z.number(), z.number(), z.number(), z.number()]).readonly(),
});
const many = z.union([
  z.strictObject({ tokens: z.array(z.string()).readonly() }),
  z.strictObject({ selection: position }),
]);
const conclusion = {
  /** The opening of the bundle that the reviewer was looking at. */
  engagement: z.string(),
  verdict: z.enum(['sign-off', 'accept', 'exception', 'withdraw']),
  note: z.string().max(10_000),
  lateReason: z.string().max(10_000),
  /** A group's sign-off covers only what is verified, unless this is set. The note is then the reason. */
  withUnverified: z.boolean().optional(),
};

export const conclusionsRequests = {
  'conclusions.on': z.strictObject({ subject }),
  'conclusions.groups': z.strictObject({ kind: z.string() }),
  'conclusions.states': z.strictObject({ subjects: z.array(subject).max(1000) }),
  'conclusions.matters': nothing,
  'conclusions.add': z.strictObject({ ...conclusion, subject, box: box.optional() }),
  'conclusions.onMany': z.strictObject({ many }),
  'conclusions.addMany': z.strictObject({ ...conclusion, many }),
};
