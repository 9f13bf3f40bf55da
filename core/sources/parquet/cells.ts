// Parquet's values as text. hyparquet's own conversions round decimals and times, so it is asked for stored values only.
import { isUtf8 } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { binaryCell } from '../table/binary-cell.js';
import { plainDecimal, plainNumber } from '../table/plain-number.js';

export type Stored = number | bigint | boolean | Uint8Array;
type Spell = (value: Stored) => string;

const NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n } as const;
const SECOND = 1_000_000_000n;
const DAY = 86_400n * SECOND;
const JULIAN_1970 = 2_440_588n;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

function integer(value: Stored): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value);
  if (value.length > 64) throw new Error('a decimal is too long');
  return BigInt.asIntN(8 * value.length, BigInt(`0x0${asBuffer(value).toString('hex')}`));
}

/** As in 2026-06-03T14:30:00.25, with every digit that was stored. */
function moment(nanos: bigint): string {
  const fraction = ((nanos % SECOND) + SECOND) % SECOND;
  const whole = new Date(Number((nanos - fraction) / 1_000_000n)).toISOString().slice(0, -5);
  return whole + plainDecimal(`${fraction}e-9`)!.slice(1);
}

/** The fewest digits that name this 32-bit number. */
function single(value: number): string {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return plainNumber(Number(value.toPrecision(digits)));
}

export function spellerOf({ type, converted_type: old = 'UTF8', logical_type: logical, scale }: SchemaElement): Spell {
  const kind = logical?.type ?? old.replace(/_(MILLIS|MICROS)$/, '');
  const unit = NANOS[logical && 'unit' in logical ? logical.unit : old.endsWith('MICROS') ? 'MICROS' : 'MILLIS'];
  if (kind === 'DECIMAL') {
    const places = logical?.type === 'DECIMAL' ? logical.scale : (scale ?? 0);
    return (value) => plainDecimal(`${integer(value)}e${-places}`) ?? '';
  }
  if (kind === 'DATE') return (value) => moment(integer(value) * DAY).slice(0, -9);
  if (kind === 'TIME') return (value) => moment(integer(value) * unit).slice(11);
  if (kind === 'TIMESTAMP') {
    const zone = logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC ? '' : 'Z';
    return (value) => moment(integer(value) * unit) + zone;
  }
  if (type === 'INT96') {
    return (value) => moment(((integer(value) >> 64n) - JULIAN_1970) * DAY + BigInt.asUintN(64, integer(value)));
  }
  if (kind === 'UUID')
    return (value) => binaryCell(value as Uint8Array).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  if (kind === 'FLOAT16') return (value) => plainNumber(parseFloat16(value as Uint8Array)!);
  if (logical?.type === 'INTEGER' ? !logical.isSigned : old.startsWith('UINT')) {
    return (value) => String(BigInt.asUintN(type === 'INT64' ? 64 : 32, integer(value)));
  }
  if (type === 'FLOAT') return (value) => single(value as number);
  if (type === 'DOUBLE') return (value) => plainNumber(value as number);
  return (value) => {
    if (!(value instanceof Uint8Array)) return String(value);
    return isUtf8(value) && !value.includes(0) ? asBuffer(value).toString() : binaryCell(value);
  };
}
