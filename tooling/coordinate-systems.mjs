// Writes the WKT of each coordinate system by its EPSG or Esri code: a fiftieth of the package that it is taken from.
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from './outputs.mjs';

const from = join(root, 'node_modules/@esri/proj-codes');
const to = join(root, 'dist/vendor/@esri/proj-codes');
const table = join(to, 'systems.tsv.gz');

if (!existsSync(table) || statSync(table).mtimeMs < statSync(join(from, 'package.json')).ctimeMs) {
  const systems = ['pe_list_projcs.json', 'pe_list_geogcs.json'].flatMap(
    (name) => Object.values(JSON.parse(readFileSync(join(from, name), 'utf8')))[0],
  );
  const lines = systems.map(({ wkid, latestWkid, wkt }) => `\t${wkid}\t${latestWkid}\t${wkt}\n`);
  // It names the licence.
  cpSync(join(from, 'package.json'), join(to, 'source.json'));
  writeFileSync(table, gzipSync(lines.join('')));
}
