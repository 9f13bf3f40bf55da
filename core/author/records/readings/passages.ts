// Prose, read as `passage` or as `rezoning`.
import { HEAD_BYTES, detectFormat } from '../../../sources/format.js';
import type { Plan, PlanRequest } from './plan.js';

const BY_NAME = Object.entries({ html: /\.x?html?$/i, docx: /\.docx$/i, picture: /\.(png|jpe?g|tiff?)$/i });

/** The format of a file that can only be prose. Text and PDFs may hold a table, and are asked about that first. */
export function proseFormat({ source }: PlanRequest): string | undefined {
  return BY_NAME.find(([, pattern]) => pattern.test(source.blob.name))?.[0];
}

export async function planPassages(request: PlanRequest): Promise<Plan> {
  const { source, options } = request;
  const isPdf = detectFormat(source.blob.name, source.open().read(0, HEAD_BYTES)) === 'pdf';
  const pages = options.sourcePages;
  const reader = {
    format: isPdf ? 'pdf' : (proseFormat(request) ?? 'text'),
    version: 1,
    ...(pages !== undefined && { pages }),
  };
  return { part: { read: options.read === 'rezoning' ? 'rezoning' : 'passage', reader }, columns: null };
}
