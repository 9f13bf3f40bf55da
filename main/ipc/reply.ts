import { explainError } from '../../core/platform/errors.js';
import type { Reply } from './messages.js';

export function failure(error: unknown): Reply {
  const known = explainError(error);
  if (known) return { ok: false, code: known.code, message: known.message };
  console.error(error);
  const detail = error instanceof Error ? error.message : String(error);
  return { ok: false, code: 'internal', message: `Tieout met a fault of its own: ${detail}` };
}

export async function replyWith(job: () => unknown): Promise<Reply> {
  try {
    return { ok: true, value: await job() };
  } catch (error) {
    return failure(error);
  }
}
