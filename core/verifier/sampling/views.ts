// What the command line, the window and the workpapers are told about samples. Plain data, free of Node.

/** Rates are percentages. */
export interface SamplePlan {
  readonly confidence: number;
  readonly tolerable: number;
  readonly expected: number;
  /** Whether the size and the limit allow for the population (hypergeometric) or not (binomial). */
  readonly finite: boolean;
}

export interface DrawRequest {
  readonly size: number;
  readonly seed: string;
  /** Draw only from the records of this dataset or field. */
  readonly dataset?: string;
  readonly field?: string;
}

export interface SampleItem {
  /** The record's handle in this examination, and its current entry. */
  readonly index: number;
  readonly seq: number;
  readonly id: string;
  readonly value: string | null;
  readonly outcome: 'clean' | 'deviation' | 'unreviewed';
  /** Why it has that outcome, in a few words. */
  readonly reason: string;
}

export interface SampleEvaluation {
  readonly size: number;
  readonly clean: number;
  readonly deviations: number;
  readonly unreviewed: number;
  /** The plan's, or 95 where there is none. */
  readonly confidence: number;
  /** The upper deviation limit in percent, with every unreviewed item counted as a deviation. */
  readonly upperLimit: number;
  /** `no-plan`: all is reviewed, but no tolerable rate was set to compare the limit with. */
  readonly conclusion: 'within-tolerance' | 'exceeds-tolerance' | 'unfinished' | 'no-plan';
  /** The conclusion as a sentence or two. */
  readonly statement: string;
  readonly items: readonly SampleItem[];
}
