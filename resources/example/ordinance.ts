// The example's source document: a fictional rezoning ordinance, which rezones some parcels in prose and lists others in an exhibit.
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { FLOOR_AMENDMENT, FRONTAGE, REZONINGS } from './parcels.js';

export interface Ordinance {
  readonly bytes: Buffer;
  /** The page on which each parcel is rezoned. */
  readonly pages: ReadonlyMap<string, number>;
}

type Document = PDFKit.PDFDocument;

const MARGIN = 72;
const WIDTH = 612 - 2 * MARGIN;
const LAST_Y = 792 - MARGIN;
const [INK, GREY, RULE, SHADE] = ['#1a1a1a', '#5a5a5a', '#8c8c8c', '#e9edf2'];

const TITLE =
  'AN ORDINANCE OF THE BOARD OF SUPERVISORS OF PIMA COUNTY, ARIZONA, RELATING TO ZONING; REZONING CERTAIN PARCELS ' +
  'IN THE OCOTILLO BEND PLANNING AREA; AND AMENDING THE COUNTY ZONING MAPS.';

const RECITALS = [
  'the owners of the parcels named in this ordinance have applied for a change of zone, in cases RZ-26-011, RZ-26-014, RZ-26-017 and RZ-26-021; and',
  'the Planning and Zoning Commission heard the applications on April 29, 2026, after notice by publication, posting and mail, and recommended approval with conditions; and',
  'the Board of Supervisors held a public hearing on June 16, 2026, and finds that the changes conform to the comprehensive plan and serve the public health, safety and welfare;',
];

const IN_EXHIBIT = REZONINGS.filter((rezoning) => !FRONTAGE.includes(rezoning));

const SECTIONS: readonly (readonly [heading: string, text: string, conditions?: readonly string[]])[] = [
  [
    'The Ocotillo Bend frontage',
    'Parcels 048-217-009, 010, 011 and -012 through -016, on West Ocotillo Bend Road, are hereby rezoned from the Suburban Ranch zone to the Transitional-Res zone. The Board finds that a transitional zone is a suitable buffer between the established homes and the planned shops.',
  ],
  [
    'Further rezonings',
    `The ${IN_EXHIBIT.length} parcels listed in Exhibit A, which is attached to and made part of this ordinance, are hereby rezoned as that exhibit shows. The county zoning maps are amended to match.`,
  ],
  [
    'Conditions',
    'Each rezoning in this ordinance is subject to these conditions:',
    [
      'The owner shall submit a development plan before any building permit is issued.',
      'A landscaped buffer at least twenty feet wide shall be kept along each boundary shared with a residential lot.',
      'Washes and their banks shall be left in their natural state, and shown as open space on the plan.',
      'Access to Ocotillo Bend Road shall be by shared driveways, at places approved by the County Engineer.',
      'The owner shall connect to the public sewer when capacity is confirmed in writing.',
    ],
  ],
  [
    'Amendment from the floor',
    `On a motion made at the hearing, after Exhibit A had been printed, the developed portion of parcel ${FLOOR_AMENDMENT.parcel.id} (${FLOOR_AMENDMENT.parcel.address}, case ${FLOOR_AMENDMENT.caseNumber}) is hereby rezoned from ${FLOOR_AMENDMENT.parcel.zone} to ${FLOOR_AMENDMENT.newZone}, on the conditions in Section 3.`,
  ],
  [
    'Time limit',
    'The conditions in Section 3 shall be met within five years of adoption. The Board may extend that time on an application made before it ends.',
  ],
  ['Severability', 'If a court holds any part of this ordinance invalid, the other parts continue in force.'],
  ['Effective date', 'This ordinance takes effect on the day of its adoption.'],
];

const COLUMNS = [
  { title: 'Parcel', width: 76, align: 'left' },
  { title: 'Address', width: 136, align: 'left' },
  { title: 'Acres', width: 42, align: 'right' },
  { title: 'Case', width: 66, align: 'left' },
  { title: 'Previous zone', width: 56, align: 'left' },
  { title: 'New zone', width: 92, align: 'left' },
] as const;

export async function writeOrdinance(): Promise<Ordinance> {
  const doc = new PDFDocument({
    size: 'LETTER',
    margin: MARGIN,
    bufferPages: true,
    info: { Title: 'Ordinance 2026-14 (fictional)', CreationDate: new Date('2026-06-17T17:00:00Z') },
  });
  const pages = new Map<string, number>();
  writeOpening(doc);
  writeSections(doc, pages);
  writeSignatures(doc);
  writeExhibit(doc, pages);
  writeMargins(doc);
  doc.end();
  return { bytes: await buffer(doc), pages };
}

const currentPage = (doc: Document): number => doc.bufferedPageRange().count;

function paragraph(doc: Document, lead: string, text: string): void {
  doc.fontSize(11.5).font('Times-Bold').text(`${lead} `, MARGIN, doc.y, { width: WIDTH, lineGap: 3, continued: true });
  doc.font('Times-Roman').text(text).moveDown(0.8);
}

