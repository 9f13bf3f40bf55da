// A program written against release 1 keeps working.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commandFlags, jsonShape, libraryNames } from '../support/surface.mjs';
import { cliPath, projectRoot, workspace } from '../support/workspace.js';

const fixture = (name) => join(projectRoot, 'test/fixtures', name);
const released = (name) => JSON.parse(readFileSync(fixture(`release-1/${name}.json`), 'utf8'));
const lost = (before, now = []) => before.filter((item) => !now.includes(item));

it('keeps every name of the library', () => {
  expect(lost(released('names'), libraryNames(projectRoot))).toEqual([]);
});

it('keeps every command and flag', () => {
  const now = commandFlags(cliPath);
  for (const [command, flags] of Object.entries(released('flags')))
    expect(lost(flags, now[command]), command).toEqual([]);
});

it.each(Object.entries(released('json')))('keeps the exit code and the JSON of %s', (command, before) => {
  const ws = workspace();
  cpSync(fixture('format-1'), ws.folder, { recursive: true });
  cpSync(fixture('release-1/corpus/plain.csv'), ws.path('plain.csv'));
  const { status, fields } = jsonShape(cliPath, command, ws.folder);
  expect([status, lost(before.fields, fields)]).toEqual([before.status, []]);
});
