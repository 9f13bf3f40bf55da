// The flags that give a command the reviews, keys and earlier bundle that the auditor holds.
import type { Command } from 'commander';
import type { VerifyOptions } from '../../core/verifier/verify.js';
import type { OutsideFlags } from './outside-flags.js';
import { collect } from './terminal.js';

export interface InHandFlags {
  readonly signers?: string;
  readonly review?: string[];
  readonly since?: string;
  readonly sinceReview?: string[];
}

export function addInHandFlags(command: Command, review = 'a review of this bundle'): Command {
  return command
    .option('--signers <FILE>', 'an allowed_signers file with the signers and reviewers that you trust')
    .option('--review <FILE>', `${review}; may be repeated`, collect)
    .option('--since <EARLIER_BUNDLE>', 'an earlier bundle of the same ledger, to compare with')
    .option('--since-review <FILE>', 'a review of that earlier bundle; may be repeated', collect);
}

export function verifyOptionsOf({
  signers,
  review,
  since,
  sinceReview,
  timestamp,
  roots,
}: InHandFlags & OutsideFlags): VerifyOptions {
  return { signers, reviews: review, since, sinceReviews: sinceReview, timestamps: timestamp, roots };
}
