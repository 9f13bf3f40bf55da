import { z } from 'zod';
import { fileToRead, nothing } from '../fields.js';

const publicKey = z.string().regex(/^ssh-ed25519 [A-Za-z0-9+/=]{68}$/);

export const trustRequests = {
  'trust.list': nothing,
  'trust.add': z.strictObject({
    name: z.string().trim().min(1).max(200),
    publicKey,
    role: z.enum(['signer', 'reviewer']),
    comparison: z.enum(['same', 'none']),
  }),
  'trust.remove': z.strictObject({ id: z.string() }),
  'trust.load': z.strictObject({ file: fileToRead }),
};
