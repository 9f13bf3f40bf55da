import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkConsistency, checkInclusion } from '../../core/format/hashing/merkle-proofs.js';
import { lacksShared, shared } from '../support/workspace.js';

const digest = (base64) => Buffer.from(base64 ?? '', 'base64').toString('latin1');

/** The names of the cases in which `check` disagrees with the vector. */
function disagreements(folder, check) {
  const names = readdirSync(shared('vectors/merkle', folder), { recursive: true }).filter((name) =>
    /\.json$/.test(name),
  );
  expect(names).toHaveLength(98);
  return names.filter((name) => {
    const vector = JSON.parse(readFileSync(shared('vectors/merkle', folder, name), 'utf8'));
    return check(vector, (vector.proof ?? []).map(digest)) === vector.wantErr;
  });
}

describe.skipIf(lacksShared())('the RFC 6962 cases of transparency-dev/merkle', () => {
  it('agree on inclusion', () => {
    const check = ({ leafHash, leafIdx, treeSize, root }, path) =>
      checkInclusion(digest(leafHash), leafIdx, path, { size: treeSize, root: digest(root) });
    expect(disagreements('inclusion', check)).toEqual([]);
  });

  it('agree on consistency', () => {
    const check = ({ size1, size2, root1, root2 }, path) =>
      checkConsistency({ size: size1, root: digest(root1) }, { size: size2, root: digest(root2) }, path);
    expect(disagreements('consistency', check)).toEqual([]);
  });
});
