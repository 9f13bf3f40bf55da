import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { makeScratch } from '../../dist/core/platform/scratch.js';

export const root = resolve(import.meta.dirname, '../..');
export const shared = (...parts) => join(process.env.TIEOUT_SHARED ?? resolve(root, '../shared'), ...parts);
export const folder = makeScratch().path;
export const at = (...parts) => join(folder, ...parts);
export const remove = (...names) => names.forEach((name) => rmSync(at(name), { recursive: true, force: true }));

export const RUNS = Number(process.env.TIEOUT_BENCH_RUNS ?? 5);

function timed(program, args, accepted, output = 'pipe') {
  const started = performance.now();
  const run = spawnSync(program, args, {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1 << 29,
    stdio: ['ignore', output, 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - started) / 1000;
  if (!accepted.includes(run.status))
    throw new Error(`${program} ${args.join(' ')}: ${run.error?.message ?? run.stderr}${run.stdout?.slice(0, 2000)}`);
  return { seconds, megabytes: (Number(run.output[3]) * 1024) / 1e6, stdout: run.stdout };
}

export const peer = (program, ...args) => timed(program, args, [0]);

const COMMAND = ['--require', join(import.meta.dirname, 'peak-memory.cjs'), join(root, 'dist/main/cli/tieout.js')];

export const tieout = (...args) => timed(process.execPath, [...COMMAND, ...args], [0, 3]);

/** For output that is too long to keep. */
export const tieoutUnread = (...args) => timed(process.execPath, [...COMMAND, ...args], [0, 3], 'ignore');

/** A fast run that checked the wrong thing must not count. */
export function verifying(bundle, expected) {
  return () => {
    const run = tieout('verify', bundle, '--signers', 'signers', '--json');
    const { records } = JSON.parse(run.stdout);
    const wrong = Object.entries(expected).find(([status, count]) => records[status] !== count);
    if (wrong) throw new Error(`${bundle}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(records)}.`);
    return run;
  };
}

export const median = (numbers) => numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)];

/** Runs the jobs in turn, several times, so that a slow minute hits them alike. Gives median time and highest memory. */
export function measure(jobs, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => jobs.map((job) => job()));
  return jobs.map((_, job) => ({
    seconds: median(rounds.map((round) => round[job].seconds)),
    megabytes: Math.max(...rounds.map((round) => round[job].megabytes)),
  }));
}

/** Prints a row of a Markdown table. */
export function report(
  work,
  ours,
  { beside = '', theirs, ratio: mostRatio, megabytes: mostMemory, seconds: mostSeconds } = {},
) {
  const ratio = theirs && ours.seconds / theirs.seconds;
  const targets = [
    mostRatio && `${+mostRatio.toFixed(2)}×`,
    mostMemory && `${mostMemory} MB`,
    mostSeconds && `${mostSeconds} s`,
  ];
  const missed = ratio > mostRatio || ours.megabytes > mostMemory || ours.seconds > mostSeconds;
  const cells = [
    work,
    `${ours.seconds.toFixed(2)} s`,
    ours.megabytes ? `${Math.round(ours.megabytes)} MB` : '',
    theirs ? `${beside}, ${theirs.seconds.toFixed(2)} s` : '',
    theirs ? `${ratio.toFixed(2)}×` : '',
    targets.filter(Boolean).join(', ') + (missed ? ' **missed**' : ''),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

/** Writes a large file in pieces. `line(n)` gives each of `count` lines. */
export function writeLines(name, header, count, line) {
  mkdirSync(dirname(at(name)), { recursive: true });
  const file = openSync(at(name), 'w');
  writeFileSync(file, `${header}\n`);
  for (let from = 0; from < count; from += 50_000) {
    const lines = Array.from({ length: Math.min(50_000, count - from) }, (_, offset) => line(from + offset));
    writeFileSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}
