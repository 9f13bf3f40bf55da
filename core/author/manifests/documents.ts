// Reads JSON documents from a file (one, an array, or JSON Lines) or from a folder of such files.
import { statSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import { contentAddress } from '../../format/hashing/address.js';
import { PythonJsonParser, type ParsedJson } from '../../format/hashing/python-json-parser.js';
import { parsePythonJson } from '../../format/hashing/python-json.js';
import { bytesSource, fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { END, OPEN_ARRAY } from '../../platform/json-cursor.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { MAX_WHOLE_TEXT } from '../../sources/limits.js';
import { readText } from '../../sources/text.js';
import { isObject, membersLike } from '../../verifier/manifests/members.js';
import { filesUnder } from '../import/folder-files.js';

export type JsonDocument = { readonly file: string; readonly place: string } & (
  | { readonly value: ParsedJson }
  /** A line, or a file in a folder, that is not JSON. */
  | { readonly problem: string; readonly text: string }
);

const JSON_NAME = /\.(json|jsonl|ndjson)$/i;
const TABLE_NAME = /\.(csv|tsv)$/i;
const LINES_NAME = /\.(jsonl|ndjson)$/i;

function syntaxError(error: unknown): TieoutError {
  if (error instanceof TieoutError && error.code === 'json-syntax') return error;
  throw error;
}

/** Whether each line stands by itself, so that a broken one spoils only itself. */
function isJsonLines(file: string, text: string): boolean {
  const lines = text
    .slice(0, 1 << 20)
    .split(/[\r\n]+/, 50)
    .filter((line) => line.trim() !== '');
  const whole = lines.filter((line) => line.startsWith('{') && line.trimEnd().endsWith('}'));
  if (lines.length === 0 || /^\s*(\[|\{\s*$)/.test(lines[0])) return false;
  return LINES_NAME.test(file) || (lines.length > 1 && whole.length * 2 >= lines.length);
}

function* linesOf(file: string, text: string): Iterable<JsonDocument> {
  for (const [at, line] of text.split(/\r\n|\r|\n/).entries()) {
    if (line.trim() === '') continue;
    const place = `line ${at + 1}`;
    try {
      yield { file, place, value: parsePythonJson(line, { uniqueKeys: true }) };
    } catch (error) {
      const { problem, place: column } = syntaxError(error);
      yield { file, place, text: line, problem: `Not JSON at ${column?.replace(/^line \d+, /, '')}. ${problem}` };
    }
  }
}

function* valuesOf(file: string, text: string): Iterable<JsonDocument> {
  const parser = new PythonJsonParser(text, { file, uniqueKeys: true });
  const read = (item?: number): JsonDocument => {
    parser.peek();
    return { file, place: `line ${parser.line}${item ? ` (item ${item})` : ''}`, value: parser.value() };
  };
  for (let next = parser.peek(); next !== END; next = parser.peek()) {
    if (next !== OPEN_ARRAY) yield read();
    else for (let item = 1, more = parser.firstItem(); more; more = parser.nextItem()) yield read(item++);
  }
}

function isSchema(document: JsonDocument): boolean {
  const schema = 'value' in document && isObject(document.value) ? document.value.get('$schema') : undefined;
  return typeof schema === 'string' && /^https?:\/\/json-schema\.org\//.test(schema);
}

export class DocumentReader {
  /** The files that have been read, for the run's own manifest. */
  readonly inputs: { name: string; version: string }[] = [];
  readonly paths: readonly string[];
  readonly warnings: string[] = [];
  private readonly isFolder: boolean;

  /** An object with a list under `listKey`, as in `{"events": […]}`, stands for that list. */
  constructor(
    private readonly path: string,
    private readonly listKey: RegExp,
    private readonly work: Work,
  ) {
    this.isFolder = statSync(path).isDirectory();
    const all = this.isFolder ? filesUnder(path) : [path];
    this.paths = this.isFolder ? all.filter((file) => JSON_NAME.test(file)) : all;
    const skipped = all.filter((file) => this.isFolder && !JSON_NAME.test(file)).map((file) => basename(file));
    if (skipped.length === 0) return;
    const names = `${skipped.slice(0, 5).join(', ')}${skipped.length > 5 ? ` and ${skipped.length - 5} more` : ''}`;
    this.warnings.push(`Only .json, .jsonl and .ndjson files are read from a folder, so not ${names}.`);
  }

  async forEach(visit: (document: JsonDocument) => void): Promise<void> {
    let seen = 0;
    for (const [at, path] of this.paths.entries()) {
      for (const document of this.documentsIn(path)) {
        for (const item of this.itemsOf(document)) {
          visit(item);
          if (seen++ % 64 === 0) await checkpoint(this.work, `Reading ${basename(path)}`, at, this.paths.length);
        }
      }
    }
    if (seen > 0) return;
    const remedy = 'Give a file of JSON or JSON Lines, or a folder of such files.';
    throw new TieoutError('empty-file', 'There is nothing to import here.', { file: this.path, remedy });
  }

  private itemsOf(document: JsonDocument): JsonDocument[] {
    if (!('value' in document) || !isObject(document.value)) return [document];
    const [, list] = membersLike(document.value, this.listKey)[0] ?? [];
    if (!Array.isArray(list) || [...document.value.values()].some(isObject)) return [document];
    return list.map((value, at) => ({ file: document.file, place: `item ${at + 1}`, value }));
  }

  private documentsIn(path: string): Iterable<JsonDocument> {
    const file = this.isFolder ? relative(this.path, path).replaceAll(sep, '/') : basename(path);
    const text = this.read(path, file);
    if (TABLE_NAME.test(file) && !/^\s*[[{]/.test(text)) {
      const remedy = 'Export one JSON object a line, for example with psql -At -c "SELECT row_to_json(t) FROM t".';
      throw new TieoutError('json-syntax', 'This is a table, and JSON is needed here.', { file, remedy });
    }
    if (isJsonLines(file, text)) return linesOf(file, text);
    if (!this.isFolder) return valuesOf(file, text);
    try {
      const documents = [...valuesOf(file, text)];
      if (documents.length !== 1 || !isSchema(documents[0])) return documents;
      this.warnings.push(`${file} is a JSON Schema, so it was skipped.`);
      return [];
    } catch (error) {
      const { problem, place = 'line 1' } = syntaxError(error);
      return [{ file, place, text, problem: `Not JSON. ${problem}` }];
    }
  }

  private read(path: string, name: string): string {
    const source = fileSource(path);
    try {
      // One reading serves for both the hash and the text.
      const bytes = source.size > MAX_WHOLE_TEXT ? undefined : source.read(0, source.size);
      if (bytes) this.inputs.push({ name, version: contentAddress(bytes) });
      return readText(bytes ? bytesSource(path, bytes) : source);
    } finally {
      source.close();
    }
  }
}
