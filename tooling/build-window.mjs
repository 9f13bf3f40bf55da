// Builds what the window loads: its two Node processes, the preload script, the renderer, and pdf.js's files.
import { existsSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { root, writeOutputs } from './outputs.mjs';

const out = join(root, 'dist/renderer');
const pdfjs = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
const common = { absWorkingDir: root, bundle: true, target: 'chrome140', write: false, logLevel: 'warning' };

/** pdf.js is served as it is published, which keeps it out of the first script that the window must load. */
const pdfjsAsFile = {
  name: 'pdfjs-as-file',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^pdfjs-dist(\/legacy\/build\/pdf\.mjs)?$/ }, () => ({
      path: '/pdfjs/pdf.mjs',
      external: true,
    })),
};

// Loading their few hundred modules one by one would be much of the wait for the first screen.
const forNode = { ...common, outdir: 'dist', outbase: '.', platform: 'node', format: 'esm', target: 'node24' };

const bundles = await Promise.all([
  build({ ...forNode, entryPoints: ['main/desktop/main.ts'], external: ['electron'] }),
  build({
    ...forNode,
    entryPoints: ['main/engine/engine.ts'],
    packages: 'external',
    external: ['#vendor/*'],
    // zod is a development dependency, so a packaged app has no other copy under that name.
    alias: { zod: join(root, 'node_modules/zod/index.js') },
    splitting: true,
    chunkNames: 'main/engine/chunks/[name]-[hash]',
  }),
  build({
    ...common,
    entryPoints: ['main/preload/preload.ts'],
    // A sandboxed preload script cannot be an ES module.
    outfile: 'dist/main/preload/preload.cjs',
    format: 'cjs',
    external: ['electron'],
  }),
  build({
    ...common,
    entryPoints: ['renderer/main.tsx', 'renderer/index.html'],
    outdir: out,
    format: 'esm',
    minify: true,
    loader: { '.html': 'copy' },
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [pdfjsAsFile],
  }),
]);
writeOutputs(bundles.flatMap((bundle) => bundle.outputFiles));

function copyPdfjs() {
  const target = join(out, 'pdfjs');
  const stamp = { path: join(target, 'version.txt') };
  stamp.contents = Buffer.from(JSON.parse(readFileSync(join(pdfjs, 'package.json'), 'utf8')).version);
  if (existsSync(stamp.path)) {
    if (readFileSync(stamp.path).equals(stamp.contents)) return;
    rmSync(target, { recursive: true });
  }
  const copy = (from, to = from) => ({ path: join(target, to), contents: readFileSync(join(pdfjs, from)) });
  const assets = ['cmaps', 'standard_fonts', 'iccs', 'wasm']
    .flatMap((folder) => readdirSync(join(pdfjs, folder)).map((name) => join(folder, name)))
    // QuickJS exists to run a PDF's scripts, which Tieout never does.
    .filter((name) => !/quickjs/i.test(name) && statSync(join(pdfjs, name)).isFile());
  writeOutputs([
    ...assets.map((name) => copy(name)),
    copy('legacy/build/pdf.min.mjs', 'pdf.mjs'),
    copy('legacy/build/pdf.worker.min.mjs', 'pdf.worker.mjs'),
    copy('legacy/build/pdf.renderer.min.mjs', 'pdf.renderer.mjs'),
    copy('LICENSE'),
    stamp,
  ]);
}
copyPdfjs();
