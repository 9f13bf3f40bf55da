// The commands under `tieout review` that add something other than a conclusion.
import type { Command } from 'commander';
import type * as Actions from '../../core/audit/review/actions.js';
import type { Review } from '../../core/audit/review/review.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { Comparison } from '../../core/verifier/compare/views.js';
import type { ReviewSettlement } from '../../core/verifier/review/settle.js';
import type { EngagementDetails, Remarks } from '../../core/verifier/review/views.js';
import { addInHandFlags, type InHandFlags } from './in-hand-flags.js';
import { wholeNumber } from './numbers.js';
import { collect, say } from './terminal.js';

export interface WriteOptions {
  key: string;
  note?: string;
  late?: string;
}

export const LATE = ['--late <REASON>', 'why this is added to a completed review'] as const;

export function writingCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<BUNDLE>', 'a bundle, as a folder or a zip')
    .argument('<REVIEW>', 'your review file')
    .requiredOption('--key <KEY>', 'your private key')
    .option('--note <TEXT>', 'what you found, and why');
}

interface Desk {
  readonly actions: typeof Actions;
  readonly own: Review;
  readonly settlement: ReviewSettlement;
  readonly since: Comparison | undefined;
  readonly remarks: Remarks;
}

type Flags = WriteOptions & InHandFlags;

/** `job` adds the line, and gives the sentence to print. */
async function act(bundle: string, path: string, flags: Flags, job: (desk: Desk) => string): Promise<void> {
  const { describeHead, inHand, withReview } = await import('./reviewing.js');
  const actions = await import('../../core/audit/review/actions.js');
  await withReview(bundle, path, flags.key, async (own) => {
    const remarks = { note: flags.note, lateReason: flags.late };
    say(job({ actions, own, remarks, ...(await inHand(own, flags)) }), describeHead(own));
  });
}

/** A command on something that has a number among all the reviews in hand. */
export function addNumberedAction(
  parent: Command,
  name: string,
  description: string,
  action: 'abandonSample' | 'clearException' | 'replyToNote' | 'clearNote',
  done: (number: number) => string,
): void {
  const command = writingCommand(parent, name, description).argument(
    '<NUMBER>',
    'as it is listed with the same reviews',
    wholeNumber,
  );
  addInHandFlags(command, "a colleague's review of this bundle")
    .option(...LATE)
    .action((bundle: string, path: string, number: number, flags: Flags) =>
      act(bundle, path, flags, ({ actions, own, settlement, remarks }) => {
        actions[action](own, settlement, number, remarks);
        return done(number);
      }),
    );
}

export function addReviewActions(review: Command): void {
  writingCommand(
    review,
    'roll-forward',
    'rely on an earlier review for what is unchanged, and bring its exceptions along',
  )
    .requiredOption('--since <EARLIER_BUNDLE>', 'the earlier bundle')
    .requiredOption('--since-review <FILE>', 'a review of it; may be repeated', collect)
    .option('--signers <FILE>', 'an allowed_signers file, if those reviews are not your own')
    .option(...LATE)
    .action((bundle: string, path: string, flags: Flags) =>
      act(bundle, path, flags, ({ actions, own, since, remarks }) => {
        const { signed_off, accepted, exceptions } = actions.rollForward(own, since!, remarks);
        const relied = `${formatCount(signed_off)} signed off and ${plural(accepted, 'gap')} accepted in reliance on the earlier review`;
        return `${relied}; ${plural(exceptions, 'exception still stands', 'exceptions still stand')}.`;
      }),
    );
  addNumberedAction(
    review,
    'clear-exception',
    'end an exception of the register; needs --note',
    'clearException',
    (number) => `Cleared exception ${number}.`,
  );
  writingCommand(review, 'raise-note', "raise a review note on a line of another's review; needs --note")
    .argument('<OTHER>', 'that review')
    .argument('<LINE>', 'as `tieout review list` numbers it', wholeNumber)
    .option(...LATE)
    .action((bundle: string, path: string, other: string, line: number, flags: Flags) =>
      act(bundle, path, { ...flags, review: [other] }, ({ actions, own, settlement, remarks }) => {
        actions.raiseNote(own, settlement.details.at(-1)!, line, remarks);
        return `Raised a review note on line ${line}.`;
      }),
    );
  addNumberedAction(
    review,
    'reply',
    'reply to a review note; needs --note',
    'replyToNote',
    (number) => `Replied to review note ${number}.`,
  );
  addNumberedAction(
    review,
    'clear-note',
    'clear a review note that you raised',
    'clearNote',
    (number) => `Cleared review note ${number}.`,
  );
  writingCommand(review, 'describe', "record the engagement and your conclusion, for the workpaper's first page")
    .option('--client <TEXT>', 'whose records these are')
    .option('--period <TEXT>', 'the period under audit')
    .option('--objective <TEXT>', 'what the test is for')
    .option('--conclusion <TEXT>', 'your conclusion, in your own words')
    .option(...LATE)
    .action((bundle: string, path: string, flags: Flags & Partial<EngagementDetails>) =>
      act(bundle, path, flags, ({ actions, own, remarks }) => {
        actions.describeEngagement(own, flags, remarks);
        return 'Recorded.';
      }),
    );
}
