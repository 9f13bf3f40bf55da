// Whether a bundle continues an earlier one: the same ledger, the same key, and a log that was only appended to.
import { checkConsistency, consistencySubtrees, type TreeHead } from '../../format/hashing/merkle-proofs.js';
import { digestFromHex, digestToHex } from '../../format/hashing/merkle.js';
import type { LogReader } from '../../format/log/log.js';
import { leafDigests } from '../../format/log/tree.js';
import type { Finding } from '../../format/portable/status.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import { formatInstant, instantMicros } from '../../platform/portable/time.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';
import { subtreeRoots } from '../proof/subtree-roots.js';

const SLICE = 4096;

function treeHead({ seal }: Evidence): TreeHead {
  const { size, root } = seal!.content!.log;
  return { size, root: digestFromHex(root) };
}

/** The proof, in hex, that the later log begins with the earlier; undefined if it does not. Both must be sound. */
export async function proveAppendOnly(earlier: Evidence, later: Evidence, work: Work): Promise<string[] | undefined> {
  const [before, after] = [treeHead(earlier), treeHead(later)];
  if (before.size < 1 || before.size > after.size) return undefined;
  const path = await subtreeRoots(later, work)(consistencySubtrees(before.size, after.size));
  return checkConsistency(before, after, path) ? path.map(digestToHex) : undefined;
}

async function firstDifference(earlier: LogReader, later: LogReader, work: Work): Promise<number | undefined> {
  const shared = Math.min(earlier.size, later.size);
  for (let from = 0; from < shared; from += SLICE) {
    await checkpoint(work, 'Finding where the logs differ', from, shared);
    const [before, after] = [earlier, later].map((log) => [...leafDigests(log, from, Math.min(from + SLICE, shared))]);
    const at = before.findIndex((digest, index) => digest !== after[index]);
    if (at >= 0) return from + at;
  }
  return undefined;
}

export async function explainRewrite(earlier: Evidence, later: Evidence, work: Work): Promise<Finding> {
  const seq = await firstDifference(earlier.log, later.log, work);
  if (seq !== undefined) {
    const message = `History was rewritten: entry ${seq} is the first that differs from the earlier bundle's.`;
    return { code: 'since-rewritten', severity: 'error', message, seq };
  }
  const sizes = `This log has ${plural(later.log.size, 'entry', 'entries')} and the earlier one had ${formatCount(earlier.log.size)}`;
  const message = `${sizes}: entries were removed, or the two bundles were given the wrong way round.`;
  return { code: 'since-shortened', severity: 'error', message };
}

export function hasKeyChanged(earlier: Evidence, later: Evidence): boolean {
  const [before, after] = [earlier.seal?.signedBy, later.seal?.signedBy];
  return !!before && !!after && before.publicKey !== after.publicKey;
}

export function* compareSeals(earlier: Evidence, later: Evidence): Iterable<Finding> {
  const [before, after] = [earlier.seal!.content!, later.seal!.content!];
  if (hasKeyChanged(earlier, later)) {
    const [was, is] = [earlier, later].map(
      ({ seal }) => `${seal!.signedBy!.fingerprint} (${quoted(seal!.content!.signer)})`,
    );
    const message = `The signing key changed from ${was} to ${is}. Confirm the new key by another channel.`;
    yield { code: 'since-key-changed', severity: 'warning', message };
  }
  if (before.ledger !== after.ledger) {
    const message = `The earlier bundle is of another ledger, ${quoted(before.ledger)}; this one is of ${quoted(after.ledger)}.`;
    yield { code: 'since-other-ledger', severity: 'error', message, path: earlier.path };
  } else if (instantMicros(before.sealed_at) > instantMicros(after.sealed_at)) {
    const message = `The earlier bundle says that it was sealed after this one, at ${formatInstant(before.sealed_at)}.`;
    yield { code: 'since-sealed-later', severity: 'warning', message, path: earlier.path };
  }
}
