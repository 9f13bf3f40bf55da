export { impactOf } from './impact.js';
export type { AffectedRun, Cause, Impact } from './views.js';
