export { contentAddress } from './address.js';
export { fileAddress } from './file-address.js';
export {
  float,
  manifestDigest,
  manifestDigestOf,
  payloadAddress,
  payloadAddressOf,
  payloadBytes,
  payloadBytesOf,
  type JsonValue,
} from './python-json.js';
export { sqlFingerprint } from './sql.js';
export { IDENTITY_MAPPING, defaultMappingVersion, lineageToken } from './token.js';
export { isDevTransform, transformId, transformIdFromPackage, type TransformParts } from './transform-id.js';
