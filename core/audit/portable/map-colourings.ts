// The classes into which the map of all parcels sorts them. Later ones are drawn over earlier ones.
import { STATUS_LABELS } from '../../format/portable/status.js';
import { REVIEW_STATE_LABELS } from '../../verifier/portable/conclusions.js';

export const COLOURINGS = ['status', 'conclusion', 'change'] as const;
export type Colouring = (typeof COLOURINGS)[number];

/** `none` is a parcel of the layer that has no current record. */
export const CLASSES = {
  status: ['verified', 'none', 'unstamped', 'irrecoverable', 'quarantined', 'needs-review', 'failed'],
  conclusion: ['unreviewed', 'none', 'signed-off', 'accepted', 'exception'],
  change: ['unchanged', 'restamped', 'none', 'retired', 'added', 'value_changed'],
} as const;
export type MapClass = (typeof CLASSES)[Colouring][number];

export const CLASS_LABELS: Readonly<Record<MapClass, string>> = {
  ...STATUS_LABELS,
  ...REVIEW_STATE_LABELS,
  none: 'No record',
  unchanged: 'Unchanged',
  restamped: 'Stamped again',
  retired: 'Retired',
  added: 'Added',
  value_changed: 'Value changed',
};
