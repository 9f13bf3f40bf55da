export { Review } from './review.js';
export { settleReviews, type ReviewSettlement } from './settle.js';
export type * from './views.js';
