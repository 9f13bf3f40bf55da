// The first search and the first source are the slow ones, so they are got ready while the overview is being read.
// Whatever goes wrong here will be shown when the reviewer asks for that source.
import { useEffect } from 'react';
import { call } from '../bridge/call.js';
import { dropSpareDocument, openPdfAhead } from '../viewers/open-document.js';
import type { SourceTarget } from '../viewers/source-target.js';
import { currentStep, targetOfStep } from './targets.js';

const LARGEST_TABLE = 1 << 28;
const LARGEST_PDF = 1 << 25;
/** A small bundle is verified within this time, and its verdict should not wait. */
const HEAD_START_MS = 1000;

async function firstSource(signal: AbortSignal): Promise<SourceTarget | null> {
  const { record } = await call('records.detail', { index: 0 }, { signal });
  return targetOfStep(currentStep(record));
}

async function warmUpPdf({ source, entry, place }: SourceTarget, signal: AbortSignal): Promise<void> {
  if (source.size > LARGEST_PDF) return;
  const [address, page] = [source.address, place?.number ?? 1];
  await Promise.all([
    openPdfAhead(address, page, signal),
    // Until a page is confirmed, the engine might have to read them all to find the id.
    entry !== undefined && place?.confirmed && call('pages.highlights', { entry }, { signal }),
  ]);
}

async function warmUp(isVerified: boolean, signal: AbortSignal): Promise<void> {
  const target = await firstSource(signal);
  // The engine's main thread belongs to verification until that has finished.
  if (isVerified) await call('records.warmUp', {}, { signal });
  if (!target) return;
  const { source, format, columns = null, recipe = null } = target;
  const isTable = recipe ? recipe.read === 'table' || recipe.read === 'overlay' : format !== 'other';
  if (format === 'pdf') await warmUpPdf(target, signal);
  else if (isVerified && isTable && source.size <= LARGEST_TABLE)
    await call('viewers.table', { address: source.address, columns, recipe, id: null, line: null }, { signal });
}

export function useWarmUp(isVerified: boolean, hasRecords: boolean): void {
  useEffect(() => {
    if (isVerified && !hasRecords) return;
    const stop = new AbortController();
    const timer = setTimeout(() => warmUp(isVerified, stop.signal).catch(() => {}), isVerified ? 0 : HEAD_START_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [isVerified, hasRecords]);
  useEffect(() => dropSpareDocument, []);
}
