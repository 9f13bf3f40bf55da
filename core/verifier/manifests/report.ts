import type { Finding } from '../../format/portable/status.js';
import { runTitle } from '../portable/run-words.js';
import type { Run } from './run.js';

/** Adds a finding to a run. `problem` is a sentence. */
export function report(run: Run, severity: Finding['severity'], code: string, problem: string): void {
  run.findings.push({ code, severity, message: `Run ${runTitle(run)}: ${problem}`, id: run.id, seq: run.seq });
}
