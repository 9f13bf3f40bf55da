// The same paragraphs in each format of prose. Within one, <hidden>…</hidden> and <struck>…</struck> mark text.
import { strToU8, zipSync } from 'fflate';
import { generated } from '../pdf/generated.js';

const runsOf = (paragraph) =>
  Array.from(paragraph.matchAll(/<(\w+)>(.*?)<\/\1>|[^<]+/g), ([plain, mark, marked]) => ({
    text: marked ?? plain,
    mark,
  }));

export const html = (text, head = '') =>
  `<!doctype html><html><head>${head}</head><body>${text
    .replace(/<hidden>(.*?)<\/hidden>/g, '<span style="display:none">$1</span>')
    .replace(/<(\/?)struck>/g, '<$1s>')
    .replace(/^.*$/gm, '<p>$&</p>')}</body></html>`;

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const PROPERTIES = {
  hidden: '<w:vanish/>',
  struck: '<w:strike/>',
  white: '<w:color w:val="FFFFFF"/>',
  styled: '<w:rStyle w:val="Gone"/>',
  raised: '<w:vertAlign w:val="superscript"/>',
};

function wordRun({ text, mark }) {
  if (mark === 'deleted') return `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
  const run = `<w:r><w:rPr>${PROPERTIES[mark] ?? ''}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  return mark === 'inserted' ? `<w:ins>${run}</w:ins>` : run;
}
const wordParagraph = (line) => `<w:p>${runsOf(line).map(wordRun).join('')}</w:p>`;
const wordRow = (line) =>
  `<w:tbl><w:tr>${line
    .split(' | ')
    .map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`)
    .join('')}</w:tr></w:tbl>`;

export function docx(text, { header = '' } = {}) {
  const body = text.split('\n').map((line) => (line.includes(' | ') ? wordRow : wordParagraph)(line));
  const parts = {
    'word/document.xml': `<w:document ${W}><w:body>${body.join('')}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${W}><w:style w:type="character" w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`,
    'word/header1.xml': `<w:hdr ${W}>${wordParagraph(header)}</w:hdr>`,
    'word/_rels/document.xml.rels':
      '<Relationships><Relationship Type="a/header" Target="header1.xml"/></Relationships>',
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function drawRow(doc, line, { left, width }) {
  const [cells, top] = [line.split(' | '), doc.y];
  const each = width / cells.length;
  const bottoms = cells.map((cell, at) => doc.text(cell, left + at * each, top, { width: each - 24 }).y);
  doc.y = Math.max(...bottoms) + 6;
}

/** With two columns, the text fills the first to `depth` points and goes on in the second. */
export const pdf = (text, { columns = 1, depth = 700, align = 'left', after = () => {} } = {}) =>
  generated((doc) => {
    const width = (468 - 24 * (columns - 1)) / columns;
    let left = 72;
    doc.fontSize(10);
    for (const line of text.split('\n')) {
      if (line === '\f') doc.addPage();
      if (doc.y > depth && columns > 1 && left === 72) [left, doc.y] = [96 + width, 72];
      if (line.includes(' | ')) drawRow(doc, line, { left, width });
      else if (line !== '\f') {
        doc.x = left;
        runsOf(line).forEach(({ text: words, mark }, at, all) => {
          doc.fillColor(mark === 'hidden' ? 'white' : 'black');
          doc.text(words, { width, align, strike: mark === 'struck', continued: at < all.length - 1 });
        });
        doc.moveDown(0.7);
      }
    }
    after(doc);
  });

const wrapped = (text) => text.replace(/(.{1,60})(?: |$)/gm, '$1\r\n');

export const FORMATS = {
  'document.txt': (text) => text.replace(/<struck>(.*?)<\/struck>/g, '~~$1~~'),
  'wrapped.txt': (text) =>
    text
      .replace(/<struck>(.*?)<\/struck>/g, '~~$1~~')
      .replace(/^[^|\n]+$/gm, wrapped)
      .replace(/\r?\n/g, '\r\n'),
  'document.html': (text) =>
    html(text).replace(/<p>(.* \| .*)<\/p>/g, (_, row) => `<table><tr><td>${row.replaceAll(' | ', '<td>')}</table>`),
  'document.docx': docx,
  'document.pdf': pdf,
};
