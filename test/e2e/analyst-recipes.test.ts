import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { listRecords } from '../../core/audit/records/list-records.js';
import { writeRegister } from '../../core/audit/review/register.js';
import { Review } from '../../core/audit/review/review.js';
import { exceptionsToDo } from '../../core/author/exceptions/exceptions.js';
import { settleReviews } from '../../core/verifier/review/settle.js';
import { sealed } from '../support/evidence.js';
import { box, geoJson } from '../support/layers.js';
import { ana, examined, trusted } from '../support/reviewing.js';
import { workspace } from '../support/workspace.js';
import { buildZip } from '../support/zips.js';
import { analystControls } from './support/analyst.js';
import { lacksWindow, launchApp } from './support/app.js';
import { parcelAt, parcelTablePdf, pdfFile } from './support/documents.js';

const ORDINANCE = [
  'ORDINANCE NO. 2026-14 OF THE FICTIONAL TOWN OF EXAMPLE',
  'BE IT ORDAINED by the Town Council:',
  'Section 1. Parcel 048-217-009 is hereby rezoned from SR to TR.',
  'Section 2. A portion of parcel 048-217-010 is hereby rezoned from SR to C-2.',
  'Section 3. The land lies north of parcel 048-217-011.',
  'PASSED AND ADOPTED by the Town Council on June 16, 2026, by a vote of 5 to 0.',
];

