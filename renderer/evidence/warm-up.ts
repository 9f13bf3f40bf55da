import { call } from '../bridge/call.js';
import { prepareForPdf } from '../viewers/pages/pdf-document.js';
import { currentStep, targetOfStep } from './targets.js';

const LARGEST_SOURCE = 1 << 28;

/** Opens the first record's source while the overview is being read, since the first opening is the slow one. */
export async function warmUpEvidence(signal: AbortSignal): Promise<void> {
  const { record } = await call('records.detail', { index: 0 }, { signal });
  const target = targetOfStep(currentStep(record));
  if (!target || target.source.size > LARGEST_SOURCE) return;
  const { source, format, columns = null, id, place } = target;
  const { address } = source;
  if (format === 'pdf') {
    prepareForPdf();
    if (id && place)
      await call('viewers.highlights', { address, columns, id, raw: null, page: place.number }, { signal });
  } else if (format !== 'other') {
    await call('viewers.table', { address, columns, id: null, line: null }, { signal });
  }
}
