// Fields that the contracts share.
import { z } from 'zod';
import { STATUSES } from '../../core/format/portable/status.js';
import { grantedPath, type Access } from './file-handles.js';

const picked = (access: Access): z.ZodType<string, string> =>
  z.string().transform((handle, context) => {
    const path = grantedPath(handle, access);
    if (path === undefined) context.addIssue({ code: 'custom', message: 'Not a file that the user picked' });
    return path ?? z.NEVER;
  });

/** The renderer sends a handle and the handler receives the path. */
export const fileToRead = picked('read');
export const fileToWrite = picked('write');

export const nothing = z.strictObject({});
export const position = z.int().nonnegative();
export const page = { offset: position, limit: z.int().min(1).max(1000) };
export const shownStatus = z.enum([...STATUSES, 'pending', 'retired']);

/** Of an enclosed file. */
export const address = z.string().regex(/^sha256:[0-9a-f]{64}$/);
