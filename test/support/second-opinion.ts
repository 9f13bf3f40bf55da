import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll } from 'vitest';
import { lacksProgram, projectRoot } from './workspace.js';

export const pythonVerifier = join(projectRoot, 'resources/verify_bundle.py');
export const lacksSecondOpinion = () => lacksProgram('python3') || lacksProgram('ssh-keygen');

const SERVER = `
import json, runpy, sys
script = runpy.run_path(sys.argv[1])
for line in sys.stdin:
    try:
        answer = {rung: holds for rung, (holds, _) in script["verify"](*json.loads(line)).items()}
    except script["CannotRun"]:
        answer = "refused"
    print(json.dumps(answer), flush=True)`;

let python;
afterAll(() => void python?.child.stdin.end());

/** What the Python verifier says of each rung (true, false, or null if not reached), from one long-lived process. */
export async function secondOpinion(bundle, signers) {
  if (!python) {
    const child = spawn('python3', ['-c', SERVER, pythonVerifier], { stdio: ['pipe', 'pipe', 'inherit'] });
    python = { child, answers: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
  }
  python.child.stdin.write(`${JSON.stringify([bundle, signers])}\n`);
  return JSON.parse((await python.answers.next()).value);
}

export const allHold = (opinion) => opinion !== 'refused' && Object.values(opinion).every(Boolean);

/** Whether rungs 1 to 3 hold in one of Tieout's own reports. */
export const holdsToRungThree = ({ rungs }) => rungs.slice(0, 3).every(({ state }) => state === 'holds');
