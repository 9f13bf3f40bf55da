// Copies into dist/vendor the files that Tieout uses from some large packages, which are then not installed with it.
// Whole, with their sources, source maps and other weights of each font, they would double the size of an install.
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './outputs.mjs';

const twoWeights = /^(unicode\.json|files\/.*-[46]00-normal\.woff)$/;
const variable = /^(unicode\.json|files\/.*-wght-normal\.woff2)$/;
const USED = {
  '@fontsource/noto-sans': twoWeights,
  '@fontsource/noto-sans-arabic': twoWeights,
  '@fontsource/noto-sans-hebrew': twoWeights,
  '@fontsource/noto-sans-thai': twoWeights,
  '@fontsource/unifontex': twoWeights,
  '@fontsource-variable/noto-sans-kr': variable,
  '@fontsource-variable/noto-sans-sc': variable,
  '@photostructure/sqlite': /^(dist\/index\.cjs|prebuilds\/.*)$/,
  'better-sqlite3': /^(package\.json|(lib|prebuilds)\/.*)$/,
  // Its package.json says that the script is CommonJS.
  'tesseract.js-core': /^(package\.json|tesseract-core-simd-lstm\.(js|wasm))$/,
  '@tesseract.js-data/eng': /^4\.0\.0_best_int\//,
  zod: /^(index|v4\/(classic|core|locales)\/.*)\.(js|d\.ts)$/,
  // QuickJS exists to run a PDF's scripts, which Tieout never does.
  'pdfjs-dist': /^(legacy\/build\/pdf\.worker\.mjs|(cmaps|standard_fonts|wasm)\/(?!quickjs).*)$/,
};

for (const [name, used] of Object.entries(USED)) {
  const from = join(root, 'node_modules', name);
  const to = join(root, 'dist/vendor', name);
  const stamp = `${JSON.parse(readFileSync(join(from, 'package.json'), 'utf8')).version} ${used}\n`;
  const stampFile = join(to, 'version.txt');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) continue;
  rmSync(to, { recursive: true, force: true });
  for (const file of readdirSync(from, { recursive: true })) {
    const isWanted = /^LICEN[CS]E/.test(file) || used.test(file.replaceAll('\\', '/'));
    if (isWanted && statSync(join(from, file)).isFile()) cpSync(join(from, file), join(to, file));
  }
  writeFileSync(stampFile, stamp);
}
