import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { importFile } from '../../core/author/import/ingest.js';
import { stamp } from '../../core/author/records/stamp.js';
import { countFindings } from '../../core/format/portable/status.js';
import { withExamination } from '../../core/verifier/examination.js';
import { PARCELS, TAXONOMY, TRANSFORM } from './evidence.js';
import { workspace } from './workspace.js';

const hex = (data) => createHash('sha256').update(data).digest('hex');
export const addressOf = (content) => `sha256:${hex(content)}`;
export const tokenOf = (content, transform = TRANSFORM, version = 'taxonomy@1') =>
  `lin:${hex(['lineage-v1', addressOf(content), transform, version].join('\0'))}`;

export const AUDIT_HEADER = 'lineage_id,parcel_id,target_value,source_address,transform_id,mapping_version,recorded_at';

export function auditRow(id, value, { source = PARCELS, transform = TRANSFORM, version = 'taxonomy@1', ...rest } = {}) {
  const { token = tokenOf(source, transform, version), time = '2026-06-16 09:30:00+00' } = rest;
  return [token, id, value, addressOf(source), transform, version, time].join(',');
}

/** A ledger to build a case in, with short ways to feed it and to ask how each record stands. */
export function scenario() {
  const ws = workspace();
  const ledger = ws.path('ledger');
  const mapping = ws.write('taxonomy.csv', TAXONOMY);
  let files = 0;
  const file = (content, extension = 'csv') => ws.write(`in-${++files}.${extension}`, content);
  const look = (job) =>
    withExamination(ledger, (examination) => {
      // The summary counts findings without making them, so every scenario checks that the two agree.
      expect(examination.summary()).toMatchObject(countFindings(examination.findings()));
      return job(examination);
    });
  return {
    ws,
    ledger,
    file,
    look,
    stamp: (records, { source, ...options } = {}, run = {}) =>
      stamp(
        ledger,
        file(records),
        { transform: TRANSFORM, mapping, mappingVersion: 'taxonomy@1', source: source && file(source), ...options },
        run,
      ),
    audit: (rows, { archive = [PARCELS], ...options } = {}) => {
      const folder = `archive-${++files}`;
      ws.write(`${folder}/notes.txt`, 'Not a source.');
      archive.forEach((content, at) =>
        ws.write(`${folder}/${at}.${content.startsWith('{') ? 'json' : 'csv'}`, content),
      );
      const given = { sources: ws.path(folder), mapping: [`taxonomy@1=${mapping}`], ...options };
      return importFile(ledger, 'audit-rows', file([AUDIT_HEADER, ...rows].join('\n')), given);
    },
    live: (rows, options = {}) =>
      importFile(
        ledger,
        'live-values',
        file(['parcel_id,zoning_code,lineage_id,last_updated', ...rows].join('\n')),
        options,
      ),
    /** By id: `verified`, or the status and the finding code. */
    outcomes: () =>
      look(({ records }) =>
        Object.fromEntries(
          Array.from(records.select(), (handle) => records.row(handle)).map(({ id, status, code }) => [
            id,
            code && code !== status ? `${status}: ${code}` : status,
          ]),
        ),
      ),
    findings: () => look((examination) => [...examination.findings()]),
    summary: () => look((examination) => examination.summary()),
    detail: (id) => look(({ records }) => records.detail(records.find(id)[0])),
  };
}
