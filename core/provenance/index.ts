export { eventSetDigest, outputRowId, type EventId, type EventOrder, type EventSetDigest } from './hashes.js';
export { gate } from './query.js';
export { markRunGood, recordProvenance, type OutputRow, type ProvenanceOptions } from './record.js';
export type { GateResult } from './views.js';
