// A server's reply can be one page of a longer result. Pages that were enclosed together can make up the whole.
import { groupBy } from '../../platform/portable/group-by.js';
import { DAY_MICROS } from '../../platform/portable/time.js';
import { timeOfBatch } from './contradictions.js';
import type { FinishedReading } from './reperform.js';
import { ROW, isSameRun, rowsOfBatches, type RowStore } from './row-store.js';

const continuationOf = ({ effects }: FinishedReading) => effects!.continuation;
const isPage = (reading: FinishedReading): boolean => continuationOf(reading)?.isPartial === true;

/** Splits replies wherever one repeats an id that came before it, or is dated more than a day apart. */
function downloadsIn(store: RowStore, replies: readonly FinishedReading[]): FinishedReading[][] {
  const downloads: FinishedReading[][] = [];
  let seen = new Set<number>();
  for (const reply of replies) {
    const records = Array.from(rowsOfBatches(reply.batches), (row) => store.record.get(row));
    const last = downloads.at(-1)?.at(-1);
    const isNear =
      last &&
      (isSameRun(last.latest, reply.latest) ||
        Math.abs(timeOfBatch(last.latest) - timeOfBatch(reply.latest)) <= DAY_MICROS);
    if (!isNear || records.some((record) => seen.has(record))) {
      downloads.push([]);
      seen = new Set();
    }
    downloads.at(-1)!.push(reply);
    for (const record of records) seen.add(record);
  }
  return downloads;
}

function isWhole(download: readonly FinishedReading[]): boolean {
  const pages = download.filter(isPage).map((page) => continuationOf(page)!);
  const { total } = pages[0];
  if (pages.some((page) => page.total !== total)) return false;
  if (pages.every(({ offset }) => offset !== null)) {
    let reached = 0;
    for (const { offset, rows } of pages.toSorted((one, other) => one.offset! - other.offset!)) {
      if (offset! > reached) return false;
      reached = Math.max(reached, offset! + rows);
    }
    if (total !== null) return reached >= total;
  }
  if (total !== null) return pages.reduce((sum, { rows }) => sum + rows, 0) >= total;
  // With no total, the last page is the one that does not say that more follow. It is no longer than the others.
  const unfinished = download.filter((page) => continuationOf(page)?.hasMore);
  const latest = unfinished.at(-1)?.latest;
  const size = unfinished.reduce((most, { effects }) => Math.max(most, effects!.rows!), 0);
  return download.some(
    (page) =>
      latest !== undefined &&
      !continuationOf(page)?.hasMore &&
      page.effects!.rows! <= size &&
      (page.latest.seq > latest.seq || isSameRun(page.latest, latest)),
  );
}

function isCurrentAnywhere(store: RowStore, reading: FinishedReading): boolean {
  for (const row of rowsOfBatches(reading.batches)) {
    if (store.type.get(row) === ROW.value && store.currentRow.get(store.record.get(row)) === row) return true;
  }
  return false;
}

/** The pages of each download that is known to lack some rows, unless a later whole one has taken its place. */
export function unfinishedDownloads(store: RowStore, readings: readonly FinishedReading[]): FinishedReading[][] {
  const read = readings.filter(({ effects }) => effects !== null && effects.rows !== null);
  if (!read.some(isPage)) return [];
  const inOrder = read.toSorted((one, other) => one.latest.seq - other.latest.seq);
  const replies = inOrder.filter(({ header }) => header !== undefined);
  const open = [...groupBy(replies, ({ latest, header }) => `${latest.scope} ${header}`).values()]
    .flatMap((alike) => downloadsIn(store, alike))
    .filter((download) => download.some(isPage) && !isWhole(download))
    .map((download) => download.filter(isPage));
  const unfinished = new Set(open.flat());
  return open.filter((pages) => {
    const { latest } = pages.at(-1)!;
    const replaces = (other: FinishedReading): boolean =>
      other.latest.scope === latest.scope &&
      other.latest.seq > latest.seq &&
      timeOfBatch(other.latest) >= timeOfBatch(latest) &&
      other.latest.partial === null &&
      !unfinished.has(other);
    const isOutdated = pages.every(
      (page) => page.batches.some(({ runs }) => runs.length > 0) && !isCurrentAnywhere(store, page),
    );
    return !(isOutdated && inOrder.some(replaces));
  });
}
