// Three weekly runs of a fictional query that counts building permits by map and zone. In the third, the permit office
// has replaced one permit with another: the count is the same, and the gate finds the phantom change.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importFile } from '../../core/author/import/ingest.js';
import { sqlFingerprint } from '../../core/format/hashing/sql.js';
import { eventSetDigest, outputRowId } from '../../core/format/provenance/hashes.js';
import { EVENT_COLUMNS, ROW_COLUMNS, RUN_COLUMN } from '../../core/verifier/provenance/columns.js';
import { PARCELS } from './parcels.js';

const SQL = `-- Fictional: permits by assessor's map and zone, a feature of the growth forecast.
SELECT substr(parcel_id, 1, 7) AS map, zoning_code, count(*) AS permits
FROM permits JOIN parcels USING (parcel_id)
WHERE issued_on >= date '2026-01-01' AND issued_on < date '2026-06-01'
GROUP BY 1, 2;
`;

const REPLACED_PARCEL = '048-217-009';
const RUNS = [
  { run: 'forecast-2026-w23', producedAt: '2026-06-01 06:00:00+00', isReissued: false },
  { run: 'forecast-2026-w24', producedAt: '2026-06-08 06:00:00+00', isReissued: false },
  { run: 'forecast-2026-w25', producedAt: '2026-06-15 06:00:00+00', isReissued: true },
];

function permitsByOutputRow(isReissued: boolean): Map<string, number[]> {
  const permits = new Map<string, number[]>();
  PARCELS.forEach(({ id, zone }, index) => {
    if (index % 4 !== 0) return;
    const row = outputRowId([id.slice(0, 7), zone]);
    const permit = isReissued && id === REPLACED_PARCEL ? 10_412 : 9_800 + index;
    permits.set(row, [...(permits.get(row) ?? []), permit]);
  });
  return permits;
}

export async function addProvenance(ledger: string, inputsFolder: string): Promise<void> {
  const rows = [[...ROW_COLUMNS.required, RUN_COLUMN].join()];
  const events = [[...EVENT_COLUMNS.required, RUN_COLUMN].join()];
  for (const { run, producedAt, isReissued } of RUNS) {
    for (const [id, permits] of permitsByOutputRow(isReissued)) {
      const { setHash, count, checksum } = eventSetDigest(permits);
      rows.push([id, sqlFingerprint(SQL), setHash, count, checksum, producedAt, run].join());
      events.push(...permits.map((permit) => [id, permit, run].join()));
    }
  }
  const write = (name: string, text: string): string => {
    writeFileSync(join(inputsFolder, name), text);
    return join(inputsFolder, name);
  };
  await importFile(ledger, 'row-provenance', write('row-provenance.csv', `${rows.join('\n')}\n`), {
    source: write('permits-by-zone.sql', SQL),
    events: write('permit-events.csv', `${events.join('\n')}\n`),
    good: [RUNS[0].run, RUNS[1].run],
    origin: "The county's forecast pipeline (fictional)",
  });
}
