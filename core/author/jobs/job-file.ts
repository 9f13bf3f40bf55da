// A job is a JSON file of stamps that are repeated each period. docs/stamping.md describes it, and docs/job.schema.json
// is `jobSchema()`. Its keys are the options of `stamp`, and its paths start from its own folder.
//
//   {"tieout_job":1,"ledger":"ledger","stamps":[{"records":"parcels-*.csv","transform":"zoning@1.0.0/load", …}]}
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { z } from '#vendor/zod/index.js';
import { refuseInsideBundle } from '../../format/ledger/database.js';
import { bytesSource } from '../../platform/byte-source.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import { moveFile } from '../../platform/file-system.js';
import { readLimitedFile } from '../../platform/limited-file.js';
import { quoted } from '../../platform/portable/text.js';
import { makeScratch } from '../../platform/scratch.js';
import { readText } from '../../sources/text.js';
import { STAMP_OPTIONS, keyOf, type ImportOption } from '../portable/options.js';
import { scopeOf } from '../records/scope.js';
import type { StampOptions } from '../records/stamp-table.js';
import { undated } from './file-names.js';

const LARGEST_JOB = 1 << 20;
/** What holds for one period alone, and so is not saved. */
const OF_ONE_PERIOD = ['asOf', 'retrievedAt', 'retrievedBy', 'retireVanished'];
export const PATH_KEYS = [
  'records',
  ...STAMP_OPTIONS.filter(({ type }) => type === 'file' || type === 'folder').map(keyOf),
];

export interface JobStamp extends StampOptions {
  readonly name: string;
  /** A list is the pages of one download, however many there are this period. */
  readonly records: string | readonly string[];
}

/** With its defaults worked into each stamp. Paths are as the file spells them. */
export interface Job {
  readonly ledger?: string;
  readonly stamps: readonly JobStamp[];
}

function schemaOf({ type, holds, repeatable, help }: ImportOption): z.ZodType {
  const number = holds === 'n' ? z.int().min(0) : holds === 'share' ? z.number().min(0).max(1) : undefined;
  const one = type === 'flag' ? z.boolean() : (number ?? z.string());
  return (repeatable ? z.array(one) : one).optional().describe(help);
}

const optionShapes = Object.fromEntries(STAMP_OPTIONS.map((option) => [keyOf(option), schemaOf(option)]));
const path = z.string().min(1);
const settings = z
  .strictObject({
    name: z.string().min(1).optional().describe('what messages call this stamp (default: its field)'),
    records: z
      .union([path, z.array(path).min(1)])
      .optional()
      .describe('the table of records; * in its name stands for any text; a list takes every page of one download'),
    ...optionShapes,
  })
  .meta({ id: 'stamp' });
const jobFile = z
  .strictObject({
    $schema: z.string().optional(),
    tieout_job: z.literal(1).describe('the version of this format'),
    ledger: path.optional().describe("the ledger's folder"),
    defaults: settings.optional(),
    stamps: z.array(settings).min(1).describe('each needs "records" and "transform", here or under "defaults"'),
  })
  .meta({ title: 'A Tieout job' });
type JobFile = z.infer<typeof jobFile>;

/** The JSON Schema of a job's file. */
export function jobSchema(): object {
  return z.toJSONSchema(jobFile);
}

const fold = (key: string): string =>
  key
    .toLowerCase()
    .replace(/[_-]|e?s$/g, '')
    .replace(/e$/, '');

function badJob(file: string, problem: string, remedy: string, place?: string): TieoutError {
  return new TieoutError('bad-job', problem, { file, place, remedy });
}

function explainIssue(file: string, issue: z.core.$ZodIssue): TieoutError {
  const [first, second, ...rest] = issue.path;
  const steps = first === 'stamps' && second !== undefined ? [`stamp ${Number(second) + 1}`, ...rest] : issue.path;
  const place = steps.filter((step) => typeof step === 'string').join(', ') || undefined;
  if (first === 'tieout_job')
    return badJob(file, 'This is not a job that this Tieout can run.', 'A job begins with "tieout_job": 1.');
  if (issue.code !== 'unrecognized_keys') {
    const remedy = 'Put text in quotes, and a list in [ ]; "tieout run --schema" describes every key.';
    return badJob(file, `${issue.message}.`, remedy, place);
  }
  const [key] = issue.keys;
  const meant = Object.keys(place ? settings.shape : jobFile.shape).find((known) => fold(known) === fold(key));
  const elsewhere =
    key in settings.shape ? 'Put it in a stamp, or under "defaults".' : '"tieout run --schema" lists the keys.';
  return badJob(file, `There is no key ${quoted(key)}.`, meant ? `Write ${quoted(meant)}.` : elsewhere, place);
}

