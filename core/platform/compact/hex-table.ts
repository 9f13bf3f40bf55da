import { StringTable } from './string-table.js';

const MD5 = /^[0-9a-f]{32}$/;
const GUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
/** The first character of a stored text says how it is spelt. */
const FORM = { md5: 'm', guid: 'g', other: 'o' } as const;
const scratch = Buffer.alloc(17);

function pack(text: string): string {
  const form = MD5.test(text) ? FORM.md5 : GUID.test(text) ? FORM.guid : FORM.other;
  if (form === FORM.other) return form + text;
  scratch[0] = form.charCodeAt(0);
  scratch.write(form === FORM.guid ? text.replaceAll('-', '') : text, 1, 'hex');
  return scratch.toString('latin1');
}

function unpack(packed: string): string {
  if (packed[0] === FORM.other) return packed.slice(1);
  const hex = Buffer.from(packed, 'latin1').toString('hex', 1);
  return packed[0] === FORM.md5 ? hex : hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** A StringTable for ids that are mostly lower-case MD5s or GUIDs, which it keeps in half the bytes. */
export class HexTable {
  private readonly packed = new StringTable();

  get size(): number {
    return this.packed.size;
  }

  intern(text: string, scope = 0): number {
    return this.packed.intern(pack(text), scope);
  }

  addNew(text: string, scope = 0): boolean {
    return this.packed.addNew(pack(text), scope);
  }

  find(text: string, scope = 0): number {
    return this.packed.find(pack(text), scope);
  }

  equals(item: number, text: string): boolean {
    return this.packed.equals(item, pack(text));
  }

  text(item: number): string {
    return unpack(this.packed.text(item));
  }
}
