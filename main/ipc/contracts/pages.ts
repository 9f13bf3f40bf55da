import { z } from 'zod';
import { address, position } from '../fields.js';

export const pagesRequests = {
  'pages.highlights': z.strictObject({ entry: position }),
  'pages.scans': z.strictObject({ address }),
  'pages.readScans': z.strictObject({ address }),
};
