// Two implementations of rung 4, which share no code, on the same bundles.
import { spawnSync } from 'node:child_process';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { stamp, verify, voidRun } from '../../core/index.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { lacksSecondOpinion, pythonVerifier } from '../support/second-opinion.js';
import { workspace } from '../support/workspace.js';

const COLUMNS = { transform: TRANSFORM, idColumns: ['id'], sourceRawColumn: 'zone', valueColumn: 'value' };

/** A source, how it is read, and the value that it gives to the id A1. */
const RECIPES = [
  ['trim and upper', 'id,zone\n a1 , tr \n', { idSteps: ['trim', 'upper'], rawSteps: ['trim', 'upper'] }, 'TR'],
  ['remove and pad', 'id,zone\nA-1,4-8\n', { idSteps: ['remove:-'], rawSteps: ['remove:-', 'pad:4'] }, '0048'],
  ['extract', 'id,zone\nA1,R-1-6 (PD)\n', { rawSteps: ['extract:^(\\S+)', 'lower'] }, 'r-1-6'],
  ['a half', 'id,zone\nA1,"-1,234.565"\n', { rawSteps: ['number:2'] }, '-1234.57'],
  ['a date', 'id,zone\nA1,3 Jun 68 1:05 PM\n', { rawSteps: ['date:d MMM yy h:mm a'] }, '2068-06-03'],
  ['default', 'id,zone\nA1,NA\n', { nulls: ['NA'], rawSteps: ['default:NONE'] }, 'NONE'],
  ['several values', 'id,zone\nA1,TC\nA1,\nA1,PI\n', { severalValues: true }, 'PI; TC'],
  ['a title', 'Export "June\n\nid;zone\nA1;"T\nR"\nid;zone\n', { headerRow: 3, separator: ';' }, 'T\nR'],
  ['spaces and quotes', 'id, zone\nA1,  "T, R"\n', {}, 'T, R'],
  ['ditto marks', 'id\tzone\nA0\t"\nA1\tTR\nA2\t"\n', { noQuotes: true, partial: 'One' }, 'TR'],
  ['COPY', 'id\tzone\nA1\tT\\tR\\\\\n\\.\n', { escapes: true }, 'T\tR\\'],
  ['a code page', Buffer.from('id,zone\nA1,\xa3\xb9ka\n', 'latin1'), { encoding: 'windows-1250' }, 'Łąka'],
  ['UTF-16', Buffer.from('\ufeffid,zone\r\nA1,Łąka\r\n', 'utf16le'), {}, 'Łąka'],
  ['a zip', zipSync({ 'county/parcels.csv': strToU8('id,zone\nA1,TR\n') }), {}, 'TR'],
];

describe.skipIf(lacksSecondOpinion())('the Python verifier’s rung 4', () => {
  const ws = workspace();
  let made = 0;
  const file = (content) => ws.write(`${++made}.${content[0] === 0x50 ? 'zip' : 'csv'}`, content);
  const claim = (ledger, source, value, options) =>
    stamp(ledger, file(`id,value\nA1,"${value}"\n`), { ...COLUMNS, source: file(source), ...options });

  async function opinions(ledger) {
    const { bundle, signers } = await sealed(ws, ledger);
    const args = ['-I', '-S', pythonVerifier, bundle, '--signers', signers];
    const { status, stdout } = spawnSync('python3', args, { encoding: 'utf8' });
    const { records } = await verify(bundle, { signers });
    return { tieout: [records.verified, records.failed], status, said: /^re-performed +(.*)/m.exec(stdout)[1] };
  }

  async function expectAgreement(source, options, value) {
    const [honest, wrong] = [ws.path(`ledger-${++made}`), ws.path(`ledger-${++made}`)];
    await claim(honest, source, value, options);
    expect(await opinions(honest)).toEqual({ tieout: [1, 0], status: 0, said: expect.stringMatching(/^holds 1 /) });
    await claim(wrong, source, 'C2', options);
    expect(await opinions(wrong)).toEqual({ tieout: [0, 1], status: 1, said: expect.stringMatching(/1 do not: A1/) });
  }

  it.each(RECIPES)('agrees on %s, and on its wrong twin', (_, source, options, value) =>
    expectAgreement(source, { identityMapping: true, ...options }, value),
  );

  it('agrees on a mapping keyed on the town, and a second after it', () => {
    const mapping = file('town,code,class\nAsh,R1,Low\nElm,R1,High\n');
    const thenMappings = [file('class,use\nLow,C2\nHigh,Homes\n')];
    return expectAgreement('id,town,zone\nA1,Elm,R1\n', { mapping, keyColumns: ['town'], thenMappings }, 'Homes');
  });

  it('does not hold a voided or a corrected value against a bundle', async () => {
    const ledger = ws.path('corrected');
    await claim(ledger, 'id,zone\nA1,TR\n', 'C2', { identityMapping: true });
    await claim(ledger, 'id,zone\nA1,TR\n', 'TR', { identityMapping: true, transform: 'zoning@9.0.0/mended' });
    const { run } = await claim(ledger, 'id,zone\nA1,PI\n', 'C2', { identityMapping: true });
    expect((await opinions(ledger)).status).toBe(1);
    await voidRun(ledger, run, { reason: 'The wrong file.' });
    expect(await opinions(ledger)).toMatchObject({ tieout: [1, 0], status: 0 });
  });

  it.each([
    ['[{"id":"A1","zone":"TR"}]', {}, 'not delimited text'],
    ['id,zone\nA1,TR\n', { rawSteps: ['extract:^((\\w+)+)'] }, 'as RE2 does'],
    ['id,zone\nA1,TR\nA1,PI\n', {}, 'does not settle'],
  ])('says why it did not check %j', async (source, options, reason) => {
    const ledger = ws.path(`ledger-${++made}`);
    await claim(ledger, source, 'TR', { identityMapping: true, ...options });
    expect(await opinions(ledger)).toMatchObject({
      status: 0,
      said: expect.stringMatching(`^- .*1 not checked.*${reason}`),
    });
  });
});
