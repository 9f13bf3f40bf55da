import { z } from 'zod';
import { STATUSES } from '../../../core/format/portable/status.js';
import { nothing, page, position, shownStatus } from '../fields.js';

const conclusion = z.enum(['unreviewed', 'signed-off', 'accepted', 'exception']).optional();
const texts = z.array(z.string()).readonly();
const positions = z.array(position).readonly();

export const recordQuery = z.strictObject({
  filter: z.strictObject({
    search: z.string().optional(),
    ids: texts.optional(),
    statuses: z.array(shownStatus).readonly().optional(),
    token: z.string().optional(),
    value: z.string().optional(),
    mapping: z.strictObject({ version: z.string(), raw: z.string().optional() }).optional(),
  }),
  conclusion,
  match: z.enum(['agrees', 'differs', 'mentioned', 'not-found']).optional(),
  /** Only these records, in this order: by the position of an entry, or by handle. */
  seqs: positions.optional(),
  indexes: positions.optional(),
  retired: z.boolean().optional(),
});

export const tokenQuery = z.strictObject({ search: z.string(), status: z.enum(STATUSES).optional(), conclusion });

export const recordsRequests = {
  'records.warmUp': nothing,
  'records.select': recordQuery,
  'records.page': z.strictObject({ selection: position, ...page }),
  'records.position': z.strictObject({ selection: position, index: position }),
  'records.nextUnreviewed': z.strictObject({ selection: position, after: z.int().min(-1) }),
  'records.detail': z.strictObject({ index: position }),
  'records.countMatches': nothing,
  'records.quotations': z.strictObject({ selection: position, ...page }),
  'records.signOffQuotations': z.strictObject({
    engagement: z.string(),
    indexes: positions,
    note: z.string().max(9_000),
    lateReason: z.string().max(10_000),
  }),
  'records.countTokens': tokenQuery,
  'records.tokens': z.strictObject({ query: tokenQuery, ...page }),
  'records.tokenKeys': z.strictObject({ query: tokenQuery, from: position, to: position }),
  'records.nextUnreviewedToken': z.strictObject({ query: tokenQuery, after: z.string().nullable() }),
  'records.token': z.strictObject({ token: z.string() }),
  'records.mappingVersions': nothing,
  'records.mapping': z.strictObject({ version: z.string() }),
  'records.countSources': z.strictObject({ search: z.string() }),
  'records.sources': z.strictObject({ search: z.string(), ...page }),
  'records.locateSource': z.strictObject({ search: z.string(), address: z.string().optional() }),
  'records.source': z.strictObject({ address: z.string() }),
};
