export { compareWithEarlier, type CompareOptions } from './compare.js';
export type * from './views.js';
