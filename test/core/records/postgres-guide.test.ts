import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { TAXONOMY } from '../../support/evidence.js';
import { manualSection } from '../../support/manual.js';
import { lacksPostgres, startPostgres } from '../../support/postgres.js';
import { cliPath, workspace } from '../../support/workspace.js';

const guide = manualSection('pipelines.md', 'Records from Postgres');
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]).join('');

const SOURCE = 'parcel_id,zone\n001,Commercial\n002,Suburban Ranch\n003,Transitional-Res\n';

/** A fictional pipeline. PostgreSQL computes the hashes itself; parcel 003's audit row was lost in a crash. */
const PIPELINE = `
  SET timezone = 'America/Phoenix';
  CREATE TEMP TABLE run AS
    SELECT address, 'lin:' || encode(sha256('lineage-v1\\000'::bytea || address::bytea || '\\000zoning@2.4.1/csv\\000taxonomy@2026-06-01'::bytea), 'hex') AS token
    FROM (SELECT 'sha256:' || encode(sha256(convert_to($$${SOURCE}$$, 'UTF8')), 'hex') AS address) AS source;
  INSERT INTO parcels SELECT id, code, token, now() FROM run, (VALUES ('001', 'C-2'), ('002', 'SR'), ('003', 'TR')) AS v(id, code);
  INSERT INTO parcels VALUES ('900', 'SR', NULL, '2019-05-01');
  INSERT INTO zoning_audit SELECT token, parcel_id, zoning_code, address, 'zoning@2.4.1/csv', 'taxonomy@2026-06-01', clock_timestamp()
    FROM run, parcels WHERE parcel_id < '003';`;

describe.skipIf(lacksPostgres())('the Postgres guide', () => {
  let postgres;
  beforeAll(() => {
    postgres = startPostgres();
    postgres.psql(blocks('sql') + PIPELINE);
  });
  afterAll(() => postgres?.stop());

  function follow() {
    const ws = workspace();
    ws.write('archive/2026/download', SOURCE);
    ws.write('taxonomy.csv', TAXONOMY);
    const script = `set -e\ntieout() { "${process.execPath}" "${cliPath}" "$@"; }\n${blocks('sh')}`;
    const { status, stderr } = spawnSync('bash', ['-c', script], {
      cwd: ws.folder,
      env: { ...postgres.env, PGTZ: 'Asia/Kolkata' },
      encoding: 'utf8',
    });
    return { status, stderr, report: () => ws.tieout('verify', 'june.zip', '--json').json() };
  }

  it('goes from \\copy to a sealed bundle', () => {
    const { status, stderr, report } = follow();
    expect({ status, stderr }).toEqual({ status: 3, stderr: '' });
    expect(report()).toMatchObject({ records: { total: 4, verified: 3, irrecoverable: 1 }, omitted: 0, errors: 0 });
  });

  it('catches a value that was edited in the database', () => {
    postgres.psql("UPDATE parcels SET zoning_code = 'C-2' WHERE parcel_id = '002'");
    const { status, report } = follow();
    expect(status).toBe(1);
    expect(report().findings[0]).toMatchObject({ code: 'live-value-differs', id: '002' });
  });
});
