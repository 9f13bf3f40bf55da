import { describe, expect, it } from 'vitest';
import { serveAppFile } from '../../../main/desktop/app-protocol.js';
import { workspace } from '../../support/workspace.js';

describe('the app protocol', () => {
  const ws = workspace();
  ws.write('renderer/pdfjs/pdf.worker.mjs', 'worker');
  ws.write('outside.txt', 'outside');
  const serve = (url) => serveAppFile(ws.path('renderer'), url);

  it('serves a file of the window with its type and the policy', async () => {
    const response = await serve('app://tieout/pdfjs/pdf.worker.mjs');
    expect(await response.text()).toBe('worker');
    expect(response.headers.get('Content-Type')).toMatch(/^text\/javascript/);
    expect(response.headers.get('Content-Security-Policy')).toMatch(/^default-src 'none';/);
  });

  it.each([
    'tieout/../outside.txt',
    'tieout/..%2Foutside.txt',
    'tieout/..\\outside.txt',
    'tieout/pdfjs',
    'other/pdfjs/pdf.worker.mjs',
  ])('serves nothing for app://%s', async (place) => expect((await serve(`app://${place}`)).status).toBe(404));
});
