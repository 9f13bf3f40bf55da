import { TieoutError } from '../errors.js';
import { findLayout } from './delimited-layout.js';
import { headText } from './encoding.js';
import type { SourceFormat } from './table.js';

/** How many of a file's first bytes `detectFormat` can use. */
export const HEAD_BYTES = 4096;

/** Text that may hold commas or braces and is no table. */
const DOCUMENT = /^(html?|xml|kml|gml|svg|md|rtf|sql|eml|log|ya?ml|py|js|ts)$/;
const JSON_START = /^\s*(\{\s*["}]|\[\s*[{[\]])/;

function jsonFormat(extension: string, text: string): SourceFormat {
  if (/^(jsonl|ndjson)$/.test(extension) || /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'jsonl';
  return extension === 'geojson' || /"type"\s*:\s*"Feature(Collection)?"/.test(text) ? 'geojson' : 'json';
}

function looksDelimited(name: string, text: string, isWhole: boolean): boolean {
  try {
    const { fit, rows, header, dialect } = findLayout({ file: name, text, isWhole }, []);
    // Prose has a space after each comma.
    return fit === 1 && rows.length - header >= 2 && header * 2 <= rows.length && !dialect.spaced;
  } catch (error) {
    if (error instanceof TieoutError) return true;
    throw error;
  }
}

/** Tells a file's format from its first bytes (`HEAD_BYTES` are enough), and from its name where they leave doubt. */
export function detectFormat(name: string, head: Uint8Array): SourceFormat {
  const extension = /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
  const start = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, HEAD_BYTES));
  const signature = start.toString('latin1', 0, 5);
  if (signature.startsWith('PK\x03\x04')) {
    const hasWorkbookPart = /xl\/(work|_rels|styles|shared|theme)/.test(start.toString('latin1'));
    return hasWorkbookPart || /^xl[st][xm]$/.test(extension) ? 'xlsx' : 'other';
  }
  if (signature === '%PDF-' || extension === 'pdf') return 'pdf';
  const text = headText(start);
  if (text === undefined) return 'other';
  if (JSON_START.test(text) || /^(json|jsonl|ndjson|geojson)$/.test(extension)) return jsonFormat(extension, text);
  if (/^\s*<(!doctype|html|\?xml)/i.test(text)) return 'other';
  if (/^(csv|tsv|tab|psv)$/.test(extension)) return 'delimited';
  if (text.slice(0, 1024).includes('%PDF-')) return 'pdf';
  return !DOCUMENT.test(extension) && looksDelimited(name, text, head.length < HEAD_BYTES) ? 'delimited' : 'other';
}
