// A format of several files, outside a zip: the reader names by its address each file that it asked for.
import { createHash } from 'node:crypto';
import type { ByteSource } from '../../platform/byte-source.js';
import type { Siblings } from './table-reader.js';
import type { Table } from './table.js';

const PIECE = 1 << 20;

function addressOf(bytes: ByteSource): string {
  const digest = createHash('sha256');
  for (let at = 0; at < bytes.size; at += PIECE) digest.update(bytes.read(at, PIECE));
  return `sha256:${digest.digest('hex')}`;
}

export async function sealingParts(siblings: Siblings, guess: (siblings: Siblings) => Promise<Table>): Promise<Table> {
  const asked = new Map<string, ByteSource>();
  const table = await guess((extension) => {
    const part = asked.get(extension) ?? siblings(extension);
    if (part) asked.set(extension, part);
    return part;
  });
  if (asked.size === 0) return table;
  const parts = Object.fromEntries([...asked].map(([extension, part]) => [extension, addressOf(part)]));
  return { ...table, reader: { ...table.reader, parts } };
}
