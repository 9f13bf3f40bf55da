import { z } from 'zod';
import { fileToRead, fileToWrite, nothing, page, position } from '../fields.js';

const tenant = z.string();
const ofModel = { tenant, model: z.string(), type: z.string().optional() };

export const enrichmentsRequests = {
  'enrichments.overview': nothing,
  'enrichments.usage': z.strictObject({ tenant, days: z.int().positive() }),
  'enrichments.history': z.strictObject({
    tenant,
    record: z.string().optional(),
    model: z.string().optional(),
    ...page,
  }),
  'enrichments.records': z.strictObject({ ...ofModel, ...page }),
  'enrichments.saveRecords': z.strictObject({ ...ofModel, target: fileToWrite }),
  'enrichments.texts': z.strictObject({ seq: position }),
  'enrichments.checkText': z.strictObject({ seq: position, text: z.string() }),
  'enrichments.checkFile': z.strictObject({ seq: position, file: fileToRead }),
};
