// A file's format is told in two steps: by its content, on whichever thread reads it, and then by its name.
import { TieoutError } from '../platform/errors.js';
import { headText } from '../platform/portable/default-encoding.js';
import { findLayout } from './delimited/delimited-layout.js';
import type { SourceFormat } from './table/table.js';

/** How many of a file's first bytes `contentKindOf` can use. */
export const HEAD_BYTES = 4096;

/** What a file's first bytes look like. `late-pdf` is text with a PDF's signature a little way in. */
export type ContentKind = Exclude<SourceFormat, 'other'> | 'zip' | 'binary' | 'markup' | 'late-pdf' | 'text';

/** Text that may hold commas or braces and is no table. */
const DOCUMENT = /^(html?|xml|kml|gml|svg|md|rtf|sql|eml|log|ya?ml|py|js|ts)$/;
const JSON_START = /^\s*(\{\s*["}]|\[\s*[{[\]])/;

function jsonKind(text: string): ContentKind {
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'jsonl';
  return /"type"\s*:\s*"Feature(Collection)?"/.test(text) ? 'geojson' : 'json';
}

function looksDelimited(text: string, isWhole: boolean): boolean {
  try {
    const { fit, rows, header, dialect } = findLayout({ file: '', text, isWhole }, { expected: [] });
    // Prose has a space after each comma.
    return fit === 1 && rows.length - header >= 2 && header * 2 <= rows.length && !dialect.spaced;
  } catch (error) {
    if (error instanceof TieoutError) return true;
    throw error;
  }
}

export function contentKindOf(head: Uint8Array): ContentKind {
  const start = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, HEAD_BYTES));
  const signature = start.toString('latin1', 0, 5);
  if (signature.startsWith('PK\x03\x04')) {
    return /xl\/(work|_rels|styles|shared|theme)/.test(start.toString('latin1')) ? 'xlsx' : 'zip';
  }
  if (signature === '%PDF-') return 'pdf';
  const text = headText(start);
  if (text === undefined) return 'binary';
  if (JSON_START.test(text)) return jsonKind(text);
  if (/^\s*<(!doctype|html|\?xml)/i.test(text)) return 'markup';
  if (text.slice(0, 1024).includes('%PDF-')) return 'late-pdf';
  return looksDelimited(text, head.length < HEAD_BYTES) ? 'delimited' : 'text';
}

/** The name decides only where the content leaves doubt. */
export function formatOf(name: string, contentKind: ContentKind): SourceFormat {
  const extension = /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
  if (contentKind === 'xlsx' || contentKind === 'pdf') return contentKind;
  if (contentKind === 'zip') return /^xl[st][xm]$/.test(extension) ? 'xlsx' : 'other';
  if (extension === 'pdf') return 'pdf';
  if (contentKind === 'binary') return 'other';
  if (contentKind === 'jsonl' || /^(jsonl|ndjson)$/.test(extension)) return 'jsonl';
  if (contentKind === 'geojson' || extension === 'geojson') return 'geojson';
  if (contentKind === 'json' || extension === 'json') return 'json';
  if (contentKind === 'markup') return 'other';
  if (/^(csv|tsv|tab|psv)$/.test(extension)) return 'delimited';
  if (contentKind === 'late-pdf') return 'pdf';
  return contentKind === 'delimited' && !DOCUMENT.test(extension) ? 'delimited' : 'other';
}

export function detectFormat(name: string, head: Uint8Array): SourceFormat {
  return formatOf(name, contentKindOf(head));
}
