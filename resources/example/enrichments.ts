// Fictional land-use labels that two versions of a fictional model gave to permit descriptions, for two tenants, as
// SQL Server would export them. The times lead up to today, so that the last 30 days have something to chart.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COLUMNS } from '../../core/author/enrichments/parse-row.js';
import { importFile } from '../../core/author/import/ingest.js';
import { enrichmentHash } from '../../core/format/enrichments/hashes.js';
import { PARCELS, type Parcel } from './parcels.js';

const DAY_MS = 86_400_000;
const FEATURED_PARCEL = '048-217-009';
const HEADER = [...COLUMNS.required, 'InputHash', 'OutputHash', 'ResultSummary', 'TokensUsed', 'ErrorMessage'];
const USES = [
  ['a detached guest house behind the main residence', 'Residential'],
  ['a two-room office with six parking spaces', 'Office'],
  ['a horse stable and a covered arena', 'Agricultural'],
  ['a drive-through coffee stand', 'Retail'],
];

interface Call {
  readonly tenant: string;
  readonly parcel: Parcel;
  readonly model: string;
  readonly daysAgo: number;
  readonly timesOut: boolean;
}

function* calls(): Iterable<Call> {
  for (const [index, parcel] of PARCELS.entries()) {
    if (index % 2 === 1) continue;
    const tenant = index < 280 ? 'development-services' : 'flood-control';
    const daysAgo = 1 + ((index * index + 3 * index) % 29);
    const call = { tenant, parcel, timesOut: index % 46 === 6 };
    if (daysAgo > 14 || parcel.id === FEATURED_PARCEL)
      yield { ...call, model: 'landuse-1.3', daysAgo: Math.max(15, daysAgo) };
    if (daysAgo <= 14 || index % 8 === 0) yield { ...call, model: 'landuse-1.4', daysAgo: 1 + ((daysAgo - 1) % 14) };
  }
}

function guid(name: string): string {
  return enrichmentHash(name)
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
    .toUpperCase();
}

function textsOf({ parcel, model }: Call): { input: string; output: string; label: string } {
  const [work, label] = USES[Math.floor(Number(parcel.id.slice(-3)) / 2) % USES.length];
  return {
    input: `Fictional permit application for parcel ${parcel.id}: build ${work}.`,
    output: JSON.stringify({ parcel: parcel.id, land_use: label, confidence: model.endsWith('4') ? 0.94 : 0.81 }),
    label,
  };
}

function toLine(call: Call, index: number): string {
  const { tenant, parcel, model, daysAgo, timesOut } = call;
  const { input, output, label } = textsOf(call);
  const time = new Date((Math.floor(Date.now() / DAY_MS) - daysAgo + 0.6) * DAY_MS + index * 7_321).toISOString();
  const hash = (text: string): string => enrichmentHash(text).toUpperCase();
  const outcome = timesOut
    ? [0, hash(input), 'NULL', 'NULL', 'NULL', 'The request timed out']
    : [1, hash(input), hash(output), label, 310 + ((index * 37) % 190), 'NULL'];
  const source = [tenant, 'dbo.Permits', parcel.id, guid(`${tenant} database`), 'LandUse'];
  const workflow = [guid('workflow'), guid(`${tenant} ${daysAgo}`), model, 'Example Models'];
  const processedAt = `${time.slice(0, 10)} ${time.slice(11, 23)}0000`;
  return [guid(`call ${index}`), ...source, ...workflow, processedAt, ...outcome].join();
}

export async function addEnrichments(ledger: string, inputsFolder: string): Promise<void> {
  const all = [...calls()];
  const table = join(inputsFolder, 'enrichment-lineage.csv');
  writeFileSync(table, `${[HEADER.join(), ...all.map(toLine)].join('\r\n')}\r\n`);

  // Only the text of the parcel that the example follows is enclosed; the other rows stay claimed.
  const texts = join(inputsFolder, 'enrichment-texts');
  mkdirSync(texts, { recursive: true });
  for (const call of all.filter(({ parcel }) => parcel.id === FEATURED_PARCEL)) {
    const { input, output } = textsOf(call);
    writeFileSync(join(texts, `${FEATURED_PARCEL}-input.txt`), input);
    writeFileSync(join(texts, `${FEATURED_PARCEL}-${call.model}-output.txt`), output);
  }
  await importFile(ledger, 'enrichments', table, { texts, origin: "The county's permit system (fictional)" });
}
