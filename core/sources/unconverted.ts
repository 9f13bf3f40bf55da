// Formats that counties publish and Tieout does not read. They are recognised only to say how to convert them.
import { TieoutError } from '../platform/errors.js';
import type { RegisteredFormat } from './table/table-reader.js';

const GEODATABASE = /\.gdb[/\\]?$|\.gdbtablx?e?$/i;
const ACCESS = /^Standard (Jet|ACE) DB/;

export function unconvertedFormat(file: string): TieoutError {
  const [problem, remedy] = GEODATABASE.test(file)
    ? [
        'This is an Esri file geodatabase.',
        'Save its layer as a GeoPackage: in QGIS or ArcGIS Pro, or with ogr2ogr -f GPKG parcels.gpkg parcels.gdb.',
      ]
    : [
        'This is an Access database.',
        'Export its table as CSV or .xlsx from Access, or with mdb-export; save a layer of shapes as a GeoPackage in QGIS.',
      ];
  return new TieoutError('not-a-table', problem, { file, remedy });
}

function refuse({ name }: { readonly name: string }): never {
  throw unconvertedFormat(name);
}

/** No recipe can name version 0. */
export const unconverted: RegisteredFormat = {
  version: 0,
  extensions: /\ba00000001\.gdbtable$|\.(mdb|accdb)$/i,
  recognises: (name, head) => GEODATABASE.test(name) || ACCESS.test(head.toString('latin1', 4, 24)),
  load: async () => ({ guess: refuse, open: refuse }),
};
