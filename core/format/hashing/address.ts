import { hash } from 'node:crypto';

const ADDRESS = /^sha256:[0-9a-f]{64}$/;

export function sha256Hex(data: Uint8Array | string): string {
  return hash('sha256', data, 'hex');
}

/** `sha256:` and the hex SHA-256 of the raw bytes. */
export function contentAddress(bytes: Uint8Array): string {
  return `sha256:${sha256Hex(bytes)}`;
}

export function isContentAddress(text: string): boolean {
  return ADDRESS.test(text);
}

export function addressHex(address: string): string {
  return address.slice('sha256:'.length);
}

/** Where a blob lies under a ledger or a bundle's data folder, with forward slashes. */
export function blobPath(address: string): string {
  const hex = addressHex(address);
  return `blobs/${hex.slice(0, 2)}/${hex}`;
}
