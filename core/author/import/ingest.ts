import { TieoutError } from '../../platform/errors.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import { refusal } from '../refusal.js';
import type { ImportOptions } from './importer.js';
import { recordedRun, type Ingested } from './recorded-run.js';
import { IMPORTERS } from './registry.js';

/** Stores what a pipeline wrote, as claimed. `kind` is an importer's name, such as `audit-rows`. */
export async function importFile(
  ledger: string,
  kind: string,
  path: string,
  options: ImportOptions = {},
  run: WriteOptions = {},
): Promise<Ingested> {
  const importer = IMPORTERS.find(({ name }) => name === kind);
  if (!importer) {
    const remedy = `Choose one of: ${IMPORTERS.map(({ name }) => name).join(', ')}.`;
    throw new TieoutError('unknown-import-kind', `"${kind}" is not a kind that can be imported.`, { remedy });
  }
  const known = importer.options.map(({ name }) => name);
  const stray = Object.keys(options).find((name) => options[name] !== undefined && !known.includes(name));
  if (stray) throw refusal('bad-option', { code: 'stray-option', option: stray, kind, known });
  return writeLedger(
    ledger,
    async (writer) => recordedRun(writer, `import ${kind}`, options, await importer.run(writer, path, options)),
    run,
  );
}
