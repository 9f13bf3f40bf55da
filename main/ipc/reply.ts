import { Refusal } from '../../core/author/refusal.js';
import { explainError } from '../../core/platform/errors.js';
import type { Failure, Reply } from './messages.js';

export function failure(error: unknown): { readonly ok: false } & Failure {
  const known = explainError(error);
  if (known) {
    const { code, message, file, place, problem } = known;
    const trouble = known instanceof Refusal ? known.trouble : undefined;
    return { ok: false, code, message, facts: { file, place, problem, trouble } };
  }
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
