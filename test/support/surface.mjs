// What a program can rely on: the library's names, the commands' flags, and the shape of their JSON.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import ts from 'typescript';

/** Values and types alike. */
export function libraryNames(root) {
  const index = join(root, 'core/index.ts');
  const program = ts.createProgram([index], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const names = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)));
  return names.map(({ name }) => name).sort();
}

/** By command: its flags, each with `=` if it takes a value. */
export function commandFlags(cli, words = []) {
  const help = execFileSync(process.execPath, [cli, ...words, '--help'], { encoding: 'utf8' });
  const flags = [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( [<[])?/gm)].map(
    ([, flag, value]) => flag + (value ? '=' : ''),
  );
  const listed = /^Commands:\n((?: .*\n)+)/m.exec(help)?.[1] ?? '';
  const commands = [...listed.matchAll(/^ {2}([\w-]+)/gm)].map(([, name]) => name).filter((name) => name !== 'help');
  return Object.assign({ [words.join(' ')]: flags }, ...commands.map((name) => commandFlags(cli, [...words, name])));
}

function pathsIn(value, path, paths) {
  if (Array.isArray(value)) value.forEach((item) => pathsIn(item, `${path}[]`, paths));
  else if (value && typeof value === 'object') for (const key in value) pathsIn(value[key], `${path}.${key}`, paths);
  else if (value !== null) paths.add(`${path}: ${typeof value}`);
  return paths;
}

/** The exit code, and the path and type of every field that the command prints. */
export function jsonShape(cli, command, cwd) {
  const { status, stdout } = spawnSync(process.execPath, [cli, ...command.split(' '), '--json'], {
    cwd,
    encoding: 'utf8',
  });
  return { status, fields: [...pathsIn(JSON.parse(stdout), '', new Set())].sort() };
}
