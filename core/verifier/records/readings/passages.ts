// Prose, read as `passage` or as `rezoning`.
import type { Reader } from './reading.js';

export const readPassages: Reader = () =>
  Promise.resolve({
    unit: 'page',
    listed: null,
    judge: () => ({ status: 'undecided', code: 'passage-undecided', reason: 'A person must read it.' }),
  });
