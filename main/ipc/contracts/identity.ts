import { z } from 'zod';
import { fileToRead, nothing } from '../fields.js';

const passphrase = z.string().max(1000);

export const identityRequests = {
  'identity.state': nothing,
  'identity.hasKeyStore': nothing,
  'identity.create': z.strictObject({
    name: z.string().trim().min(1).max(200),
    passphrase,
    /** An OpenSSH key to use in place of a new one. */
    keyFile: fileToRead.optional(),
  }),
  'identity.unlock': z.strictObject({ passphrase }),
  'identity.retire': nothing,
};
