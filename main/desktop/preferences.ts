import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { readStored, writeStored } from '../engine/stored-json.js';

const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  lastFolder: z.string().optional().catch(undefined),
  recent: z.array(z.object({ path: z.string(), openedAt: z.string() })).catch([]),
});
export type Preferences = z.output<typeof schema>;

const file = (): string => join(app.getPath('userData'), 'preferences.json');

export function readPreferences(): Preferences {
  try {
    return schema.parse(readStored(file()) ?? {});
  } catch {
    // Nothing here is worth refusing to start for.
    return schema.parse({});
  }
}

export function changePreferences(change: Partial<Preferences>): void {
  try {
    writeStored(file(), { ...readPreferences(), ...change });
  } catch (error) {
    // A full disk must not keep a bundle from opening.
    console.error(error);
  }
}
