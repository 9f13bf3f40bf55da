// The outlines of GeoJSON and Esri features.
import { JsonCursor } from '../../platform/json-cursor.js';
import type { TextFile } from '../encoding.js';
import { crsOfJson, shapeOfJson } from '../geometry/json-shape.js';
import type { TableGeometry } from '../geometry/shape.js';
import type { Table } from '../table/table.js';
import { GEOMETRY } from './json-rows.js';
import { nodeAt, type JsonNode } from './outline.js';

function firstGeometry(table: Table): string {
  for (const { cells } of table.rows([GEOMETRY])) {
    const found = cells[0].find(Boolean);
    if (found) return found;
  }
  return '';
}

/** `path` leads to the features. */
export function geometryOf(file: TextFile, root: JsonNode, path: readonly string[], table: Table): TableGeometry {
  let crs: string | null | undefined;
  return {
    get crs() {
      if (crs !== undefined) return crs;
      const beside = ['crs', 'spatialReference'].map((key) => nodeAt(root, [...path.slice(0, -1), key]));
      const stated = beside.find((node) => node?.kind === 'object');
      return (crs = crsOfJson(stated ? new JsonCursor(file, stated.place).cell() : null, firstGeometry(table)));
    },
    *features(columns) {
      for (const chunk of table.rows([...columns, GEOMETRY])) {
        yield { ...chunk, cells: chunk.cells.slice(0, -1), shapes: chunk.cells.at(-1)!.map(shapeOfJson) };
      }
    },
  };
}
