// The auditor's own root certificates: one PEM file in the profile, which `--roots` reads too.
import { X509Certificate } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolders, moveFile } from '../../../core/platform/file-system.js';
import { readRoots, type Roots } from '../../../core/verifier/outside/pki/roots.js';

export class RootStore {
  readonly file: string;

  constructor(userData: string) {
    this.file = join(userData, 'roots.pem');
  }

  roots(): Roots | undefined {
    return existsSync(this.file) ? readRoots(this.file) : undefined;
  }

  certificates(): X509Certificate[] {
    return (this.roots() ?? []).map((der) => new X509Certificate(der));
  }

  add(files: readonly string[]): void {
    this.write([...this.certificates(), ...readRoots(files).map((der) => new X509Certificate(der))]);
  }

  remove(fingerprint: string): void {
    this.write(this.certificates().filter(({ fingerprint256 }) => fingerprint256 !== fingerprint));
  }

  private write(certificates: readonly X509Certificate[]): void {
    if (certificates.length === 0) return rmSync(this.file, { force: true });
    makeFolders(dirname(this.file));
    const partial = `${this.file}.partial`;
    writeFileSync(partial, [...new Set(certificates.map(String))].join(''), { flush: true });
    moveFile(partial, this.file);
  }
}
