export { disclosureOf, type Disclosure } from './disclosure.js';
export { writeProof, type ProofOptions, type WrittenProof } from './write-proof.js';
