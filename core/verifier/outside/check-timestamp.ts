import type { Roots } from './pki/roots.js';
import type { TimeCheck } from './views.js';

/** Checks an authority's reply about any bytes at all. */
export async function checkTimestamp(reply: string, data: Uint8Array, roots?: Roots): Promise<TimeCheck> {
  return (await import('./timestamps.js')).checkTimestampOver(reply, data, roots);
}
