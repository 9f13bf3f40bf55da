import { z } from 'zod';
import { fileToWrite, page, position } from '../fields.js';

const address = z.string().regex(/^sha256:[0-9a-f]{64}$/);
const columns = z
  .object({
    id_columns: z.array(z.string()).readonly(),
    raw_column: z.string(),
    sheet: z.string().nullable(),
    nulls: z.array(z.string()).readonly(),
  })
  .nullable();
const table = { address, columns };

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
  'viewers.highlights': z.strictObject({
    ...table,
    id: z.string(),
    raw: z.string().nullable(),
    page: z.number().nullable(),
  }),
  'viewers.table': z.strictObject({ ...table, id: z.string().nullable(), line: z.number().nullable() }),
  'viewers.extent': z.strictObject({ ...table, id: z.string().nullable() }),
  'viewers.rows': z.strictObject({ ...table, ...page }),
  'viewers.rowAt': z.strictObject({ ...table, line: position }),
};
