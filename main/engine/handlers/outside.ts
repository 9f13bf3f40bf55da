import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { compareOwnCopy } from '../../../core/audit/own-copy/compare-copy.js';
import { judgeOwnCopy, keepCopy, requireOrigin, stateCopy } from '../../../core/audit/own-copy/sign-copy.js';
import type { UnsignedComparison } from '../../../core/audit/own-copy/tally.js';
import { requireOutside } from '../../../core/audit/outside.js';
import { requestForReview, requestForSeal } from '../../../core/audit/timestamp/request.js';
import { fileSource } from '../../../core/platform/byte-source.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { throwIfCancelled } from '../../../core/platform/work.js';
import { previewTable } from '../../../core/sources/preview.js';
import { outsideNotesOn } from '../../../core/verifier/outside/on-record.js';
import { ownCopiesIn, withoutLists } from '../../../core/verifier/outside/own-copies.js';
import { mappingTables, populations, publishedSources } from '../../../core/verifier/outside/subjects.js';
import type { OwnCopyReport } from '../../../core/verifier/outside/views.js';
import { authorityCommand } from '../../../core/verifier/portable/authority-command.js';
import { eachIn } from '../../../core/verifier/review/ranges.js';
import type { outsideRequests } from '../../ipc/contracts/outside.js';
import type { Context, Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { ownReview, signInto } from '../own-review.js';

const DIFFERENCES_SHOWN = 2000;

/** The comparison on show. What is signed is what the engine found, never what the window sends back. */
const unsigned = new WeakMap<Engagement, { id: string; file: string; comparison: UnsignedComparison }>();

function copiesIn(engagement: Engagement): OwnCopyReport[] {
  const heeded = engagement.summary().outside.own_copies;
  return (engagement.view().settlement?.details ?? [])
    .flatMap((detail) => ownCopiesIn(detail))
    .filter(({ review, line }) => heeded.some((each) => each.review === review && each.line === line));
}

/** The check is not cancelled with the request, since the change has been made. */
async function changing(
  { engagement, work }: Context,
  change: (held: Engagement['outside']) => unknown,
): Promise<true> {
  const { outside } = engagement();
  await change(outside);
  await outside.check({ onProgress: work.onProgress });
  return true;
}

export const handlers = {
  'outside.subjects'(_, { engagement }) {
    const { examination } = engagement();
    return {
      sources: publishedSources(examination),
      mappings: mappingTables(examination),
      populations: populations(examination),
    };
  },
  'outside.columns'({ file, sheet }) {
    const bytes = fileSource(file);
    try {
      const { sheets, columns } = previewTable(bytes, { sheet });
      return { sheets, columns };
    } finally {
      bytes.close();
    }
  },
  async 'outside.compare'({ file, request }, { engagement, work }) {
    const opened = engagement();
    const comparison = await compareOwnCopy(opened.examination, file, request, work);
    throwIfCancelled(work);
    const id = randomUUID();
    unsigned.set(opened, { id, file, comparison });
    const { agreeing_entries: _agreeing, differing_entries: _differing, differences, ...rest } = comparison;
    return { ...rest, id, differences: differences.slice(0, DIFFERENCES_SHOWN) };
  },
  async 'outside.sign'({ engagement, comparison: id, ...remarks }, context) {
    const opened = context.engagement();
    const shown = unsigned.get(opened);
    if (shown?.id !== id) throw new TieoutError('stale-comparison', 'Compare the file again. Nothing was recorded.');
    requireOrigin(remarks);
    await keepCopy(opened.ownReviewPath, shown.file, shown.comparison, context.work);
    await signInto(engagement, context, (own) => stateCopy(own, shown.comparison, remarks));
    return unsigned.delete(opened);
  },
  'outside.copies': (_, { engagement }) => ({
    copies: copiesIn(engagement()).map((copy) => ({
      ...withoutLists(copy),
      differences: copy.differences.slice(0, DIFFERENCES_SHOWN),
      touchesRecords: copy.differing_entries.length > 0,
      isOwn: copy.review === engagement().ownReviewPath,
    })),
    hasReview: ownReview(engagement()) !== undefined,
    isCompleted: !!ownReview(engagement())?.completion,
  }),
  'outside.judge': ({ engagement, line, verdict, ...remarks }, context) =>
    signInto(engagement, context, (own) => judgeOwnCopy(own, line, verdict, remarks)),
  'outside.differingEntries'({ review, line }, { engagement }) {
    const { size } = engagement().examination.evidence.log;
    const copy = copiesIn(engagement()).find((each) => each.review === review && each.line === line);
    return [...eachIn(copy?.differing_entries.filter(([, last]) => last < size) ?? [])];
  },
  'outside.onRecord'({ record }, { engagement }) {
    const { examination } = engagement();
    const { settlement } = engagement().view();
    if (!settlement) return [];
    const { signed_pdfs: signed } = engagement().summary().outside;
    return outsideNotesOn(examination, examination.records.row(record), settlement.details, signed);
  },
  /** The save dialog has already asked before replacing a file. */
  async 'outside.requestTimestamp'({ of, target }, { engagement }) {
    const { examination, ownReviewPath } = engagement();
    requireOutside(examination.evidence, target);
    const options = { overwrite: true };
    await (of === 'seal'
      ? requestForSeal(examination.evidence, target, options)
      : requestForReview(ownReviewPath, target, options));
    const name = basename(target);
    return {
      name,
      command: authorityCommand(name, `${name.replace(/\.tsq$/i, '')}.tsr`, process.platform === 'win32'),
    };
  },
  'outside.addTimestamp': ({ file }, context) => changing(context, (held) => held.addTimestamp(file, context.work)),
  'outside.removeTimestamp': ({ name }, context) => changing(context, (held) => held.removeTimestamp(name)),
  async 'outside.roots'(_, { engagement }) {
    const { Cert } = await import('../../../core/verifier/outside/pki/certificate.js');
    return (engagement().outside.roots.roots() ?? []).map((der) => {
      const cert = new Cert(der);
      const expires = cert.fields.notAfter.value.toISOString();
      return { name: cert.name, fingerprint: cert.x509.fingerprint256, expires, isRoot: cert.isIssuedBy(cert) };
    });
  },
  'outside.addRoots': ({ files }, context) => changing(context, ({ roots }) => roots.add(files)),
  'outside.removeRoot': ({ fingerprint }, context) => changing(context, ({ roots }) => roots.remove(fingerprint)),
} satisfies Handlers<typeof outsideRequests>;
