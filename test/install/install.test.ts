// Installs the package outside the checkout, as a user would. It needs the npm registry, so it runs in CI or on request.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { PARCELS, TAXONOMY, TRANSFORM } from '../support/evidence.js';
import { tokenOf } from '../support/records.js';
import { projectRoot, shared, workspace } from '../support/workspace.js';

const PIPELINE = `
import { exportBundle, readSigner, stampRows, verify, type VerifyReport } from 'tieout';

const options = { source: 'parcels.csv', transform: '${TRANSFORM}', mapping: 'taxonomy.csv', mappingVersion: 'taxonomy@1', partial: 'One parcel' };
const { tokens } = await stampRows('library-ledger', [{ id: '007', raw: 'Commercial' }], options);
await exportBundle('library-ledger', 'library-bundle', { signer: readSigner('key') });
const report: VerifyReport = await verify('library-bundle', { signers: 'signers' });
console.log(tokens[0], report.verdict);

// @ts-expect-error The types are real, not any.
export const wrong: number = report.verdict;
`;

/** The settings that `npm test` exports would point the inner npm at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/i.test(name)),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const ORIGINS = {
  'a tarball': (ws) => {
    run(projectRoot, 'npm', 'pack', '--pack-destination', ws.folder);
    return ws.path(readdirSync(ws.folder).find((name) => name.endsWith('.tgz')));
  },
  'a git URL': () => `git+${pathToFileURL(projectRoot).href}`,
};

describe.runIf(process.env.TIEOUT_INSTALL)('installed from', () => {
  it.each(Object.keys(ORIGINS))(
    '%s, the command line and the library do the main job',
    { timeout: 1_800_000 },
    (origin) => {
      const ws = workspace();
      ws.write('package.json', '{"private": true, "type": "module"}');
      run(ws.folder, 'npm', 'install', ORIGINS[origin](ws));
      expect(existsSync(ws.path('node_modules/electron'))).toBe(false);

      const tieout = (...args) => run(ws.folder, ws.path('node_modules/.bin/tieout'), ...args);
      ws.write('parcels.csv', PARCELS);
      ws.write('taxonomy.csv', TAXONOMY);
      ws.write('signers', tieout('keygen', 'key', '--name', 'analyst@example.org'));
      tieout('stamp', 'ledger', 'parcels.csv', '--transform', TRANSFORM, '--mapping', 'taxonomy.csv');
      tieout('export', 'ledger', 'june.zip', '--key', 'key');
      expect(tieout('verify', 'june.zip', '--signers', 'signers')).toContain('Verdict: PASS');
      expect(JSON.parse(tieout('run', '--schema')).properties).toHaveProperty('stamps');
      tieout('workpaper', 'june.zip', 'paper.pdf', '--reference', '監査 2026');

      const guide = shared('data/pdf/nycha-block-lot-guide-08272018.pdf');
      if (existsSync(guide)) {
        ws.write('lots.csv', 'BLOCK,LOT,ZIP CODE\n2215,116,10463\n');
        const columns = ['--id-column', 'BLOCK', '--id-column', 'LOT', '--raw-column', 'ZIP CODE'];
        tieout(
          'stamp',
          'lots',
          'lots.csv',
          '--source',
          guide,
          ...columns,
          '--transform',
          TRANSFORM,
          '--identity-mapping',
        );
        expect(JSON.parse(tieout('status', 'lots', '--json')).records.verified).toBe(1);
      }

      ws.write('pipeline.ts', PIPELINE);
      const types = ['--types', 'node', '--typeRoots', join(projectRoot, 'node_modules/@types')];
      run(
        ws.folder,
        join(projectRoot, 'node_modules/.bin/tsc'),
        'pipeline.ts',
        '--strict',
        '--module',
        'nodenext',
        '--target',
        'es2023',
        ...types,
      );
      expect(run(ws.folder, process.execPath, 'pipeline.js')).toBe(`${tokenOf(PARCELS)} pass\n`);
    },
  );
});