function parseJobFile(file: string): JobFile {
  const text = readText(bytesSource(file, readLimitedFile(file, LARGEST_JOB, 'A job')));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const at = /position (\d+)/.exec(message)?.[1];
    const place = at && `line ${text.slice(0, Number(at)).split('\n').length}`;
    const remedy =
      'Write / in paths and \\\\ for any other backslash, with no comments, and no comma before a closing bracket.';
    throw badJob(
      file,
      `This is not JSON (${message.replace(/( in JSON)? at position.*| is not valid JSON/, '').replace(/\s+/g, ' ')}).`,
      remedy,
      place,
    );
  }
  const parsed = jobFile.safeParse(json);
  if (parsed.success) return parsed.data;
  throw explainIssue(file, parsed.error.issues[0]);
}

function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted} ${count}`;
  return name;
}

function stampsOf(file: string, { defaults, stamps }: JobFile): JobStamp[] {
  const names = stamps.flatMap(({ name }) => name ?? []);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw badJob(file, `Two stamps are called ${quoted(twice)}.`, 'Give each its own name.');
  return stamps.map((own, at) => {
    const stamp = { ...defaults, ...own } as JobStamp;
    for (const key of ['records', 'transform'] as const)
      if (stamp[key] === undefined)
        throw badJob(file, `It has no "${key}".`, 'Give it here, or under "defaults".', `stamp ${at + 1}`);
    const name = own.name ?? freeName(scopeOf(stamp).field, names);
    names.push(name);
    return { ...stamp, name };
  });
}

export function readJob(file: string): Job {
  const parsed = parseJobFile(file);
  return { ledger: parsed.ledger, stamps: stampsOf(file, parsed) };
}

export interface StampToSave {
  readonly ledger?: string;
  readonly records: string | readonly string[];
  readonly options: StampOptions;
  /** Replaces the job's stamp of this name. By default one is replaced that takes the same field from a like file. */
  readonly name?: string;
}

/** The job as it would be with this stamp in it, which throws if the file holds anything but a job. */
export function withStamp(
  file: string,
  { ledger, records, options, name }: StampToSave,
): { job: JobFile; name: string } {
  refuseInsideBundle(dirname(resolve(file)));
  if (!existsSync(dirname(resolve(file)))) throw badJob(file, 'Its folder does not exist.', 'Check the path.');
  const fromJob = (given: string): string =>
    relative(dirname(resolve(file)), resolve(given)).replaceAll(sep, '/') || '.';
  const kept = Object.entries({ records, ...options }).flatMap(([key, value]) => {
    if (value === undefined || OF_ONE_PERIOD.includes(key) || !(key in settings.shape)) return [];
    if (!PATH_KEYS.includes(key)) return [[key, value]];
    return [[key, Array.isArray(value) ? value.map(fromJob) : fromJob(value as string)]];
  });
  const stamp = Object.fromEntries(kept) as JobStamp;
  const old: JobFile = existsSync(file) ? parseJobFile(file) : { tieout_job: 1, stamps: [] };
  const earlier = stampsOf(file, old);
  const kindOf = (each: JobStamp): string => JSON.stringify([scopeOf(each), undated([each.records].flat()[0])]);
  const at = earlier.findIndex((each) => (name === undefined ? kindOf(each) === kindOf(stamp) : each.name === name));
  name ??=
    earlier[at]?.name ??
    freeName(
      scopeOf(stamp).field,
      earlier.map((each) => each.name),
    );
  // A default that this stamp did not have must not reach it.
  const keepsDefaults = Object.keys(old.defaults ?? {}).every((key) => key in stamp);
  const stamps = [...(keepsDefaults ? old.stamps : earlier)] as JobFile['stamps'];
  stamps[at < 0 ? stamps.length : at] = { ...stamp, name } as JobFile['stamps'][number];
  const defaults = keepsDefaults ? old.defaults : undefined;
  const parsed = jobFile.safeParse({ ...old, ledger: old.ledger ?? (ledger && fromJob(ledger)), defaults, stamps });
  if (!parsed.success) throw explainIssue(file, parsed.error.issues[0]);
  return { job: parsed.data, name };
}

/** Adds a stamp to a job, which is created if need be. Gives the stamp's name in it. */
export function saveJob(file: string, stamp: StampToSave): string {
  const { job, name } = withStamp(file, stamp);
  let scratch;
  try {
    scratch = makeScratch(dirname(resolve(file)), '.tieout-job-');
    writeFileSync(join(scratch.path, 'job'), `${JSON.stringify(job, null, 2)}\n`);
    moveFile(join(scratch.path, 'job'), file);
  } catch (error) {
    const known = explainError(error);
    throw known ? new TieoutError(known.code, known.problem, { file, remedy: known.remedy, cause: error }) : error;
  } finally {
    scratch?.remove();
  }
  return name;
}
