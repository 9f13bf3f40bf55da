import { z } from 'zod';
import { COLOURINGS } from '../../../core/audit/portable/map-colourings.js';
import { nothing, position } from '../fields.js';

export const mapsRequests = {
  'maps.record': z.strictObject({ index: position, zoom: z.int().min(-4).max(4) }),
  'maps.districts': z.strictObject({ version: z.string() }),
  'maps.layers': nothing,
  'maps.outlines': z.strictObject({ layer: position }),
  'maps.classes': z.strictObject({ layer: position, by: z.enum(COLOURINGS) }),
  'maps.parcel': z.strictObject({ layer: position, shape: position }),
};
