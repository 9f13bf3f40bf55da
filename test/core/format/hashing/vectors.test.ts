import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as hashing from '../../../../core/index.js';
import { workspace } from '../../../support/workspace.js';

const vectors = JSON.parse(readFileSync(new URL('../../../fixtures/hashes.json', import.meta.url), 'utf8'));
const { float, payloadBytes, payloadBytesOf, transformId, transformIdFromPackage } = hashing;

describe('the values that CPython made', () => {
  it.each(vectors.json)('JSON $text', ({ text, canonical, payload_address, manifest_digest }) => {
    expect(payloadBytes(text).toString()).toBe(canonical);
    expect(hashing.payloadAddress(text)).toBe(payload_address);
    expect(hashing.manifestDigest(text)).toBe(manifest_digest);
  });

  it.each(vectors.sql)('SQL %#', ({ text, fingerprint }) => expect(hashing.sqlFingerprint(text)).toBe(fingerprint));

  it.each(vectors.tokens)('token $token', ({ source_address, transform_id, mapping_version, token }) => {
    expect(hashing.lineageToken(source_address, transform_id, mapping_version)).toBe(token);
  });
});

describe('JavaScript values', () => {
  it('gives the hashes of the same values in Python', () => {
    const floats = { acres: float(1), far: 0.00001, big: 1e16, edge: float(1e15), z: float(-0), i: -0, t: 2.5 };
    expect(hashing.payloadAddressOf({ ...floats, e: float(100), absent: undefined })).toBe(
      vectors.json[2].payload_address,
    );
    const large = { id: 12345678901234567890n, f: 0.1, g: Number.MIN_VALUE, h: Number.MAX_VALUE };
    expect(hashing.manifestDigestOf(large)).toBe(vectors.json[3].manifest_digest);
    expect(payloadBytesOf(JSON.parse(vectors.json[4].text)).toString()).toBe(vectors.json[4].canonical);
  });

  const cycle = [];
  cycle.push(cycle);
  it.each([
    [{ at: new Date(0) }, /type Date/],
    [[undefined], /type undefined/],
    [new Set(), /type Set/],
    [new Map([[1, 2]]), /not text/],
    [cycle, /cycle/],
    ['\ud800', /surrogate/],
  ])('refuses what has no one JSON form (%#)', (value, message) => {
    expect(() => payloadBytesOf(value)).toThrow(message);
  });
});

describe('JSON text', () => {
  it.each([
    ['{"a": 1,\r\n "b": tru}', 'line 2, column 7'],
    ['[1,\n2', 'line 2, column 2'],
    ['{} {}', 'line 1, column 4'],
    ['["a\\x"]', 'line 1, column 4'],
    ['['.repeat(100_000), 'line 1, column 1001'],
    ['1'.repeat(4301), 'line 1, column 1'],
  ])('names the place of a fault (%#)', (text, place) => {
    expect(() => payloadBytes(text)).toThrow(expect.objectContaining({ code: 'json-syntax', place }));
  });
});

describe('transform ids', () => {
  it('never leaves the version out', () => {
    expect(transformId({ package: 'zoning', version: '2.4.1', step: 'pdf' })).toBe('zoning@2.4.1/pdf');
    expect(transformId({ package: 'zoning', version: ' ', step: 'pdf' })).toBe('zoning@0.0.0-dev/pdf');
    expect(() => transformId({ package: 'zoning', step: '' })).toThrow(/step is empty/);
    expect(['a@0.0.0-dev/s', 'a@10.0.0-dev/s', 'a@1/s'].map(hashing.isDevTransform)).toEqual([true, false, false]);
  });

  it('reads a package.json', () => {
    const ws = workspace();
    const file = ws.write('package.json', '\ufeff{"name": "@pima/zoning", "version": "2.4.1"}');
    expect(transformIdFromPackage(file, 'pdf')).toBe('@pima/zoning@2.4.1/pdf');
    expect(transformIdFromPackage(ws.folder, 'pdf')).toBe('@pima/zoning@2.4.1/pdf');
    expect(transformIdFromPackage(ws.write('b.json', '{"name": "z"}'), 'pdf')).toBe('z@0.0.0-dev/pdf');
    expect(() => transformIdFromPackage(ws.write('c.json', '{}'), 'pdf')).toThrow(/has no name/);
    expect(() => transformIdFromPackage(ws.path('absent'), 'pdf')).toThrow(/no such file/);
  });
});
