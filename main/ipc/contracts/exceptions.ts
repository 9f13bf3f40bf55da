import { z } from 'zod';
import { fileToWrite, nothing } from '../fields.js';
import { signingOnNumber } from './reviews.js';

export const exceptionsRequests = {
  'exceptions.list': nothing,
  'exceptions.clear': signingOnNumber,
  'exceptions.save': z.strictObject({ target: fileToWrite, format: z.enum(['xlsx', 'tieout-exceptions']) }),
};
