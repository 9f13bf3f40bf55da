import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../support/workspace.js';

const { json, sql, tokens } = JSON.parse(readFileSync(new URL('../../fixtures/hashes.json', import.meta.url), 'utf8'));

describe('tieout hash', () => {
  const ws = workspace();

  it.each([
    ['address', 'abc', tokens[1].source_address],
    ['payload', Buffer.from(`\ufeff${json[5].text}`, 'utf16le'), json[5].payload_address],
    ['manifest', `\ufeff${json[5].text}`, json[5].manifest_digest],
    ['sql', sql[5].text, sql[5].fingerprint],
  ])('prints only the hash of a file: %s', (form, content, expected) => {
    expect(ws.tieout('hash', form, ws.write(form, content))).toMatchObject({ status: 0, stdout: `${expected}\n` });
  });

  it('prints a token', () => {
    const { source_address, transform_id, mapping_version, token } = tokens[1];
    expect(ws.tieout('hash', 'token', source_address, transform_id, mapping_version).stdout).toBe(`${token}\n`);
  });

  it('names the file and the place of a fault', () => {
    ws.write('bad.json', '{\n"a": }');
    const stderr = expect.stringContaining('bad.json, line 2, column 6');
    expect(ws.tieout('hash', 'payload', 'bad.json')).toMatchObject({ status: 2, stdout: '', stderr });
  });
});
