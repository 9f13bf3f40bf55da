import { sha256Hex } from '../hashing/address.js';
import type { ParsedJson } from '../hashing/python-json-parser.js';
import { parsePythonJson } from '../hashing/python-json.js';
import type { Importer, IngestResult } from '../kinds/kind.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { entriesOf } from '../log/log.js';
import { quoted } from '../portable/text.js';
import { DocumentReader } from './documents.js';
import { EVENT_KIND } from './entries.js';
import { Intake } from './intake.js';
import { eventIdOf, readEvent } from './openlineage.js';
import { findSecret, holdsSecret, secretError } from './secrets.js';

async function run(writer: LedgerWriter, path: string): Promise<IngestResult> {
  const reader = new DocumentReader(path, /^events$/, writer.work);
  const intake = new Intake(writer);
  const known = new Set(Array.from(entriesOf(writer.log, { kinds: [EVENT_KIND] }), ({ body }) => sha256Hex(body)));
  let facetSecret: string | undefined;

  await reader.forEach((document) => {
    const store = (value: ParsedJson): boolean => {
      const event = readEvent(value);
      const text = JSON.stringify(event);
      const secret = findSecret(parsePythonJson(text));
      if (secret !== undefined) throw secretError(secret, document);
      const inFacet = facetSecret === undefined ? findSecret(value) : undefined;
      if (inFacet !== undefined) facetSecret = `${document.file}, ${document.place}: ${quoted(inFacet)}`;
      if (known.has(sha256Hex(text))) return false;
      known.add(sha256Hex(text));
      writer.append(EVENT_KIND, event);
      return true;
    };
    intake.take(document, store, (value) => (holdsSecret(eventIdOf(value)) ? '' : eventIdOf(value)));
  });

  if (facetSecret !== undefined) {
    intake.tally.warn(`${facetSecret} seems to hold a secret. It was not stored, but it is in your events.`);
  }
  intake.tally.warn(...reader.warnings);
  return intake.tally.result(reader.inputs, ['run events']);
}

export const openLineageImporter: Importer = {
  name: 'openlineage',
  title: 'OpenLineage events',
  help: 'Run events from Airflow, Spark, dbt and others: one, an array, JSON Lines or a folder. The events of a run are merged.',
  acceptsFolder: true,
  options: [],
  run,
};
