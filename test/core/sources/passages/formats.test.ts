import { describe, expect, it } from 'vitest';
import { ADOPTED, ID, REZONED, ending, ordinance } from './drafting.js';
import { ENACTED } from './enacted.js';
import { FORMATS, docx, html, pdf } from './formats.js';
import { outcomeIn, passagesOf } from './read.js';

const outcomeOf = async (content, name, zone) => outcomeIn(await passagesOf(await content, name), zone);
const marked = (mark) => [
  ordinance(`<${mark}>${REZONED}</${mark}>`),
  ordinance(`Parcel 048-217-001 <${mark}>and ${ID}</${mark}> is hereby rezoned from R-1 to C-2.`),
  ordinance(`Parcel ${ID} is hereby rezoned from R-1 to <${mark}>C-2</${mark}> C-1.`),
  ending(`<${mark}>${ADOPTED}</${mark}>`),
];

describe.each(Object.entries(FORMATS))('%s', (name, make) => {
  it.each(['the subject property', 'a list under its lead-in', 'an exhibit with a table', 'a roll call'])(
    'verifies %s',
    async (kind) => expect(await outcomeOf(make(ENACTED[kind]), name)).toBe('verified'),
  );

  it.each(name.endsWith('.txt') ? ['struck'] : ['struck', 'hidden'])('takes no %s text as evidence', async (mark) => {
    const outcomes = await Promise.all(marked(mark).map((text) => outcomeOf(make(text), name)));
    expect(outcomes.slice(0, 2)).toEqual(['hidden-only', 'hidden-only']);
    expect(outcomes).not.toContain('verified');
  });
});

describe('a web page', () => {
  it.each([
    ['<span hidden>', ''],
    ['<span style="color:#fff">', ''],
    ['<span style="font-size:0">', ''],
    ['<span style="position:absolute;left:-9999px">', ''],
    ['<span class="old">', '<style>p > .old { text-decoration: line-through }</style>'],
    ['<span id="a">', '<style>:root { --off: none } #a { display: var(--off) }</style>'],
    ['<del>', ''],
    ['<template>', ''],
    ['<script>', ''],
    ['<!--', ''],
  ])('hides what follows %s', async (tag, head) => {
    const closing = tag === '<!--' ? '-->' : `</${/\w+/.exec(tag)[0]}>`;
    const passages = await passagesOf(html(ordinance(`${tag}${REZONED}${closing}`), head), 'a.html');
    expect(passages.grade({ id: ID, values: ['C-2'] }).match).toBe('not-found');
  });

  it('is read in the encoding that it declares', async () => {
    const page = html(
      ordinance('Parcel 048\x96217\x96009 is hereby rezoned from R-1 to \x93C-2\x94.'),
      '<meta charset="windows-1252">',
    );
    expect(await outcomeOf(Buffer.from(page, 'latin1'), 'a.html')).toBe('verified');
  });

  it('reads a raised figure as a footnote mark, and not as part of the id', async () => {
    expect(await outcomeOf(html(ordinance(REZONED.replace(ID, `${ID}<sup>1</sup>`))), 'a.html')).toBe('verified');
  });
});

describe('a Word file', () => {
  it('is refused as a Word file if it is damaged', async () => {
    await expect(passagesOf(docx('A & B'), 'a.docx')).rejects.toThrow('a.docx: This Word file is damaged');
  });

  it.each(['deleted', 'inserted', 'white', 'styled'])('verifies nothing by %s text', async (mark) => {
    const outcomes = await Promise.all(marked(mark).map((text) => outcomeOf(docx(text), 'a.docx')));
    expect(outcomes).not.toContain('verified');
  });

  it.each([
    ['City of Example', 'verified'],
    ['DRAFT', 'draft'],
  ])('with %j in its header is %s', async (header, outcome) => {
    expect(await outcomeOf(docx(ordinance(REZONED), { header }), 'a.docx')).toBe(outcome);
  });
});

describe('a PDF', () => {
  const ORDINANCES = [
    ordinance('Parcel 048-300-001, on the north side of Oak Street, is hereby rezoned from R-1 to C-1.', {
      number: '2026-13',
    }),
    ordinance(`Parcel ${ID}, on the south side of Main Street, is hereby rezoned from R-1 to C-2.`),
  ].join('\n');

  it.each([200, 280, 340])('is read down each column, the first being %i points deep', async (depth) => {
    const passages = await passagesOf(await pdf(ORDINANCES, { columns: 2, depth, align: 'justify' }), 'a.pdf');
    expect(passages.proposals().map(({ id, zone, doubt }) => [id, zone, doubt])).toEqual([
      ['048-300-001', 'C-1', null],
      [ID, 'C-2', null],
    ]);
  });

  it('leaves out the numbers in the margin of pleading paper', async () => {
    const after = (doc) => Array.from({ length: 28 }, (_, at) => doc.text(String(at + 1), 40, 72 + 11.5 * at));
    const passages = await passagesOf(await pdf(ordinance(REZONED), { after }), 'a.pdf');
    expect([outcomeIn(passages), passages.document.text]).toEqual(['verified', expect.stringMatching(/^ORDINANCE/)]);
  });

  it('reads a table whose header and cells wrap, and whose rows go on over a page', async () => {
    const table = [
      'Assessor’s parcel number | Address of the property | Existing zoning district | New zoning district',
      '048-217-008 | 118 North Old Mill Road, Example | R-1 | C-1',
      '048-217-007 | 116 Main Street | R-1 | C-1',
      '\f',
      `${ID} | 120 North Old Mill Road, Example | R-1 | C-2`,
      '048-217-010 | 122 Main Street | R-1 | R-3',
    ];
    const text = ordinance('The parcels in Exhibit A are hereby rezoned.', {
      end: [ADOPTED, 'EXHIBIT A', ...table].join('\n'),
    });
    const passages = await passagesOf(await pdf(text), 'a.pdf');
    expect(passages.proposals().map(({ zone, page, doubt }) => [zone, page, doubt])).toEqual([
      ['C-1', 1, null],
      ['C-1', 1, null],
      ['C-2', 2, null],
      ['R-3', 2, null],
    ]);
  });

  it.each([
    ['a watermark', (doc) => doc.rotate(-30).fontSize(60).fillColor('#ccc').text('DRAFT', 0, 500), 'draft'],
    ['a comment', (doc) => doc.note(400, 400, 20, 20, 'Repealed in 2027'), 'annotated'],
    ['a page that has no text', (doc) => doc.addPage().rect(72, 72, 400, 400).fill('grey'), 'no-text'],
  ])('doubts an ordinance with %s', async (_, after, outcome) => {
    expect(await outcomeOf(pdf(ordinance(REZONED), { after }), 'a.pdf')).toBe(outcome);
  });
});
