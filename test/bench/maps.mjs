// Cambridge's parcels under its zoning map; many Cambridges side by side; and the window's map of those.
import { join } from 'node:path';
import { RUNS, at, measure, median, peer, remove, report, shared, tieout, verifying } from './harness.mjs';
import { loadDriver, session, watchForFreezes } from './window.mjs';

const [PARCELS, ZONING] = ['parcels-2014.gpkg', 'zoning-2014.geojson'].map((name) =>
  shared('data/gis', `cambridge-${name}`),
);
const VERIFIED = 12_222;
/** In feet: more than the city is wide. */
const SPACING = 25_000;

function overlaid(name, parcels, districts) {
  const options = ['--id-column', 'ML', '--districts', districts, '--district-column', 'ZONE_TYPE'];
  tieout('stamp', `${name}-ledger`, parcels, ...options, '--transform', 'bench@1/overlay');
  tieout('export', `${name}-ledger`, name, '--key', 'key');
  return name;
}

/** Copies of a layer, in rows of five. `column(n)` is SQL for the one column of the nth. */
function copied(name, count, from, column) {
  const [one, all] = [`one-${name}.gpkg`, `${name}-${count}.gpkg`];
  peer('ogr2ogr', '-t_srs', 'EPSG:2249', '-nln', 'one', '-lco', 'GEOMETRY_NAME=geom', one, from);
  const copies = Array.from({ length: count }, (_, n) => {
    const shift = `${(n % 5) * SPACING}, ${Math.floor(n / 5) * SPACING}`;
    return `SELECT ${column(n)}, ShiftCoords(geom, ${shift}) AS geom FROM one`;
  });
  peer('ogr2ogr', '-a_srs', 'EPSG:2249', '-nln', name, '-sql', copies.join(' UNION ALL '), all, one);
  remove(one);
  return all;
}

function cities(count) {
  const parcels = copied('parcels', count, PARCELS, (n) => `ML || '/${n}' AS ML`);
  const districts = copied('zoning', count, ZONING, () => 'ZONE_TYPE');
  return overlaid(`cities-${count}`, parcels, districts);
}

function shapely() {
  const run = peer('/usr/bin/python3', join(import.meta.dirname, 'overlay.py'), PARCELS, 'ML', ZONING, 'ZONE_TYPE');
  if (Math.abs(run.stdout / VERIFIED - 1) > 0.005) throw new Error(`Shapely holds ${run.stdout} parcels in one zone.`);
  return run;
}

export function overlay() {
  const [one, ten, theirs] = measure([
    verifying(overlaid('cambridge', PARCELS, ZONING), { verified: VERIFIED }),
    verifying(cities(10), { verified: 10 * VERIFIED }),
    shapely,
  ]);
  report("Verify Cambridge's 13,035 parcels under its districts", one, {
    beside: 'Shapely',
    theirs,
    ratio: 0.5,
    megabytes: 400,
  });
  report('The same, ten times over', ten, { beside: 'once', theirs: one, ratio: 12 });
}

async function onTheMap({ page }) {
  const moment = async (selector) =>
    (
      await page.waitForFunction((it) => globalThis.document.querySelector(it) && performance.now(), selector, {
        polling: 10,
        timeout: 180_000,
      })
    ).jsonValue();
  const drawn = () => moment('.layer-map canvas[data-drawn="true"]');
  const verified = await moment('[data-verified="true"]');
  const appears = ((await drawn()) - verified) / 1000;
  await page.locator('.layer-map canvas').hover();
  const { x, y, width, height } = await page.locator('.layer-map canvas').boundingBox();
  await page.evaluate(watchForFreezes);
  for (const way of [1, -1, 1, -1]) {
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 100 * way, y + height / 2 + 40 * way, { steps: 20 });
    await page.mouse.up();
    await drawn();
    await page.mouse.wheel(0, -240);
    await drawn();
  }
  return { appears, freeze: await page.evaluate('longestFreeze / 1000') };
}

export async function map() {
  const AppDriver = await loadDriver();
  const bundle = at(cities(8));
  const rounds = [];
  for (let round = 0; round < Math.min(RUNS, 3); round++) rounds.push(await session(AppDriver, bundle, onTheMap));
  const line = (work, name, seconds) =>
    report(work, { seconds: median(rounds.map((round) => round[name])) }, { seconds });
  line('The map of 104,272 parcels, from the verdict', 'appears', 2);
  line('Longest freeze of the page, while moving and zooming it', 'freeze', 0.1);
}
