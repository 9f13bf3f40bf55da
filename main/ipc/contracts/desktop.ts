// Requests that the main process answers itself.
import { z } from 'zod';
import { fileToRead, nothing } from '../fields.js';

const title = z.string().max(200);
const filters = z.array(z.strictObject({ name: title, extensions: z.array(z.string().max(40)) })).optional();

export const desktopRequests = {
  'desktop.choose': z.strictObject({ title, kind: z.enum(['file', 'folder']), several: z.boolean(), filters }),
  'desktop.chooseTarget': z.strictObject({ title, defaultName: z.string().max(1000), filters }),
  'desktop.reveal': z.strictObject({ file: fileToRead }),
  'desktop.copy': z.strictObject({ text: z.string() }),
  'desktop.recent': nothing,
  'desktop.forgetRecent': nothing,
  'desktop.takeArgument': nothing,
};
