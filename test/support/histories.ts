import { Review } from '../../core/audit/review/review.js';
import { stamp } from '../../core/author/records/stamp.js';
import { withExamination } from '../../core/verifier/examination.js';
import { openMatters } from '../../core/verifier/review/matters.js';
import { verify } from '../../core/verifier/verify.js';
import { sealed } from './evidence.js';
import { stampingContent } from './false-passes.mjs';
import { SIGNERS, ana } from './reviewing.js';
import { workspace } from './workspace.js';

/** A ledger that is stamped from files' content, and judged as an auditor would judge its bundle. */
export function history() {
  const ws = workspace();
  const ledger = ws.path('ledger');
  const signers = ws.write('trusted', SIGNERS);
  const seal = async () => (await sealed(ws, ledger)).bundle;
  return {
    ws,
    ledger,
    signers,
    seal,
    stamp: stampingContent(stamp, ledger, ws.write),
    report: async () => verify(await seal(), { signers }),
    /** The report once a reviewer has accepted every open matter, and no record. */
    async accepted(given?) {
      const bundle = given ?? (await seal());
      const review = `${bundle}.tieout-review`;
      await withExamination(bundle, (examination) => {
        const subjects = openMatters(examination).map(({ kind, key }) => ({ type: 'group', kind, key }));
        Review.open(examination, review, ana).conclude({ verdict: 'accept', subjects, note: 'Looked at' });
      });
      return verify(bundle, { signers, reviews: [review] });
    },
  };
}

export const todoOf = ({ todo_items }) => todo_items.map(({ code }) => code);
