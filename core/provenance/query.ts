import { requireSound, withExamination } from '../verify/examination.js';
import type { Work } from '../work.js';
import { gateRun } from './gate.js';
import { provenanceKind } from './kind.js';
import type { GateResult } from './views.js';

/** Verifies a bundle or ledger, then asks the gate's three questions of a run. */
export function gate(
  path: string,
  { run, baseline }: { readonly run: string; readonly baseline?: string },
  work: Work = {},
): Promise<GateResult> {
  return withExamination(
    path,
    (examination) => {
      requireSound(examination);
      return gateRun(examination.result(provenanceKind), run, baseline, work);
    },
    work,
  );
}
