import { join } from 'node:path';
import { at, measure, peer, report, shared, tieout } from './harness.mjs';

const GUIDE = shared('data/pdf/nycha-block-lot-guide-08272018');

let bundle;

/** Seals the 107-page PDF once, for whichever groups need it. */
export function guideBundle() {
  if (bundle) return bundle;
  const columns = ['--id-column', 'BLOCK', '--id-column', 'LOT', '--raw-column', 'ZIP CODE'];
  tieout(
    'stamp',
    'pdf-ledger',
    `${GUIDE}.csv`,
    '--source',
    `${GUIDE}.pdf`,
    ...columns,
    '--transform',
    'scraper@1.0.0/pdf',
    '--identity-mapping',
  );
  tieout('export', 'pdf-ledger', 'pdf-bundle', '--key', 'key');
  return (bundle = at('pdf-bundle'));
}

export function pdf() {
  guideBundle();
  const [ours, theirs] = measure([
    () => tieout('verify', 'pdf-bundle', '--json'),
    () => peer(process.execPath, join(import.meta.dirname, 'pdf-text.mjs'), `${GUIDE}.pdf`),
  ]);
  report('`verify`, the 107-page PDF', ours, { beside: 'pdf.js, text only', theirs, ratio: 1.5, megabytes: 300 });
}
