export { sampleSize, upperDeviationLimit, type LimitRequest, type SizeRequest } from './attributes.js';
export { drawSample, type Sample } from './draw.js';
export { evaluateSample } from './evaluate.js';
export type * from './views.js';
