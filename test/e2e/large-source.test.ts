import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { goToEvidence, showRecord } from './support/auditor.js';

describe.skipIf(!process.env.TIEOUT_LONG || lacksWindow())('a source too large for the window to hold', () => {
  it('is hashed in pieces when its token is recomputed', async () => {
    const ws = workspace();
    const bytes = Buffer.alloc((256 << 20) + 12_345, Buffer.of(0, 1, 2, 3, 4, 5, 6));
    const options = { transform: TRANSFORM, identityMapping: true, source: { name: 'survey.bin', bytes } };
    await stampRows(ws.path('ledger'), [{ id: 'surveyed', raw: 'TR' }], options);
    const { page } = await launchApp({ args: [(await sealed(ws, ws.path('ledger'))).bundle] });
    await goToEvidence(page);
    await showRecord(page, 'surveyed');
    await page.getByRole('button', { name: 'Recompute' }).click();
    await page.getByText('The token matches').waitFor({ timeout: 300_000 });
    expect(await page.getByRole('dialog').innerText()).toContain(createHash('sha256').update(bytes).digest('hex'));
  }, 600_000);
});