function writeOpening(doc: Document): void {
  const centred = { width: WIDTH, align: 'center' } as const;
  doc.fillColor(INK).font('Times-Bold').fontSize(13).text('PIMA COUNTY BOARD OF SUPERVISORS', MARGIN, 92, centred);
  doc.moveDown(0.5).fontSize(20).text('ORDINANCE NO. 2026-14', centred);
  doc.moveDown(0.3).font('Times-Italic').fontSize(11.5).text('Adopted June 16, 2026', centred).moveDown(0.9);
  doc.moveTo(MARGIN, doc.y).lineTo(MARGIN + WIDTH, doc.y).lineWidth(1).stroke(INK); // prettier-ignore
  doc.moveDown(1.2).font('Times-Bold').fontSize(11);
  doc.text(TITLE, MARGIN + 36, doc.y, { width: WIDTH - 72, align: 'justify', lineGap: 3 }).moveDown(1.2);
  for (const recital of RECITALS) paragraph(doc, 'WHEREAS,', recital);
  paragraph(doc, 'NOW, THEREFORE, BE IT ORDAINED', 'by the Board of Supervisors of Pima County:');
}

function writeSections(doc: Document, pages: Map<string, number>): void {
  SECTIONS.forEach(([heading, text, conditions = []], index) => {
    if (doc.y > LAST_Y - 70 - 40 * conditions.length) doc.addPage();
    for (const group of [FRONTAGE, [FLOOR_AMENDMENT]].filter(([{ parcel }]) => text.includes(parcel.id)))
      for (const { parcel } of group) pages.set(parcel.id, currentPage(doc));
    paragraph(doc, `Section ${index + 1}. ${heading}.`, text);
    conditions.forEach((condition, number) => {
      const { y } = doc;
      doc.text(`${'ABCDE'[number]}.`, MARGIN + 22, y);
      doc.text(condition, MARGIN + 44, y, { width: WIDTH - 44, lineGap: 3 }).moveDown(0.8);
    });
  });
}

function writeSignatures(doc: Document): void {
  paragraph(doc, 'PASSED AND ADOPTED', 'by the Board of Supervisors on the 16th day of June, 2026.');
  const y = doc.y + 44;
  ['Chair, Board of Supervisors', 'Clerk of the Board'].forEach((office, index) => {
    const x = MARGIN + index * 258;
    doc.moveTo(x, y).lineTo(x + 210, y).lineWidth(0.6).stroke(INK); // prettier-ignore
    doc.fontSize(10).text(office, x, y + 6);
  });
}

function writeExhibit(doc: Document, pages: Map<string, number>): void {
  const writeRow = (cells: readonly string[], height: number, shade?: string): void => {
    const top = doc.y;
    let x = MARGIN;
    COLUMNS.forEach(({ width, align }, index) => {
      if (shade) doc.rect(x, top, width, height).fill(shade);
      doc.rect(x, top, width, height).lineWidth(0.5).stroke(RULE);
      const options = { width: width - 10, align };
      const y = top + (height - doc.heightOfString(cells[index], options)) / 2 + 1.5;
      doc.fillColor(INK).text(cells[index], x + 5, y, options);
      x += width;
    });
    doc.y = top + height;
  };
  const startPage = (title: string): void => {
    doc.addPage().font('Times-Bold').fontSize(14).text(title, MARGIN, 84, { width: WIDTH, align: 'center' });
    doc.moveDown(0.3).font('Times-Roman').fontSize(11.5);
    doc.text('Parcels rezoned by Ordinance No. 2026-14', { width: WIDTH, align: 'center' }).moveDown(1.2);
    doc.font('Helvetica-Bold').fontSize(9);
    writeRow(COLUMNS.map(({ title }) => title), 32, SHADE); // prettier-ignore
    doc.font('Helvetica');
  };

  startPage('EXHIBIT A');
  for (const { parcel, newZone, caseNumber } of IN_EXHIBIT) {
    if (doc.y + 22 > LAST_Y) startPage('EXHIBIT A (continued)');
    pages.set(parcel.id, currentPage(doc));
    writeRow([parcel.id, parcel.address, parcel.acres, caseNumber, parcel.zone, newZone], 22);
  }
  doc.font('Times-Italic').fontSize(10).fillColor(GREY);
  doc.text('Areas are taken from the assessor’s roll, and have not been surveyed.', MARGIN, doc.y + 16);
}

function writeMargins(doc: Document): void {
  const count = currentPage(doc);
  for (let index = 0; index < count; index++) {
    doc.switchToPage(index);
    doc.page.margins.bottom = 0;
    doc.font('Helvetica-Bold').fontSize(8).fillColor('#9c2a1c');
    const notice = 'FICTIONAL EXAMPLE. NOT A RECORD OF PIMA COUNTY OR OF ANY OTHER GOVERNMENT.';
    doc.text(notice, MARGIN, 40, { width: WIDTH, align: 'center' });
    doc.font('Helvetica').fillColor(GREY).text('Ordinance No. 2026-14', MARGIN, 744);
    doc.text(`Page ${index + 1} of ${count}`, MARGIN, 744, { width: WIDTH, align: 'right' });
  }
}
