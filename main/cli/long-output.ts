// Output that can run to millions of lines, written as it is made.
import { toJson, writeOut } from './terminal.js';

const LINES_PER_WRITE = 500;

export async function writeLines(lines: Iterable<string>): Promise<void> {
  let batch: string[] = [];
  for (const line of lines) {
    if (batch.push(line) < LINES_PER_WRITE) continue;
    await writeOut(batch.join(''));
    batch = [];
  }
  await writeOut(batch.join(''));
}

/** An object's own fields, then each of `streamed`, whose values come in pieces. */
export function* objectJson(
  fields: object,
  streamed: Record<string, Iterable<string>>,
  indent: string,
): Iterable<string> {
  yield toJson(fields).slice(0, -2).replaceAll('\n', `\n${indent}`);
  for (const [name, pieces] of Object.entries(streamed)) {
    yield `,\n${indent}  "${name}": `;
    yield* pieces;
  }
  yield `\n${indent}}`;
}

export function* listJson(items: Iterable<unknown>, indent: string): Iterable<string> {
  let before = '[';
  for (const item of items) {
    yield `${before}\n${indent}  ${toJson(item, 0)}`;
    before = ',';
  }
  yield before === '[' ? '[]' : `\n${indent}]`;
}
