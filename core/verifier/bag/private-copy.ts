import { closeSync, openSync, writeFileSync } from 'node:fs';
import { explainError } from '../../platform/errors.js';

/** A new file in a scratch folder, written as a bundle's file is read and hashed. */
export class PrivateCopy {
  private descriptor: number | undefined;

  constructor(readonly path: string) {
    this.descriptor = openSync(path, 'wx', 0o600);
  }

  write(chunk: Buffer): void {
    try {
      writeFileSync(this.descriptor!, chunk);
    } catch (error) {
      throw explainError(error, this.path) ?? error;
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
