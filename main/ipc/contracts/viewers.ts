import { z } from 'zod';
import type { SealedReader } from '../../../core/format/records/reader.js';
import { address, fileToWrite, page, position } from '../fields.js';

const columns = z
  .object({
    id_columns: z.array(z.string()).readonly(),
    raw_column: z.string(),
    sheet: z.string().nullable(),
    nulls: z.array(z.string()).readonly(),
  })
  .nullable();
/** The engine parses it as it would a recipe's. */
const reader = z.custom<SealedReader>((value) => typeof value === 'object' && value !== null);
const recipe = z.object({ read: z.string(), reader, id_steps: z.array(z.string()).readonly() }).nullable();
const table = { address, columns, recipe };
const sheet = z.string().optional();

export const viewersRequests = {
  'viewers.open': z.strictObject({ address }),
  'viewers.read': z.strictObject({
    address,
    position,
    length: z
      .int()
      .min(0)
      .max(1 << 24),
  }),
  'viewers.save': z.strictObject({ address, target: fileToWrite }),
  'viewers.recipe': z.strictObject({ address, columns }),
  'viewers.prose': z.strictObject({ address, reader: reader.nullable() }),
  'viewers.highlights': z.strictObject({
    address,
    columns,
    id: z.string(),
    raw: z.string().nullable(),
    page: z.number().nullable(),
  }),
  'viewers.table': z.strictObject({ ...table, id: z.string().nullable(), line: z.number().nullable(), sheet }),
  'viewers.extent': z.strictObject({ ...table, id: z.string().nullable() }),
  'viewers.rows': z.strictObject({ ...table, ...page }),
  'viewers.rowAt': z.strictObject({ ...table, line: position, sheet }),
};
