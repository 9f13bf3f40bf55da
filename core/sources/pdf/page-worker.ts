// A reading thread. It keeps one document open, and answers each request with a stream of replies.
import { parentPort } from 'node:worker_threads';
import type { PageContent, Purpose } from './content.js';
import { OpenPdf } from './page/document.js';
import { GlyphReader } from './page/glyphs.js';
import { readPage } from './page/read-page.js';

export type PageRequest =
  | { readonly type: 'open'; readonly bytes: Uint8Array; readonly purpose: Purpose }
  /** `next` is shared: each thread takes from it the number of the next page that no thread has begun. */
  | { readonly type: 'read'; readonly next: Int32Array; readonly last: number }
  | { readonly type: 'close' };

export type PageReply =
  | { readonly type: 'page'; readonly content: PageContent }
  | { readonly type: 'done'; readonly pageCount: number }
  | { readonly type: 'refused'; readonly isEncrypted: boolean };

let pdf: OpenPdf | undefined;
let glyphs: GlyphReader | undefined;
const reply = (message: PageReply): void => parentPort!.postMessage(message);

async function answer(request: PageRequest): Promise<void> {
  if (request.type === 'read') {
    for (let page; (page = Atomics.add(request.next, 0, 1)) <= request.last;) {
      const unread: PageContent = { page, sheets: [], strays: [], damaged: true };
      reply({ type: 'page', content: await readPage(pdf!, glyphs!, page).catch(() => unread) });
    }
    return reply({ type: 'done', pageCount: pdf!.pageCount });
  }
  pdf?.close();
  pdf = glyphs = undefined;
  if (request.type === 'close') return;
  glyphs = new GlyphReader(request.purpose);
  try {
    pdf = await OpenPdf.open(request.bytes);
    reply({ type: 'done', pageCount: pdf.pageCount });
  } catch (error) {
    reply({ type: 'refused', isEncrypted: (error as Error).name === 'PasswordException' });
  }
}

// pdf.js abandons promises when a document is broken. The failure that matters reaches the page that is being read.
process.on('unhandledRejection', () => {});
parentPort!.on('message', (request: PageRequest) => void answer(request));
