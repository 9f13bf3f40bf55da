export { readSigner, writeKeyFiles } from './key-files.js';
export { generateKey, loadSigner, type Signer, type SignerOptions } from './keys.js';
export { allowedSignersLine, parseTrustList, readTrustList, type TrustList } from './trust-list.js';
