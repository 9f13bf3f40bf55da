// A file's format is told in two steps: by its content, on whichever thread reads it, and then by its name.
import { TieoutError } from '../errors.js';
import { findLayout } from './delimited-layout.js';
import { headText } from './encoding.js';
import type { SourceFormat } from './table.js';

/** How many of a file's first bytes `lookOf` can use. */
export const HEAD_BYTES = 4096;

/** What a file's first bytes look like. `late-pdf` is text with a PDF's signature a little way in. */
export type Look = Exclude<SourceFormat, 'other'> | 'zip' | 'binary' | 'markup' | 'late-pdf' | 'text';

/** Text that may hold commas or braces and is no table. */
const DOCUMENT = /^(html?|xml|kml|gml|svg|md|rtf|sql|eml|log|ya?ml|py|js|ts)$/;
const JSON_START = /^\s*(\{\s*["}]|\[\s*[{[\]])/;

function jsonLook(text: string): Look {
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'jsonl';
  return /"type"\s*:\s*"Feature(Collection)?"/.test(text) ? 'geojson' : 'json';
}

function looksDelimited(text: string, isWhole: boolean): boolean {
  try {
    const { fit, rows, header, dialect } = findLayout({ file: '', text, isWhole }, []);
    // Prose has a space after each comma.
    return fit === 1 && rows.length - header >= 2 && header * 2 <= rows.length && !dialect.spaced;
  } catch (error) {
    if (error instanceof TieoutError) return true;
    throw error;
  }
}

export function lookOf(head: Uint8Array): Look {
  const start = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, HEAD_BYTES));
  const signature = start.toString('latin1', 0, 5);
  if (signature.startsWith('PK\x03\x04')) {
    return /xl\/(work|_rels|styles|shared|theme)/.test(start.toString('latin1')) ? 'xlsx' : 'zip';
  }
  if (signature === '%PDF-') return 'pdf';
  const text = headText(start);
  if (text === undefined) return 'binary';
  if (JSON_START.test(text)) return jsonLook(text);
  if (/^\s*<(!doctype|html|\?xml)/i.test(text)) return 'markup';
  if (text.slice(0, 1024).includes('%PDF-')) return 'late-pdf';
  return looksDelimited(text, head.length < HEAD_BYTES) ? 'delimited' : 'text';
}

/** The name decides only where the content leaves doubt. */
export function formatOf(name: string, look: Look): SourceFormat {
  const extension = /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
  if (look === 'xlsx' || look === 'pdf') return look;
  if (look === 'zip') return /^xl[st][xm]$/.test(extension) ? 'xlsx' : 'other';
  if (extension === 'pdf') return 'pdf';
  if (look === 'binary') return 'other';
  if (look === 'jsonl' || /^(jsonl|ndjson)$/.test(extension)) return 'jsonl';
  if (look === 'geojson' || extension === 'geojson') return 'geojson';
  if (look === 'json' || extension === 'json') return 'json';
  if (look === 'markup') return 'other';
  if (/^(csv|tsv|tab|psv)$/.test(extension)) return 'delimited';
  if (look === 'late-pdf') return 'pdf';
  return look === 'delimited' && !DOCUMENT.test(extension) ? 'delimited' : 'other';
}

export function detectFormat(name: string, head: Uint8Array): SourceFormat {
  return formatOf(name, lookOf(head));
}
