import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { traceImpact } from '../../core/audit/impact/impact.js';
import { importFile } from '../../core/author/import/ingest.js';
import { withExamination } from '../../core/verifier/examination.js';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

/** For every dataset, the runs and outputs downstream of it, by a recursive query in Python's SQLite. */
const ORACLE = `
import json, pathlib, sqlite3, sys
path = pathlib.Path(sys.argv[1])
events = [json.loads(file.read_bytes()) for file in path.iterdir()] if path.is_dir() else json.loads(path.read_bytes())
db = sqlite3.connect(":memory:")
for side in "inputs", "outputs":
    db.execute(f"create table {side}(run, namespace, name)")
    rows = [(e["run"]["runId"], d["namespace"], d["name"]) for e in events for d in e.get(side, [])]
    db.executemany(f"insert into {side} values (?, ?, ?)", rows)
HIT = """with recursive hit(run) as (select run from inputs where name = ?
         union select i.run from hit join outputs o using (run) join inputs i on (i.namespace, i.name) = (o.namespace, o.name))"""
column = lambda sql, *values: sorted(value for value, in db.execute(sql, values))
print(json.dumps({name: {"runs": column(HIT + " select run from hit", name),
                         "outputs": column(HIT + " select distinct name from hit join outputs using (run)", name)}
                  for name in column("select name from inputs union select name from outputs")}))`;

describe.skipIf(lacksShared() || lacksProgram('python3'))('real OpenLineage events', () => {
  it.each([
    ['airflow', 32, 16],
    ['marquez-seed-events.json', 26, 13],
  ])('%s gives the impact that a recursive query gives', async (name, events, runs) => {
    const [ledger, path] = [workspace().path('ledger'), shared('data/openlineage', name)];
    expect(await importFile(ledger, 'openlineage', path)).toMatchObject({ accepted: events, quarantined: 0 });
    expect((await importFile(ledger, 'openlineage', path)).appended).toBe(0);
    expect(readFileSync(`${ledger}/evidence.sqlite`, 'latin1')).not.toContain('@postgres');

    const expected = Object.entries(JSON.parse(execFileSync('python3', ['-c', ORACLE, path], { encoding: 'utf8' })));
    expect(expected.length).toBeGreaterThan(10);
    await withExamination(ledger, (examination) => {
      expect(examination.summary()).toMatchObject({ errors: 0, kinds: { manifests: { 'needs-review': runs } } });
      for (const [dataset, downstream] of expected) {
        const { impact } = traceImpact(examination, dataset);
        expect({ runs: impact.runs.toSorted(), outputs: impact.outputs.toSorted() }, dataset).toEqual(downstream);
      }
    });
  });
});
