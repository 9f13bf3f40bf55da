import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { openExtraction } from '../../core/author/extract/extraction.js';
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

  const detailOf = (id) => withExamination(example.bundle, ({ records }) => records.detail(records.find(id)[0]));

  it('takes 048-217-009 from SR to TR by a sentence on page 1', async () => {
    const detail = await detailOf('048-217-009');
    expect(detail.status).toBe('verified');
    expect(detail.history).toMatchObject([
      { target_value: 'SR', current: false },
      { target_value: 'TR', source_says: 'Transitional-Res', place: { unit: 'page', number: 1, confirmed: true } },
    ]);
    expect(detail.history[1].citation.quote).toMatch(/048-217-009, 010.*hereby rezoned.*PASSED AND ADOPTED/);
  });

  it('leaves the parcel of which a portion is rezoned to a reviewer', async () => {
    const { status, history } = await detailOf('048-219-003');
    expect([status, history[1].citation.facts]).toEqual(['needs-review', { doubt: 'partial' }]);
  });

  it('does not support the previous zone, although the same sentence names it', async () => {
    const ordinance = await openExtraction(join(example.inputs, 'rezoning-ordinance-june-2026.pdf'));
    expect(ordinance.check('048-217-009', 'Suburban Ranch')).toMatchObject({ status: 'failed', match: 'differs' });
  });

  it('refuses a folder that is in use', async () => {
    await expect(buildExample(ws.folder)).rejects.toMatchObject({ code: 'target-exists' });
  });
});
