// Turns a target into what a view needs in order to draw it.
import { headText } from '../../core/platform/portable/default-encoding.js';
import type { ProseDocument } from '../../core/sources/passages/portable/document.js';
import type { PdfHighlight } from '../../core/sources/pdf/reading.js';
import { RequestError, call, type CallOptions, type Input, type Output } from '../bridge/call.js';
import { closeDocument, openDocument, type Document } from './open-document.js';
import { isImage } from './pages/image-document.js';
import type { DocumentPage, PagedDocument } from './pages/paged-document.js';
import { canHold, sourceBytes } from './source-bytes.js';
import type { SourceBytes, SourceTarget } from './source-target.js';

const MOST_TEXT = 1 << 19;
const MOST_DOCUMENTS = 3;

interface Intact {
  /** Names one opening of one source. */
  readonly handle: string;
  readonly bytes: SourceBytes;
}

export interface PagesContent extends Intact {
  readonly view: 'pages';
  readonly paged: PagedDocument;
  readonly firstPage: DocumentPage;
  readonly highlights: readonly PdfHighlight[];
}

export interface TableContent extends Intact {
  readonly view: 'table';
  /** Names this table in requests. */
  readonly table: Pick<Input<'viewers.rows'>, 'address' | 'columns' | 'recipe'>;
  readonly heading: Output<'viewers.table'>;
}

export interface ProseContent extends Intact {
  readonly view: 'prose';
  readonly document: ProseDocument;
}

export interface TextContent extends Intact {
  readonly view: 'text';
  readonly text: string;
  readonly isCut: boolean;
  /** Why it is not shown as it was read. */
  readonly problem: string | null;
}

export type NoContent =
  | (Intact & { readonly view: 'none'; readonly state: 'undrawable'; readonly reason: string })
  | {
      readonly view: 'none';
      readonly state: 'missing' | 'altered' | 'withheld' | 'unreadable';
      readonly reason?: string;
      readonly bytes: null;
    };

export type Content = PagesContent | TableContent | ProseContent | TextContent | NoContent;

/** Keeps the last few documents open, so that stepping from record to record does not parse them again. */
export class ContentLoader {
  /** The handle of the document on screen, which is never closed under the user. */
  private shown: string | undefined;
  private readonly documents = new Map<string, Promise<Document>>();
  private prose: { readonly key: string; readonly document: ProseDocument | null } | undefined;

  /** Never rejects: a failure is content too. */
  async load(target: SourceTarget, options: CallOptions): Promise<Content> {
    try {
      const content = await this.contentOf(target, options);
      if (!options.signal?.aborted) this.shown = 'handle' in content ? content.handle : undefined;
      return content;
    } catch (error) {
      return { view: 'none', state: 'unreadable', reason: (error as Error).message, bytes: null };
    }
  }

  close(): void {
    this.documents.forEach(closeDocument);
    this.documents.clear();
  }

  private document(handle: string, open: () => Promise<Document>): Promise<Document> {
    const opening = this.documents.get(handle) ?? open();
    opening.catch(() => this.documents.delete(handle));
    this.documents.delete(handle);
    this.documents.set(handle, opening);
    for (const [oldest, unused] of [...this.documents].slice(0, -MOST_DOCUMENTS)) {
      if (oldest === this.shown) continue;
      this.documents.delete(oldest);
      closeDocument(unused);
    }
    return opening;
  }

  private async contentOf(target: SourceTarget, options: CallOptions): Promise<Content> {
    const {
      source: { address },
      columns = null,
      id = null,
      raw = null,
      place,
    } = target;
    const opened = await call('viewers.open', { address }, options);
    if (opened.state !== 'intact') return { view: 'none', state: opened.state, reason: opened.reason, bytes: null };
    const { handle, size } = opened;
    const recipe =
      target.recipe === undefined ? await call('viewers.recipe', { address, columns }, options) : target.recipe;
    const format = recipe?.reader.format ?? target.format ?? opened.format;
    const intact = { handle, bytes: sourceBytes(address, size, null) };

    const asPages = async (isPdf: boolean): Promise<Content> => {
      const page = place?.unit === 'page' ? place.number : null;
      const marks = async (): Promise<readonly PdfHighlight[]> => {
        if (target.entry !== undefined) return call('pages.highlights', { entry: target.entry }, options);
        return isPdf && id ? call('viewers.highlights', { address, columns, id, raw, page }, options) : [];
      };
      const [document, highlights] = await Promise.all([
        this.document(handle, () => openDocument(handle, address, size, isPdf)),
        canHold(size) ? marks() : [],
      ]);
      return 'paged' in document
        ? { view: 'pages', handle, highlights, ...document }
        : { view: 'none', state: 'undrawable', handle, ...document };
    };
    if (format === 'pdf') return asPages(true);

    if (format === 'picture') return asPages(false);

    const asProse = async (): Promise<Content | null> => {
      const reader = recipe?.reader ?? null;
      const key = JSON.stringify([handle, reader]);
      if (this.prose?.key !== key)
        this.prose = { key, document: await call('viewers.prose', { address, reader }, options) };
      return this.prose.document && { view: 'prose', ...intact, document: this.prose.document };
    };
    const asTable = async (): Promise<Content> => {
      const table = { address, columns, recipe };
      const line = place && place.unit !== 'page' ? place.number : null;
      const heading = await call('viewers.table', { ...table, id, line, sheet: place?.sheet }, options);
      return { view: 'table', ...intact, table, heading };
    };
    let problem: string | null = null;
    try {
      const isProse = recipe ? recipe.read === 'passage' || recipe.read === 'rezoning' : format === 'other';
      const content = await (isProse ? asProse() : asTable());
      if (content) return content;
    } catch (error) {
      if (!(error instanceof RequestError) || ['cancelled', 'engine-stopped'].includes(error.code)) throw error;
      problem = error.message;
    }

    const head = await call('viewers.read', { address, position: 0, length: MOST_TEXT }, options);
    if (isImage(head)) return asPages(false);
    const text = headText(head)?.replace(/\r\n?/g, '\n');
    if (text !== undefined) return { view: 'text', ...intact, text, isCut: size > head.length, problem };
    return {
      view: 'none',
      state: 'undrawable',
      ...intact,
      reason: problem ?? 'Tieout has no viewer for this kind of file.',
    };
  }
}
