import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findSecret } from '../../../core/author/manifests/secrets.js';
import { parsePythonJson } from '../../../core/format/hashing/python-json.js';
import { BILLING, OUTPUT, hex, pipeline, wrapped } from './support.js';

const find = (value) => findSecret(parsePythonJson(JSON.stringify(value)));

// Every value here is made up.
describe('what seems to be a secret', () => {
  it.each([
    ...[
      'password',
      'DB_PASSWORD',
      'dbPassword',
      'PGPASSWORD',
      'pwd',
      'client_secret',
      'secret',
      'api-key',
      'APIKey',
      'x-api-key',
    ].map((key) => [{ [key]: 'fish' }, key]),
    ...['token', 'access_token', 'githubToken', 'aws_secret_access_key', 'private_key', 'Authorization'].map((key) => [
      { [key]: 'fish' },
      key,
    ]),
    [{ password: 1234 }, 'password'],
    [{ key: 'hunter2abc' }, 'key'],
    [{ stripe_key: 'a8Fk29dLq0Zx' }, 'stripe_key'],
    [{ api_key: hex('') }, 'api_key'],
    [{ a: [{ dsn: 'postgres://app:fish@db.example/zoning' }] }, 'a[0].dsn'],
    [{ url: 'redis://:fi/sh@cache.example' }, 'url'],
    [{ url: 'https://files.example/a?x=1&access_token=fish' }, 'url'],
    [{ url: 'https://files.example/a?X-Amz-Signature=0123456789abcdef' }, 'url'],
    [{ connection: 'Server=db;User Id=app;Password=fish;' }, 'connection'],
    [{ config: '{"password": "fish"}' }, 'config'],
    [{ command: 'load --password fish' }, 'command'],
    [{ args: ['--user', 'app', '--api-key', 'fish'] }, 'args[3]'],
    [{ env: [{ name: 'DB_PASSWORD', value: 'fish' }] }, 'env[0].value'],
    [{ secrets: { warehouse: 'fish' } }, 'secrets.warehouse'],
    [{ note: `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----` }, 'note'],
    [{ note: `AKIA${'X'.repeat(16)}` }, 'note'],
    [{ inputs: { 'mysql://app:fish@db.example/t': 'v1' } }, 'inputs.(a key)'],
  ])('finds %j', (value, path) => expect(find(value)).toBe(path));

  it.each([
    BILLING,
    wrapped(),
    {
      primary_key: 'id',
      partition_key: 'dt20260601',
      sortKey: 'a1b2c3d4',
      idempotency_key: 'f47ac10b-58cc',
      key: 'parcel_id',
    },
    {
      bucket: 'b',
      key: 'exports/2026/20260601T0900Z/zones.csv',
      key_columns: ['a'],
      cache_key: hex(''),
      keyspace: 'x',
    },
    { tokens_used: 1200, max_tokens: 5, tokenizer: 'bpe', token_count: 3, next_page_token: 'a8Fk29dLq0Zx' },
    { token: `lin:${hex('')}`, lineage_token: `lin:${hex('')}`, tokens: [`lin:${hex('')}`] },
    { password: '', api_key: '${API_KEY}', secret: '***', token: null, use_password: true, pass: 2 },
    { secret_name: 'prod/db', password_file: 'pw.txt', credentials: { user: 'app', secret_ref: 'db' }, auth: 'iam' },
    { a: 'postgres://app@db.example:5432/z', b: 'abfss://box@account.example/x', c: 'https://host.example:8080/@me' },
    {
      url: 'postgres://app:${PW}@db.example/z',
      sql: 'select * from a join b on a.token = b.token',
      author: 'x',
      secretary: 'y',
    },
    { tags: [{ key: 'env2026', value: 'prod' }], transform: 'zoning_extract@2.4.1/rezoning-pdf', passenger: 'z' },
  ])('lets %j through', (value) => expect(find(value)).toBeUndefined());

  it('gets through a long value', () => {
    expect(
      find({ a: 'a='.repeat(1e5), b: `${'://a:'.repeat(1e4)} @`, [`${'aB'.repeat(1e4)}`]: '-'.repeat(1e5) }),
    ).toBeUndefined();
  });
});

describe('an import with a secret', () => {
  const event = { eventTime: '2026-07-01T00:00:00Z', run: { runId: 'r' }, job: { name: 'j' } };
  it.each([
    [
      'manifests',
      [BILLING, wrapped({ stages: 'unreadable', parameters: { db_password: 'hunter2' } })],
      'parameters.db_password',
    ],
    ['manifests', { manifest: '{"pass\\u0077ord": "hunter2"}' }, 'password'],
    [
      'openlineage',
      { ...event, inputs: [{ namespace: 'postgres://app:hunter2@db.example', name: 't' }] },
      'inputs[0].namespace',
    ],
  ])('stores nothing, and names the key but not the value (%#)', async (kind, documents, key) => {
    const { ledger, add } = pipeline();
    const error = await add(documents, {}, kind).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'secret', message: expect.stringContaining(`"${key}"`) });
    expect(error.message).not.toContain('hunter2');
    expect(existsSync(ledger)).toBe(false);
  });

  it('refuses an origin with credentials', async () => {
    const { ws, ledger, add } = pipeline();
    const options = { source: ws.write('out', OUTPUT), origin: 'https://app:hunter2@files.example/' };
    await expect(add(wrapped(), options)).rejects.toMatchObject({ code: 'secret' });
    expect(existsSync(ledger)).toBe(false);
  });
});
