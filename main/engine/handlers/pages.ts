import { countScans, readScans } from '../../../core/audit/pages/read-scans.js';
import { highlightsOfRow } from '../../../core/audit/pages/row-highlights.js';
import type { pagesRequests } from '../../ipc/contracts/pages.js';
import type { Handlers } from '../context.js';
import { requireSource } from '../sources/open-sources.js';

export const handlers = {
  async 'pages.highlights'({ entry }, { engagement, work }) {
    const { records } = engagement().examination;
    const index = records.recordAt(entry);
    const row = index === undefined ? undefined : records.detail(index).history.find(({ seq }) => seq === entry);
    if (!row?.source) return [];
    return highlightsOfRow((await requireSource(engagement(), row.source.address, work)).bytes, row, work);
  },
  async 'pages.scans'({ address }, { engagement, work }) {
    const { bytes } = await requireSource(engagement(), address, work);
    return countScans(engagement().examination, address, bytes, work);
  },
  async 'pages.readScans'({ address }, { engagement, work }) {
    const opened = engagement();
    await opened.verify(work);
    const [report] = await readScans(opened.examination, { ...work, source: address });
    opened.reviewsChanged();
    return report ?? null;
  },
} satisfies Handlers<typeof pagesRequests>;
