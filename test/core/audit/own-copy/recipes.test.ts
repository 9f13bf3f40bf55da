// Own copies under recipes. Every table and parcel is fictional.
import { describe, expect, it } from 'vitest';
import { compareOwnCopy, stamp } from '../../../../core/index.js';
import { TRANSFORM, sealed } from '../../../support/evidence.js';
import { examined } from '../../../support/reviewing.js';
import { workspace } from '../../../support/workspace.js';

async function bundleOf(records, options) {
  const ws = workspace();
  const given = options(ws.write);
  await stamp(ws.path('ledger'), ws.write('records.csv', records), {
    transform: TRANSFORM,
    origin: 'Fiction',
    ...given,
  });
  const { examination } = await examined((await sealed(ws, ws.path('ledger'))).bundle);
  return async (name, content, request = { of: 'source' }) => {
    const { differences } = await compareOwnCopy(examination, ws.write(`own/${name}`, content), request);
    return differences.map(({ type, key, sealed: theirs, own, records: touched }) => [type, key, theirs, own, touched]);
  };
}

describe('a source is re-performed', () => {
  it('through its steps, so that only a real change differs', async () => {
    const table = (one, two) => `parcel_id,raw_value\n48-1,${one}\n48-2,${two}\n`;
    const compare = await bundleOf(table('r-1', 'c-2'), () => ({
      identityMapping: true,
      idSteps: ['remove:-', 'pad:4'],
      rawSteps: ['upper'],
    }));
    expect(await compare('records.csv', table('R-1', 'c-3'))).toEqual([['value', '0482', 'c-2', 'c-3', 1]]);
  });

  it('with every one of several values', async () => {
    const table = (second) => `parcel_id,raw_value\nP-1,A\nP-1,${second}\nP-2,B\nP-2,A\n`;
    const compare = await bundleOf(table('B'), () => ({ identityMapping: true, severalValues: true }));
    expect(await compare('records.csv', table('C'))).toEqual([['value', 'P-1', 'A; B', 'A; C', 1]]);
  });

  it('and shows a value that was blanked, but not a doubt that both files share', async () => {
    const table = (value) => `parcel_id,raw_value\nP-1,A\nP-1,B\nP-2,${value}\nP-3,\nP-4,A\n`;
    const compare = await bundleOf(table(''), () => ({ identityMapping: true }));
    expect(await compare('records.csv', table('C'))).toEqual([['value', 'P-2', '(quarantined)', null, 1]]);
  });

  it('as prose, which never agrees unless it verifies', async () => {
    const minutes = (zone, last) =>
      `The council rezoned parcel 048-217-009 from SR to ${zone}.\n\nIt rezoned parcel 048-217-010 from SR to TR.\n\n${last}`;
    const claims = 'parcel_id,raw_value\n048-217-009,TR\n048-217-010,TR\n048-217-011,TR\n';
    const compare = await bundleOf(claims, (write) => ({
      identityMapping: true,
      read: 'passage',
      source: write('minutes.txt', minutes('TR', 'It rezoned parcel 048-217-011 from SR to TR.')),
    }));
    expect((await compare('minutes.txt', minutes('C-2', 'It adjourned.'))).map(([type, id]) => [type, id])).toEqual([
      ['value', '048-217-009'],
      ['not-in-copy', '048-217-011'],
      ['undecided', '048-217-010'],
    ]);
  });

  it('under a layer of districts', async () => {
    const box = (properties, x, width) => ({
      type: 'Feature',
      properties,
      geometry: {
        type: 'Polygon',
        coordinates: [
          [
            [x, 0],
            [x + width, 0],
            [x + width, 1],
            [x, 1],
            [x, 0],
          ].map(([east, north]) => [-71 + east / 1000, 42 + north / 1000]),
        ],
      },
    });
    const layer = (...features) => JSON.stringify({ type: 'FeatureCollection', features });
    const districts = (line) => layer(box({ zone: 'A' }, 0, line), box({ zone: 'B' }, line, 6 - line));
    const compare = await bundleOf('parcel_id,raw_value\nP-1,A\nP-2,A\nP-3,B\n', (write) => ({
      source: write('parcels.geojson', layer(...[1, 2, 3].map((at) => box({ parcel_id: `P-${at}` }, 2 * at - 2, 2)))),
      districts: write('districts.geojson', districts(4)),
      districtColumn: 'zone',
    }));
    expect((await compare('districts.geojson', districts(2))).map(([type, id]) => [type, id])).toEqual([
      ['value', 'P-2'],
    ]);
  });
});

describe('a mapping is compared', () => {
  it('further down a chain', async () => {
    const compare = await bundleOf('parcel_id,raw_value\nP-1,a\nP-2,b\nP-3,c\n', (write) => ({
      mapping: write('first.csv', 'raw,target\na,R\nb,R\nc,C\n'),
      thenMappings: [write('second.csv', 'raw,target\nR,Homes\nC,Shops\n')],
    }));
    const approved = 'raw,target\nR,Farms\n C ,Shops\n';
    expect(await compare('second.csv', approved, { of: 'mapping' })).toEqual([['value', 'R', 'Homes', 'Farms', 2]]);
  });

  it('with its keys', async () => {
    const table = (north, south) => `town,raw,target\nNorth,R,${north}\nSouth,R,${south}\n`;
    const compare = await bundleOf('parcel_id,town,raw_value\nP-1,North,R\nP-2,South,R\nP-3,South,R\n', (write) => ({
      mapping: write('zones.csv', table('Homes', 'Farms')),
      keyColumns: ['town'],
    }));
    expect(await compare('zones.csv', table('Farms', 'Homes'), { of: 'mapping' })).toEqual([
      ['value', 'North | R', 'Homes', 'Farms', 1],
      ['value', 'South | R', 'Farms', 'Homes', 2],
    ]);
  });
});
