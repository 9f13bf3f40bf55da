import { z } from 'zod';
import { fileToWrite, position } from '../fields.js';

export const proofRequests = {
  'proof.disclosure': z.strictObject({ index: position }),
  'proof.save': z.strictObject({ index: position, target: fileToWrite }),
};
