import type { Work } from '../../platform/work.js';
import { requireSound, withExamination } from '../../verifier/examination.js';
import { gateRun } from '../../verifier/provenance/gate.js';
import { provenanceKind } from '../../verifier/provenance/kind.js';
import type { GateResult } from '../../verifier/provenance/views.js';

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
