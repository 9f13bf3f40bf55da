// What the command line, the window and the workpapers are told about samples. Plain data, free of Node.

import type { Status } from '../../format/portable/status.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';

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
  /** Draw only from the records with this status, from the source at this address, or among those that changed. */
  readonly status?: Status;
  readonly source?: string;
  readonly changedSince?: ChangedSince;
  /** Draw from each status, source or value apart, in proportion to its size. */
  readonly stratify?: Stratifier;
  /** The current entries of records that are taken whole, beside those drawn. */
  readonly keyEntries?: readonly number[];
}

export const STRATIFIERS = ['status', 'source', 'value'] as const;
export type Stratifier = (typeof STRATIFIERS)[number];

/** The records that are new, or have another value, since the bundle with this seal. */
export interface ChangedSince {
  readonly seal: string;
  readonly entries: SeqRanges;
}

export interface Stratum {
  readonly name: string;
  readonly population: number;
  readonly size: number;
}

export interface SampleDesign {
  /** The size that was asked for. Strata round up, so more may have been drawn. */
  readonly size: number;
  readonly status: Status | null;
  readonly source: { readonly address: string; readonly name: string } | null;
  /** The earlier bundle's seal digest. */
  readonly changedSince: string | null;
  readonly stratify: Stratifier | null;
  readonly strata: readonly Stratum[];
  readonly keyEntries: readonly number[];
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
  /** Taken whole, and so left out of the limit. */
  readonly isKey: boolean;
}

export interface SampleEvaluation {
  /** With the key items. `size = clean + deviations + unreviewed`. */
  readonly size: number;
  readonly clean: number;
  /** Of the clean ones, those that were signed off several at a time. */
  readonly inBulk: number;
  readonly deviations: number;
  readonly unreviewed: number;
  /** The plan's, or 95 where there is none. */
  readonly confidence: number;
  /** The upper deviation limit in percent, with every unreviewed item counted as a deviation. */
  readonly upperLimit: number;
  /** `no-plan`: all is reviewed, but no tolerable rate was set to compare the limit with. */
  readonly conclusion: 'within-tolerance' | 'exceeds-tolerance' | 'unfinished' | 'no-plan' | 'abandoned';
  /** The conclusion as a sentence or two. */
  readonly statement: string;
  readonly items: readonly SampleItem[];
}
