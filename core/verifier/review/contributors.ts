// What the later types of line in reviews add to a summary: one line each.
import type { Examination } from '../examination.js';
import { ownCopyContribution } from '../outside/own-copies.js';
import type { Contribution } from '../report-types.js';
import type { Appraisal } from './appraise.js';

/** Is given every intact review, and runs after each new line. Only one that `settles` may strengthen a verdict. */
export type Contributor = (examination: Examination, reviews: readonly Appraisal[]) => Contribution;

export const CONTRIBUTORS: readonly Contributor[] = [ownCopyContribution];
