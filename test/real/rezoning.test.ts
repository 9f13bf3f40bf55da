import { readFileSync, readdirSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { withExamination } from '../../core/verifier/examination.js';
import { lacksShared, shared, workspace } from '../support/workspace.js';

const path = (...name) => shared('data/rezoning', ...name);

describe.skipIf(lacksShared())('public ordinances, minutes, agendas, notices and reports', () => {
  const ws = workspace();
  const [news, olds] = [[], []];

  /** Stamps the new zones and the old as two fields, and gives each claim with what the verifier made of it. */
  async function judge({ file, claims }) {
    const ledger = ws.path(file);
    const changed = claims.filter(({ from, to }) => from && from !== to);
    const fields = Object.entries({ to: claims, from: changed }).filter(([, some]) => some.length > 0);
    for (const [field, some] of fields) {
      const rows = some.map((claim) => `${claim.id},${claim[field]}\n`).join('');
      await stamp(ledger, ws.write(`${file}.${field}.csv`, `parcel_id,raw_value\n${rows}`), {
        ...{ transform: 'labels@1.0.0/rezoning', identityMapping: true, field },
        ...{ source: path(file), read: 'rezoning' },
      });
    }
    await withExamination(ledger, ({ records }) => {
      for (const handle of records.select()) {
        const { id, field, status, history } = records.detail(handle);
        const claim = { file, ...claims.find((each) => each.id === id), status, match: history[0].citation.match };
        (field === 'to' ? news : olds).push(claim);
      }
    });
  }

  beforeAll(async () => {
    const labels = readdirSync(path())
      .filter((name) => name.endsWith('.claims.json'))
      .map((name) => JSON.parse(readFileSync(path(name), 'utf8')));
    for (const each of labels.filter(({ claims }) => claims.length > 0)) await judge(each);
  }, 600_000);

  const mayVerify = ({ outcome, partial }) => outcome === 'enacted' && !partial;
  const isVerified = ({ status }) => status === 'verified';
  function shareOf(what, claims, passes) {
    const count = claims.filter(passes).length;
    console.log(`${what}: ${count} of ${claims.length}`);
    expect(claims.length).toBeGreaterThan(10);
    return count / claims.length;
  }

  it('verifies at least 80% of the enacted, whole-parcel claims, and no other', () => {
    expect(shareOf('Enacted claims that verify', news.filter(mayVerify), isVerified)).toBeGreaterThanOrEqual(0.8);
    const others = news.filter((claim) => !mayVerify(claim));
    expect(shareOf('Other claims that verify', others, isVerified)).toBe(0);
  });

  it('neither verifies nor agrees with an old zone', () => {
    const isTaken = (claim) => isVerified(claim) || claim.match === 'agrees';
    expect(shareOf('Old zones that verify or agree', olds, isTaken)).toBe(0);
  });

  it('fails no true claim, and agrees with at least 90% of them, boundaries aside', () => {
    expect(shareOf('True claims that fail', news, ({ status }) => status === 'failed')).toBe(0);
    const subjects = news.filter(({ outcome }) => outcome !== 'boundary');
    expect(shareOf('True claims that agree', subjects, ({ match }) => match === 'agrees')).toBeGreaterThanOrEqual(0.9);
  });
});
