import { createHash } from 'node:crypto';
import { importFile } from '../../core/author/import/ingest.js';
import { provenanceKind } from '../../core/verifier/provenance/kind.js';
import { checkedKind } from './checked-kind.js';
import { workspace } from './workspace.js';

const digest = (algorithm, text) => createHash(algorithm).update(text).digest('hex');
export const md5 = (text) => digest('md5', text);

export const SQL = 'SELECT 1';
export const FINGERPRINT = digest('sha256', SQL);
export const OTHER_FINGERPRINT = digest('sha256', 'SELECT 2');
export const HEADER =
  'output_row_id,transformation_fingerprint,source_event_set_hash,source_event_count,source_event_checksum,' +
  'produced_at_utc,training_run_id';

/** A line of the provenance table. `list` is the event ids, already in order and joined. */
export function row(run, id, list, changes = {}) {
  const count = list === '' ? 0 : list.split(',').length;
  const claim = { fingerprint: FINGERPRINT, setHash: md5(list), count, checksum: md5(`${count}|${list}`) };
  return [id, ...Object.values({ ...claim, time: '2026-06-01 06:00:00+00', ...changes }), run].join();
}

/** An events table from `[id, list, run?]`. */
export function eventsTable(...sets) {
  const lines = sets.flatMap(([id, list, ...run]) => list.split(',').map((event) => [id, event, ...run].join()));
  return [`output_row_id,event_id${sets[0].length > 2 ? ',training_run_id' : ''}`, ...lines, ''].join('\n');
}

/** A fresh ledger. `add` takes the text of the events and members tables, and encloses the SQL unless told not to. */
export function provenanceLedger() {
  const ws = workspace();
  const ledger = ws.path('ledger');
  const file = (name, text) => (text === undefined ? undefined : ws.write(name, text));
  return {
    ws,
    ledger,
    add: (rows, { events, members, sql = SQL, ...options } = {}) =>
      importFile(ledger, 'row-provenance', file('rows.csv', [HEADER, ...rows, ''].join('\n')), {
        events: file('events.csv', events),
        members: file('members.csv', members),
        source: file('query.sql', sql ?? undefined),
        ...options,
      }),
    check: (path = ledger) => checkedKind(path, provenanceKind),
  };
}
