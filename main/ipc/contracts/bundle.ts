import { z } from 'zod';
import { fileToRead, nothing, page } from '../fields.js';

const severity = z.enum(['error', 'warning']).optional();
const findingFilter = { severity, search: z.string() };

export const bundleRequests = {
  'bundle.open': z.strictObject({ file: fileToRead }),
  'bundle.openExample': nothing,
  'bundle.verify': nothing,
  'bundle.close': nothing,
  'bundle.state': nothing,
  'bundle.coverage': nothing,
  'bundle.omitted': z.strictObject(page),
  'bundle.whereOmitted': z.strictObject({ id: z.string(), message: z.string() }),
  'bundle.countFindings': z.strictObject(findingFilter),
  'bundle.findings': z.strictObject({ ...findingFilter, ...page }),
};
