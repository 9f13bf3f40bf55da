import { describe, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { mappingLineSubject } from '../../../core/verifier/portable/conclusions.js';
import { labelOf } from '../../../core/verifier/review/subjects.js';
import { addEnrichments } from '../../../resources/example/enrichments.js';
import { addProvenance } from '../../../resources/example/provenance.js';
import { sealed } from '../../support/evidence.js';
import { HEADER, row } from '../../support/provenance.js';
import { examined, stampTable } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();

describe('the subject of a conclusion', () => {
  it('is named as its reader would know it, never by its position in the log', async () => {
    const ledger = ws.path('ledger');
    await stampTable(ws, 'ledger', 'parcels.csv', 'parcel_id,raw_value\n007,Commercial\n,Commercial\n,Commercial\n');
    await addProvenance(ledger, ws.folder);
    await addEnrichments(ledger, ws.folder);
    await importFile(
      ledger,
      'row-provenance',
      ws.write('late.csv', `${HEADER}\n${row('', 'x', '1', { count: '' })}\n`),
    );
    await importFile(ledger, 'manifests', ws.write('broken.json', '{}'));
    const { examination } = await examined((await sealed(ws, ledger)).bundle);

    const labels = [];
    for (const { result } of examination.results)
      result.forEachItem((seq) => labels.push(labelOf(examination, { type: 'entry', seq })));
    expect(labels.filter((label) => /^entry |undefined/.test(label))).toEqual([]);
    expect(labels).toEqual(
      expect.arrayContaining([
        '007',
        'line 3 of parcels.csv',
        'line 4 of parcels.csv',
        'line 2 of late.csv',
        expect.stringMatching(/ of broken\.json$/),
        expect.stringMatching(/^output row \w+ of run \S/),
        expect.stringMatching(/^run \S/),
        expect.stringMatching(/ of \S+ by \S+, .*UTC$/),
      ]),
    );
  });
});

it("tells a line of a chain's second table from the same line of its first", async () => {
  const thenMappings = [ws.write('uses.csv', 'raw,target\nTR,Homes\nSR,Homes\nC-2,Shops\n')];
  await stampTable(ws, 'chained', 'roll.csv', 'parcel_id,raw_value\nA,Commercial\n', { thenMappings });
  const { examination } = await examined((await sealed(ws, ws.path('chained'))).bundle);
  const [{ version }] = examination.records.mappings();
  expect([1, 2].map((table) => labelOf(examination, mappingLineSubject(version, 4, table)))).toEqual([
    'line 4 of taxonomy.csv, which maps "Commercial" to "C-2"',
    'line 4 of uses.csv, which maps "C-2" to "Shops"',
  ]);
});
