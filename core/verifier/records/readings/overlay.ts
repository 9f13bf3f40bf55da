// Parcels under a layer of districts.
import type { Reader } from './reading.js';

export const readOverlay: Reader = () =>
  Promise.resolve({
    unit: 'feature',
    listed: null,
    judge: () => ({ status: 'undecided', code: 'overlay-undecided', reason: 'A person must read the map.' }),
  });
