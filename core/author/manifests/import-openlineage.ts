import { sha256Hex } from '../../format/hashing/address.js';
import type { ParsedJson } from '../../format/hashing/python-json-parser.js';
import { parsePythonJson } from '../../format/hashing/python-json.js';
import { entriesOf } from '../../format/log/log.js';
import { ALIAS_KIND, EVENT_KIND } from '../../format/manifests/entries.js';
import { quoted } from '../../platform/portable/text.js';
import { eventIdOf, readAliases, readEvent } from '../../verifier/manifests/openlineage.js';
import type { Importer, IngestResult } from '../import/importer.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { DocumentReader } from './documents.js';
import { Intake } from './intake.js';
import { findSecret, holdsSecret, secretError } from './secrets.js';

async function run(writer: LedgerWriter, path: string): Promise<IngestResult> {
  const reader = new DocumentReader(path, /^events$/, writer.work);
  const intake = new Intake(writer);
  const known = new Set(
    Array.from(entriesOf(writer.log, { kinds: [EVENT_KIND, ALIAS_KIND] }), ({ body }) => sha256Hex(body)),
  );
  const appendOnce = (kind: string, body: object): boolean => {
    const digest = sha256Hex(JSON.stringify(body));
    if (known.has(digest)) return false;
    known.add(digest);
    writer.append(kind, body);
    return true;
  };
  let facetSecret: string | undefined;

  await reader.forEach((document) => {
    const store = (value: ParsedJson): boolean => {
      const event = readEvent(value);
      const secretIn = (body: object): string | undefined => findSecret(parsePythonJson(JSON.stringify(body)));
      const secret = secretIn(event);
      if (secret !== undefined) throw secretError(secret, document);
      const inFacet = facetSecret === undefined ? findSecret(value) : undefined;
      if (inFacet !== undefined) facetSecret = `${document.file}, ${document.place}: ${quoted(inFacet)}`;
      for (const alias of readAliases(value)) if (secretIn(alias) === undefined) appendOnce(ALIAS_KIND, alias);
      return appendOnce(EVENT_KIND, event);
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
