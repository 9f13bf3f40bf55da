// Everything that exists only for Node 20. Delete this file when Node 22 is the floor.
import { createRequire } from 'node:module';
import type Database from 'better-sqlite3';

const require = createRequire(import.meta.url);

/** better-sqlite3 13 needs N-API 10 and crashes Node 20, which gets version 12 under another name. */
export function loadSqlite(): typeof Database {
  return require(Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20') as typeof Database;
}

/** Adds the two built-ins that pdf.js calls and Node 20 lacks. */
export function preparePdfRuntime(): void {
  Promise.withResolvers ??= <T>(): PromiseWithResolvers<T> => {
    const parts = {} as PromiseWithResolvers<T>;
    parts.promise = new Promise<T>((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  };
  if (!ArrayBuffer.prototype.transferToFixedLength) {
    Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
      configurable: true,
      writable: true,
      value(this: ArrayBuffer, length: number = this.byteLength): ArrayBuffer {
        const copy = new Uint8Array(length);
        copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
        return copy.buffer;
      },
    });
  }
}
