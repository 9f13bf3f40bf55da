// A picture of a record's evidence, for the one-parcel sheet.
import { ContentLoader } from './load-content.js';
import { drawPageExcerpt } from './pages/page-excerpt.js';
import type { Region, SourceTarget } from './source-target.js';
import { drawTableExcerpt } from './table/table-excerpt.js';

export interface Excerpt {
  readonly png: Uint8Array<ArrayBuffer>;
  /** In pixels of the picture. */
  readonly width: number;
  readonly height: number;
  /** Says where it is from, and what the marks mean. */
  readonly caption: string;
}

/** Null if the source is neither pages nor a table, or has nothing to show for this record. */
export async function excerptPng(target: SourceTarget, regions: readonly Region[] = []): Promise<Excerpt | null> {
  const loader = new ContentLoader();
  try {
    const content = await loader.load(target, {});
    if (content.view === 'none' && content.state === 'unreadable') throw new Error(content.reason);
    const drawn =
      content.view === 'pages'
        ? await drawPageExcerpt(content, target, regions)
        : content.view === 'table'
          ? await drawTableExcerpt(content, target)
          : undefined;
    const blob = drawn && (await new Promise<Blob | null>((resolve) => drawn.canvas.toBlob(resolve)));
    if (!drawn || !blob) return null;
    const { width, height } = drawn.canvas;
    return { png: new Uint8Array(await blob.arrayBuffer()), width, height, caption: drawn.caption };
  } finally {
    loader.close();
  }
}
