import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { verify } from '../../core/verifier/verify.js';
import { buildExample } from '../../resources/example/build-example.js';
import { editFile } from '../support/bags.js';
import { forge } from '../support/forgery.js';
import { lacksSecondOpinion, pythonVerifier } from '../support/second-opinion.js';
import { workspace } from '../support/workspace.js';
import { buildZip, filesOf } from '../support/zips.js';

const run = (...args) => spawnSync('python3', ['-I', '-S', pythonVerifier, ...args], { encoding: 'utf8' });

describe.skipIf(lacksSecondOpinion())('the Python verifier, with only the standard library', () => {
  const ws = workspace();
  let bundle, signers;
  beforeAll(async () => ({ bundle, signers } = await buildExample(ws.path('example'))));
  const zipped = (...more) => {
    const wrapped = filesOf(bundle).map(({ name, data }) => ({ name: `june/${name}`, data, method: 8 }));
    return ws.write('example.zip', buildZip([...wrapped, ...more]));
  };

  it('accepts the example, gaps and all, and names the same seal and key as Tieout', async () => {
    const { seal } = await verify(bundle, { signers });
    for (const path of [bundle, zipped({ name: '__MACOSX/june/._seal.json' })]) {
      const { status, stdout } = run(path, '--signers', signers);
      expect(stdout).toContain(seal.digest);
      expect(stdout).toContain(seal.fingerprint);
      expect(status).toBe(0);
    }
  });

  it('exits 3 with no list, 1 with a list that lacks the key, and 2 when it cannot run', () => {
    const later = forge(ws, bundle, () => {});
    editFile(join(later, 'seal.json'), (text) => text.replace('"format": 1', '"format": 2'));
    const runs = [run(bundle), run(bundle, '--signers', ws.write('nobody', '')), run(later), run(ws.path('absent'))];
    expect(runs.map(({ status }) => status)).toEqual([3, 1, 2, 2]);
  });

  it.each([
    [{ name: '../.DS_Store' }, 'outside the bundle'],
    [{ name: 'june/Seal.json' }, 'twice'],
    [{ name: 'june/.DS_Store', mode: 0o120777 }, 'link'],
    [{ name: 'june/\u001b[2J' }, '\\x1b[2J is not listed'],
    [{ name: 'june/hidden', unlisted: true }, 'damaged'],
    [{ name: 'june/Thumbs.db', method: 8, size: 4e9 }, 'too much'],
  ])('fails a zip with %j', (entry, reason) => {
    expect(run(zipped(entry), '--signers', signers)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(reason),
    });
  });
});
