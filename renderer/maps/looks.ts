// How each class of parcel is drawn. The map is paper in both themes. No two classes of one colouring differ by colour alone.
import type { MapClass } from '../../core/audit/portable/map-colourings.js';

export interface ParcelStyle {
  readonly fill: string;
  readonly ink: string;
  /** SVG path data in a tile of PATTERN_SIZE. */
  readonly pattern?: string;
  /** Stands on a parcel that is too small to show its pattern. */
  readonly sign?: string;
}

export const PAPER = '#fbfbf8';
export const PATTERN_SIZE = 6;

const RISING = 'M-1 1L1 -1M0 6L6 0M5 7L7 5';
const FALLING = 'M-1 5L1 7M0 0L6 6M5 -1L7 1';
const DOTS = 'M2 3H4';
const ACROSS = 'M0 3.5H6';
const UPRIGHT = 'M3.5 0V6';

const PLAIN: ParcelStyle = { fill: '#e4e8ed', ink: '#4c5766' };
const WARN: ParcelStyle = { fill: '#fbd98a', ink: '#805000', pattern: RISING };
const BAD: ParcelStyle = { fill: '#f7b3ad', ink: '#b1211b', pattern: RISING + FALLING };
const INFO: ParcelStyle = { fill: '#b5e0f0', ink: '#0f607c', pattern: ACROSS };
const GONE: ParcelStyle = { fill: '#c8ced6', ink: '#4c5766', pattern: UPRIGHT };

export const LOOKS: Readonly<Record<MapClass, ParcelStyle>> = {
  none: { fill: '#ffffff', ink: '#4c5766', pattern: DOTS },
  verified: { fill: '#bfe5cc', ink: '#13693a' },
  'needs-review': { ...WARN, sign: '?' },
  failed: { ...BAD, sign: '×' },
  quarantined: { ...INFO, sign: 'Q' },
  irrecoverable: { ...GONE, sign: 'I' },
  unstamped: { ...PLAIN, pattern: FALLING, sign: '–' },
  unreviewed: PLAIN,
  'signed-off': { fill: '#cfc2f5', ink: '#5838b5', pattern: RISING, sign: 'S' },
  accepted: { ...INFO, sign: 'A' },
  exception: { ...BAD, sign: '!' },
  unchanged: PLAIN,
  restamped: { fill: '#d9e6f7', ink: '#7f9cc9', pattern: FALLING },
  retired: { ...GONE, sign: '–' },
  added: { ...INFO, sign: '+' },
  value_changed: { ...WARN, sign: '≠' },
};
