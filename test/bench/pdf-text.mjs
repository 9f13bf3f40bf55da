// The peer for re-performing a PDF: pdf.js extracting its text, and nothing else.
import { readFileSync } from 'node:fs';
import { preparePdfRuntime } from '../../dist/core/platform/node20.js';

preparePdfRuntime();
const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
const document = await getDocument({ data: new Uint8Array(readFileSync(process.argv[2])), verbosity: 0 }).promise;
for (let page = 1; page <= document.numPages; page++) await (await document.getPage(page)).getTextContent();
