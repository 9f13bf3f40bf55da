import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { appendToReviewFile } from '../../../core/audit/review/review-file.js';
import { generateKey } from '../../../core/format/signing/keys.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { sealed, smallLedger } from '../../support/evidence.js';
import { examined } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const KILLS = process.env.TIEOUT_LONG ? 200 : 4;
const ws = workspace();
const key = ws.write('key', generateKey('ana@example.org').privateKey);
let bundle, examination;

beforeAll(async () => {
  ({ bundle } = await sealed(ws, await smallLedger(ws)));
  ({ examination } = await examined(bundle));
});

/** The notes that a writer acknowledged. With `killAfterMs` it is killed that long after its first. */
async function write(path, count, killAfterMs) {
  const script = join(import.meta.dirname, 'endless-reviewer.mjs');
  const child = spawn(process.execPath, [script, bundle, path, key, count], { stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  if (killAfterMs !== undefined) child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), killAfterMs));
  await once(child, 'close');
  return output.split('\n').slice(0, -1);
}

function notesIn(path) {
  const [{ summary, conclusions }] = settleReviews(examination, [path]).details;
  expect(summary.status).toBe('signer-unchecked');
  return conclusions.map(({ note }) => note);
}

describe('appending to a review', () => {
  it('loses nothing acknowledged and leaves no half line when its writer is killed', async () => {
    for (let round = 0; round < KILLS; round++) {
      const path = ws.path(`killed-${round >> 2}/review`);
      const acknowledged = await write(path, Infinity, (round * 7) % 23);
      expect(acknowledged).not.toEqual([]);
      expect(notesIn(path)).toEqual(expect.arrayContaining(acknowledged));
    }
    expect(await write(ws.path('killed-0/review'), 1)).toHaveLength(1);
    expect(readdirSync(ws.path('killed-0'))).toEqual(['review']);
  }, 900_000);

  it('keeps all that several writers add at once, in one chain', async () => {
    const path = ws.path('shared/review');
    const acknowledged = (await Promise.all([1, 2, 3].map(() => write(path, 40)))).flat();
    expect(acknowledged).toHaveLength(120);
    expect(notesIn(path).sort()).toEqual(acknowledged.sort());
  });

  it('fails, rather than overwrite another, when it stalled and was taken for dead', () => {
    const path = ws.write('stalled/review', 'one\n');
    const stall = () => {
      const claim = readdirSync(dirname(path)).find((name) => name !== 'review');
      utimesSync(join(dirname(path), claim), 0, 0);
      appendToReviewFile(path, () => Buffer.from('two\n'));
      return Buffer.from('late\n');
    };
    expect(() => appendToReviewFile(path, stall)).toThrow(path);
    expect(readFileSync(path, 'utf8')).toBe('one\ntwo\n');
  });

  it('names the review when its place cannot be written', () => {
    const path = ws.write('gone/review', 'one\n');
    const unplug = () => (rmSync(dirname(path), { recursive: true }), Buffer.from('two\n'));
    expect(() => appendToReviewFile(path, unplug)).toThrow(expect.objectContaining({ code: 'io', file: path }));
  });
});
