import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { computeToken, sha256sumLine } from '../../renderer/recompute/recompute.js';
import { lacksProgram, workspace } from '../support/workspace.js';

const AWKWARD = ["it's", '"$HOME" `x` $(x)', '%s%n', 'a\\0b\\c', '-n', '!!', '0\n1', '\u001b[201~7', 'é\\7\u202e𝒳'];

describe.skipIf(lacksProgram('sha256sum'))('the sha256sum line', () => {
  const ws = workspace();
  ws.write('source.pdf', 'the source');
  const sourceAddress = `sha256:${createHash('sha256').update('the source').digest('hex')}`;
  const random = fc.sample(fc.string({ unit: 'binary', minLength: 1 }), { seed: 1, numRuns: 20 });
  const texts = [...AWKWARD, ...random.filter((text) => !text.includes('\0'))];
  const inputs = texts.map((transformId, at) => ({ sourceAddress, transformId, mappingVersion: texts.at(at - 1) }));
  const script = inputs.map((each) => sha256sumLine('source.pdf', each.transformId, each.mappingVersion)).join('\n');

  it.each(['sh', 'bash'])("gives the window's token in %s, whatever the inputs hold", async (shell) => {
    const printed = execFileSync(shell, ['-c', script], { cwd: ws.folder, encoding: 'utf8' });
    const tokens = printed
      .trim()
      .split('\n')
      .map((line) => `lin:${line.slice(0, 64)}`);
    expect(tokens).toEqual(await Promise.all(inputs.map(computeToken)));
  });

  it('is one line of printable ASCII, so that it is safe to paste', () => {
    expect(script.split('\n').filter((line) => /^[ -~]+$/.test(line))).toHaveLength(inputs.length);
  });
});
