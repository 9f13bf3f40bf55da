import type { RecordDetail } from '../../core/verifier/records/views.js';
import { call, type CallOptions } from '../bridge/call.js';
import { currentStep, targetOfStep } from '../evidence/targets.js';
import { excerptPng, type Excerpt } from '../viewers/excerpt.js';

/** With the boxes of the conclusions that stand on the record. */
export async function excerptOf(record: RecordDetail): Promise<Excerpt | undefined> {
  const target = targetOfStep(currentStep(record));
  if (!target) return undefined;
  const { conclusions } = await call('conclusions.on', { subject: { type: 'entry', seq: record.seq } });
  const regions = conclusions.flatMap(({ standing, box }) =>
    standing && box?.source === target.source.address ? [box] : [],
  );
  return (await excerptPng(target, regions)) ?? undefined;
}

/** For the report: the pages as they look, by each record's current entry. */
export async function pageExcerpts({ signal, onProgress }: CallOptions): Promise<[number, Excerpt][]> {
  const indexes = await call('workpapers.onPages', {}, { signal });
  const excerpts: [number, Excerpt][] = [];
  for (const [done, index] of indexes.entries()) {
    onProgress?.({ stage: 'Drawing the evidence', done, total: indexes.length });
    const { record } = await call('records.detail', { index }, { signal });
    // The report itself says so of a source that cannot be drawn.
    const excerpt = await excerptOf(record).catch(() => undefined);
    if (excerpt) excerpts.push([record.seq, excerpt]);
  }
  return excerpts;
}
