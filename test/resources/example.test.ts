import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { bytesSource } from '../../core/platform/byte-source.js';
import { parsePdf } from '../../core/sources/pdf/parse.js';
import { withExamination } from '../../core/verifier/examination.js';
import { verify } from '../../core/verifier/verify.js';
import { buildExample } from '../../resources/example/build-example.js';
import { workspace } from '../support/workspace.js';

describe('the example', () => {
  const ws = workspace();
  let example;
  beforeAll(async () => void (example = await buildExample(ws.folder)));

  it('has a trusted seal and a few gaps, but no failure and no omission', async () => {
    const report = await verify(example.bundle, { signers: example.signers });
    expect(report).toMatchObject({ verdict: 'incomplete', seal: { status: 'trusted' }, omitted: 0 });
    expect(report.records).toEqual({
      total: 323,
      verified: 318,
      'needs-review': 1,
      failed: 0,
      irrecoverable: 2,
      quarantined: 1,
      unstamped: 1,
    });
    expect([...report.findings].filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('takes 048-217-009 from SR to TR by the exhibit on page 3', async () => {
    const detail = await withExamination(example.bundle, ({ records }) =>
      records.detail(records.find('048-217-009')[0]),
    );
    expect(detail.status).toBe('verified');
    expect(detail.history).toMatchObject([
      { target_value: 'SR', current: false },
      { target_value: 'TR', source_says: 'Transitional-Res', place: { unit: 'page', number: 3, confirmed: true } },
    ]);
  });

  it('does not support the previous zone, although the row and the prose both name it', async () => {
    const bytes = readFileSync(join(example.inputs, 'rezoning-ordinance-june-2026.pdf'));
    const reading = (await parsePdf(bytesSource('ordinance.pdf', bytes))).read({
      idColumns: ['Parcel'],
      rawColumn: 'New zone',
    });
    expect(reading.judge('048-217-009', (raw) => raw === 'SR')).toEqual({
      status: 'failed',
      raw: 'Transitional-Res',
      page: 3,
    });
  });

  it('refuses a folder that is in use', async () => {
    await expect(buildExample(ws.folder)).rejects.toMatchObject({ code: 'target-exists' });
  });
});
