import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksProgram, projectRoot, workspace } from '../support/workspace.js';

const pages = ['README.md', ...readdirSync(join(projectRoot, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(projectRoot, page), 'utf8');
const prose = (page) => read(page).replace(/^```.*?^```/gms, '');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
const anchors = (page) => [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
const links = pages.flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

describe('the manual', () => {
  it('links only to what exists', () => {
    const isBroken = ({ target, anchor }) =>
      !existsSync(join(projectRoot, target)) || (anchor && !anchors(target).includes(anchor));
    expect(links.filter(isBroken)).toEqual([]);
  });

  it('lists every page in the README, and shows every picture', () => {
    const listed = links.filter(({ page }) => page === 'README.md').map(({ target }) => target);
    expect(pages.slice(1).filter((page) => !listed.includes(join(page)))).toEqual([]);
    const pictures = readdirSync(join(projectRoot, 'docs/images')).map((name) => join('docs/images', name));
    expect(pictures.filter((picture) => !links.some(({ target }) => target === picture))).toEqual([]);
  });

  it.skipIf(lacksProgram('pwsh'))('has commands that give the same arguments in PowerShell as in sh', () => {
    const commands = pages
      .flatMap((page) => [...read(page).matchAll(/^```(?:sh)\n(.*?)^```/gms)])
      .flatMap(([, block]) => block.split(/(?<!\\)\n/))
      .filter((line) => /^(npx )?tieout /.test(line));
    expect(commands.length).toBeGreaterThan(20);
    // Windows PowerShell 5 lacks these, and drops an empty argument.
    expect(commands.filter((command) => /&&|\|\|| < |''|""/.test(command))).toEqual([]);

    const ws = workspace();
    const echo = ws.write('echo.mjs', 'console.log(JSON.stringify(process.argv.slice(2)))');
    const script = commands
      .map((command) => command.replace(/^(npx )?tieout/, `node '${echo}'`).replace(/ (>|\|) .*/, ''))
      .join('\n');
    const run = (...shell) =>
      execFileSync(shell[0], shell.slice(1), { cwd: ws.folder, encoding: 'utf8' }).split(/\r?\n/);
    expect(run('pwsh', '-NoProfile', '-File', ws.write('all.ps1', script.replaceAll('\\\n', '`\n')))).toEqual(
      run('sh', ws.write('all.sh', script)),
    );
  });
});