describe.skipIf(lacksWindow())('recipes, documents and answers in the analyst’s window', () => {
  const ws = workspace();
  const ledger = ws.path('ledger');
  let app;
  const { button, field, text, dialog, tab, card, row, drop, choose, preview, commit, newLedger, look, illustrate } =
    analystControls(() => app);
  const stamped = async (dataset) =>
    (await listRecords(ledger, { dataset })).map(({ id, value, status }) => `${id} ${value} ${status}`);
  /** On a fresh form. */
  const begin = async (step) => {
    await button('Close the ledger').click();
    await app.page.getByRole('button', { name: /^ledger/ }).click();
    await tab(step);
  };
  const stampAs = async (dataset) => {
    await field('Transform').fill('manual@1/copy');
    await field('Dataset').fill(dataset);
    await preview();
    await commit();
    return stamped(dataset);
  };

  beforeAll(async () => {
    app = await launchApp();
    await button('Prepare a bundle').click();
    await newLedger(ledger);
  });

  it('reads a file of a zip as told, through steps, a mapping on two columns and a second table', async () => {
    const roll = Buffer.from('apn;town;zone\n48-9;\xa3\xf3d\x9f;r1 (old)\n48-10;Eden;r1\n48-11;Eden;\n', 'latin1');
    const files = [
      { name: 'fees.csv', data: 'fee,amount\nA,1\n' },
      { name: 'roll.csv', data: roll },
    ];
    await tab('Add records');
    await drop(
      ws.write('county.zip', buildZip(files)),
      ws.write('mapping.csv', 'place,code,class\nŁódź,R1,low\nEden,R1,mid\n'),
    );
    await field('File in the zip').selectOption('roll.csv');
    await field('Raw code column').selectOption('zone');
    await card('The records').getByText('Change how it is read').click();
    await field('Encoding').selectOption('windows-1250');
    await row('Łódź');
    await look('reading');

    await button('Match a second column, such as the town').click();
    await field('Also match this column').selectOption('town');
    await field('With the mapping’s column').selectOption('place');
    await button('Then map through another table').click();
    await choose('Mapping table 2', ws.write('classes.csv', 'class,zone\nlow,SR\nmid,TR\n'));
    await row('low SR');
    await look('chain');
    await field('Add to: Steps on ids').selectOption('Remove characters');
    await text('Finish the step').waitFor();
    await field('Characters to remove').fill('-');
    await field('Add to: Steps on ids').selectOption('Pad with zeros');
    await field('Width').fill('x');
    await text('The step "pad:x" cannot be used').waitFor();
    await field('Width').fill('6');
    await field('Add to: Steps on codes').selectOption('Keep the first word');
    await row('48-9 489 000489 r1 (old) r1 (quarantined: not in the mapping)');
    await field('Add to: Steps on codes').selectOption('Put in capitals');
    await field('A blank code is a value').check();
    await row('48-9 489 000489 r1 (old) r1 R1 low SR');
    await look('steps');
    await illustrate('steps', card('What is done'));
    expect(await stampAs('zipped')).toEqual(['000489 SR verified', '004810 TR verified', '004811 (blank) verified']);
  });

  it('reads fixed-width text, and offers the step that mends the ids', async () => {
    await begin('Add records');
    await drop(
      ws.write('records.csv', 'parcel_id,raw_value\n0071,SR\n0082,TR\n'),
      ws.write('roll.dat', '71SR\n82TR\n'),
    );
    await card('Where they came from').getByText('Change how it is read').click();
    await field('Format').selectOption('fixed-width');
    await field('Layout').fill('APN:1-2,ZONE:3-4');
    await field('Header row').fill('0');
    await field('Id column in the source').selectOption('APN');
    await field('Raw code column in the source').selectOption('ZONE');
    await field('Take the codes as they stand').check();
    await field('Transform').fill('manual@1/copy');
    await field('Dataset').fill('fixed');
    expect(await preview()).toMatch(/2 records would fail.*2 ids match after “Pad with zeros: 4”/s);
    await look('mend');
    await button('Add this step').click();
    await commit();
    expect(await stamped('fixed')).toEqual(['0071 SR verified', '0082 TR verified']);
  });

  it('shows what next month changes before it is stored', async () => {
    await begin('Add records');
    const june = ['301,SR', '302,SR', '303,TR', '304,TR', '305,SR', '306,SR'];
    const july = ['301,TR', '302,C-2', '304,TR', '305,SR', '306,SR', '307,SR', '308,PD-9'];
    const roll = (name, rows) => ws.write(name, ['parcel_id,raw_value', ...rows].join('\n'));
    await drop(roll('june.csv', june), ws.write('lookup.csv', 'code,zone\nSR,SR\nTR,TR\nC-2,C-2\n'));
    await stampAs('monthly');
    await tab('Add records');
    await drop(roll('july.csv', july));
    expect(await preview()).toMatch(
      /New\s+1\s+Changed\s+2\s+Unchanged\s+3\s+Vanished\s+1.*301\s+SR\s+TR\s+302\s+SR\s+C-2/s,
    );
    await look('changes');
    await illustrate('preview', dialog());
    await field('Retire the 1 record that vanished').check();
    await commit();
    expect((await listRecords(ledger, { statuses: ['retired'] })).map(({ id }) => id)).toEqual(['303']);
  });

  it('works zones out from a map of districts', async () => {
    await begin('Add records');
    const parcels = geoJson('apn', [
      ['A', box(0, 0, 90, 90)],
      ['B', box(100, 0, 300, 90)],
    ]);
    const districts = geoJson('zone', [
      ['SR', box(-10, -10, 200, 200)],
      ['TR', box(200, -10, 400, 200)],
    ]);
    await drop(ws.write('lots.geojson', parcels), ws.write('districts.geojson', districts));
    await field('Column of zone codes').selectOption('zone');
    await field('A record may have several values').check();
    await card('How codes').scrollIntoViewIfNeeded();
    await look('districts');
    expect(await stampAs('mapped')).toEqual(['A SR verified', 'B SR; TR verified']);
  });

  it('takes the rows of the table that a box is drawn round', async () => {
    await begin('From a document');
    await choose('Source document', ws.write('exhibit.pdf', await parcelTablePdf(2)));
    await field('Id column in the source').fill('Parcel');
    await field('Raw code column in the source').fill('New zone');
    await text('40 records taken').waitFor();
    await button('Draw a box round it…').click();
    await button('Draw a box').click();
    const { x, y, width } = await dialog().locator('.pdf-region-tool').first().boundingBox();
    // From above the header to between the third row and the fourth, in points from the top left corner.
    const at = (left, top) => [x + (left * width) / 612, y + (top * width) / 612];
    await app.page.mouse.move(...at(60, 80));
    await app.page.mouse.down();
    await app.page.mouse.move(...at(480, 179));
    await app.page.mouse.up();
    await text('1 box drawn').waitFor();
    await look('box');
    await button('Done').click();
    await text('3 records taken').waitFor();
    await app.answerSave(ws.path('exhibit.xlsx'));
    await button('Save and go on to stamp…').click();
    await field('Take the codes as they stand').check();
    expect(await stampAs('boxed')).toEqual(
      ['Rural', 'Suburban', 'Commercial'].map((zone, at) => `${parcelAt(at)} ${zone} verified`),
    );
  });

  it('proposes an ordinance’s rezonings, and checks a record as it is typed', async () => {
    await begin('From a document');
    const pdf = await pdfFile((page) => ORDINANCE.forEach((line) => page.text(line).moveDown()));
    await choose('Source document', ws.write('ordinance.pdf', pdf));
    await row('048-217-009 TR Verified');
    await row('048-217-010 C-2 Needs review');
    await text('1 record taken').waitFor();
    await app.page.locator('.pdf-mark[data-role=id]').first().waitFor();
    await illustrate('document', card('Its records'));
    await field('Type an id').fill('048-217-009');
    await field('Its code').fill('C-2');
    await text('The document says TR.').waitFor();
    await look('extract');
    await field('Type an id').fill('048-217-011');
    await text('only marks a boundary').waitFor();
    await field('Its code').press('Enter');
    await app.answerSave(ws.path('ordinance.xlsx'));
    await button('Save and go on to stamp…').click();
    await field('Take the codes as they stand').check();
    expect(await stampAs('parcels')).toEqual(['048-217-011 C-2 needs-review', '048-217-009 TR verified']);
  });

  it('opens the auditor’s exceptions as a to-do list, and records an answer', async () => {
    const { examination, record } = await examined((await sealed(ws, ledger)).bundle);
    const [review, register] = [ws.path('june.tieout-review'), ws.path('june.tieout-exceptions')];
    const note = 'The ordinance does not rezone this parcel.';
    Review.open(examination, review, ana).conclude({ verdict: 'exception', subjects: [record('048-217-011')], note });
    await writeRegister(examination, settleReviews(examination, [review], trusted).register, register);
    await tab('Auditor’s exceptions');
    await choose('Exception register', register);
    await text('1 of 1 exception to do').waitFor();
    await button('Answer exception 1…').click();
    await field('Your answer').fill('Typed by mistake.');
    await button('Record this answer').click();
    await text('0 of 1 exception to do').waitFor();
    await look('exceptions');
    expect(await exceptionsToDo(ledger, register)).toMatchObject([{ answers: [{ answer: 'Typed by mistake.' }] }]);
  });

  it('withholds a source, and lists and saves the records that then need review', async () => {
    await tab('Runs and sources');
    await button('Withhold roll.dat…').click();
    await field('Reason').fill('It names owners');
    await button('Withhold this file').click();
    await row(/roll.dat.*Withheld: It names owners/);
    await look('history');
    await tab('List of records');
    await field('Status').selectOption('needs-review');
    await text('3 records.').waitFor();
    await app.answerSave(ws.path('open.json'));
    await button('Save as JSON…').click();
    await text('Saved 3 records').waitFor();
    await look('records');
    expect(JSON.parse(readFileSync(ws.path('open.json'))).map(({ id }) => id)).toEqual(['0071', '0082', '048-217-011']);
    expect(app.errors).toEqual([]);
  });
});
