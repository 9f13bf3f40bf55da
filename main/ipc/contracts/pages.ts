import { z } from 'zod';
import { position } from '../fields.js';

const address = z.string().regex(/^sha256:[0-9a-f]{64}$/);

export const pagesRequests = {
  'pages.highlights': z.strictObject({ entry: position }),
  'pages.scans': z.strictObject({ address }),
  'pages.readScans': z.strictObject({ address }),
};
