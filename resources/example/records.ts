// The example's zoning records: the county's roll, the June rezoning on top of it, and the live table with its gaps.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFile } from '../../core/author/import/ingest.js';
import { declareIrrecoverable } from '../../core/author/records/declare.js';
import { stamp } from '../../core/author/records/stamp.js';
import { writeOrdinance } from './ordinance.js';
import { rollWithOutlines } from './outlines.js';
import { FLOOR_AMENDMENT, LOST_SOURCE, PARCELS, REZONINGS, TAXONOMY, TYPED_BY_HAND, zoningCodeOf } from './parcels.js';

const MAPPING_VERSION = 'zoning-taxonomy@2026.1';
const STAMPING_BEGAN = '2026-01-05';

export async function addRecords(ledger: string, inputs: string): Promise<void> {
  const write = (name: string, content: string | Buffer): string => {
    writeFileSync(join(inputs, name), content);
    return join(inputs, name);
  };
  const writeTable = (name: string, rows: readonly (readonly (string | number)[])[]): string =>
    write(name, rows.map((row) => `${row.join(',')}\n`).join(''));

  const taxonomy = writeTable('zoning-taxonomy.csv', [['raw_code', 'zoning_code', 'description'], ...TAXONOMY]);
  const mapping = { mapping: taxonomy, mappingVersion: MAPPING_VERSION };

  const roll = await stamp(ledger, write('county-parcel-roll-2025.geojson', rollWithOutlines(PARCELS)), {
    ...mapping,
    transform: 'zoning-pipeline@2.3.0/load-parcel-roll',
    idColumns: ['APN'],
    rawColumn: 'ZONE',
    asOf: '2025-12-31',
    origin: 'Fictional: the county assessor’s year-end parcel roll',
    retrievedAt: '2026-01-05',
    retrievedBy: 'analyst@example.org',
  });

  const ordinance = await writeOrdinance();
  const rezonings = [...REZONINGS, FLOOR_AMENDMENT];
  const extracted = rezonings.map(({ parcel: { id }, newZone }) => [
    id,
    newZone,
    zoningCodeOf(newZone)!,
    ordinance.pages.get(id)!,
  ]);
  const june = await stamp(
    ledger,
    writeTable('rezonings-june-2026.csv', [['parcel_id', 'raw_value', 'target_value', 'page'], ...extracted]),
    {
      ...mapping,
      transform: 'zoning-pipeline@2.4.1/extract-rezonings',
      source: write('rezoning-ordinance-june-2026.pdf', ordinance.bytes),
      read: 'rezoning',
      asOf: '2026-06-16',
      origin: 'Fictional: Ordinance 2026-14, from the Clerk of the Board’s records page',
      retrievedAt: '2026-06-18',
      retrievedBy: 'analyst@example.org',
    },
  );

  const live = new Map<string, readonly string[]>();
  for (const { id, zone } of PARCELS) {
    if (zoningCodeOf(zone)) live.set(id, [id, zoningCodeOf(zone)!, roll.tokens[0], '2026-01-05T15:30:00Z']);
  }
  for (const {
    parcel: { id },
    newZone,
  } of rezonings)
    live.set(id, [id, zoningCodeOf(newZone)!, june.tokens[0], '2026-06-18T16:10:00Z']);
  for (const { id, zone, updated } of [...LOST_SOURCE, ...TYPED_BY_HAND]) live.set(id, [id, zone, '', updated]);
  const snapshot = writeTable('live-parcels.csv', [
    ['parcel_id', 'zoning_code', 'lineage_id', 'last_updated'],
    ...live.values(),
  ]);
  await importFile(ledger, 'live-values', snapshot, { cutover: STAMPING_BEGAN });

  await declareIrrecoverable(ledger, {
    ids: LOST_SOURCE.map(({ id }) => id),
    reason: 'Entered in 2019 from a faxed annexation notice, which was not kept.',
  });
}
