// A stage balances when extracted = accepted + quarantined + deleted, and published = accepted.
import { PythonFloat, type ParsedJson, type ParsedObject } from '../../format/hashing/python-json-parser.js';
import { formatCount } from '../../platform/portable/text.js';
import { firstText, isObject, membersLike, scalarText, snakeCase, unreadable } from './members.js';
import type { CheckedStage, Stage } from './run.js';

export const COUNT_KEY =
  /^(?:(?:n|num|rows|records|count)_)?(extracted|accepted|quarantined|deleted|published)(?:_(?:count|rows|records))?$/;
export const STAGES_KEY = /^(stages?|stage_counts|counts|row_counts|reconciliation)$/;
const NAME_KEYS = ['name', 'stage', 'stage_name', 'step', 'id'];
/** The numbers that a stage may carry besides its counts. */
const NOT_A_COUNT =
  /(^|_)(name|stage|step|id|order|index|position|version|attempt|duration|elapsed|ms|seconds|bytes|at|time)$/;

const isNumber = (value: ParsedJson): boolean => /^-?\d[\d,.]*$/.test(scalarText(value) ?? '');

function holdsNumbers(value: ParsedJson): boolean {
  return Array.isArray(value) || isObject(value) ? [...value.values()].some(holdsNumbers) : isNumber(value);
}

function readCount(key: string, value: ParsedJson): number {
  const isDigits = typeof value === 'string' && /^(\d+|[1-9]\d{0,2}(,\d{3})+)$/.test(value);
  const count = value instanceof PythonFloat ? value.value : isDigits ? Number(value.replaceAll(',', '')) : value;
  if (typeof count === 'number' && Number.isSafeInteger(count) && count >= 0) return count;
  return unreadable(key, 'is not a count: a whole number, zero or more, is needed');
}

function readStage(key: string, given: ParsedJson, name: string, grain: string | null): Stage {
  if (!isObject(given)) unreadable(key, 'must hold an object of counts for each stage');
  const members = [...given].flatMap(([inner, value]) =>
    isObject(value) && STAGES_KEY.test(snakeCase(inner)) ? [...value] : [[inner, value] as const],
  );
  const counts = new Map<string, number>();
  for (const [inner, value] of members) {
    const which = COUNT_KEY.exec(snakeCase(inner))?.[1];
    if (which === undefined) {
      if (!isNumber(value) || NOT_A_COUNT.test(snakeCase(inner))) continue;
      unreadable(inner, 'is not one of the stage counts: extracted, accepted, quarantined, deleted and published');
    }
    if (counts.has(which)) unreadable(inner, 'repeats a count of its stage');
    if (value !== null) counts.set(which, readCount(inner, value));
  }
  const needed = (which: string): number => counts.get(which) ?? unreadable(key, `has a stage with no ${which} count`);
  return {
    name: firstText(given, NAME_KEYS) ?? name,
    grain: firstText(new Map(members), ['grain', 'unit']) ?? grain,
    extracted: needed('extracted'),
    accepted: needed('accepted'),
    quarantined: counts.get('quarantined') ?? 0,
    deleted: counts.get('deleted') ?? 0,
    published: counts.get('published') ?? null,
  };
}

/** Whether this member is about counts, as opposed to `"stages": ["extract", "load"]` or `"stage": "prod"`. */
export function holdsStages(key: string, value: ParsedJson): boolean {
  const name = snakeCase(key);
  if (!STAGES_KEY.test(name) || (name === 'stage' && !isObject(value))) return false;
  const hasCountKeys = (item: ParsedJson): boolean => isObject(item) && membersLike(item, COUNT_KEY).length > 0;
  const inner = Array.isArray(value) || isObject(value) ? [...value.values()] : [];
  return holdsNumbers(value) || hasCountKeys(value) || inner.some(hasCountKeys);
}

/** Stages come as a list, as an object by name, as one object of counts, or as counts among the other keys. */
export function readStages(holder: ParsedObject): Stage[] {
  const grain = firstText(holder, ['grain']) ?? null;
  const stages = [...holder].flatMap(([key, value]) => {
    if (!holdsStages(key, value)) return [];
    if (Array.isArray(value)) return value.map((item, at) => readStage(key, item, `stage ${at + 1}`, grain));
    const isOne = !isObject(value) || membersLike(value, COUNT_KEY).length + membersLike(value, STAGES_KEY).length > 0;
    if (isOne) return [readStage(key, value, 'run', grain)];
    const sharedGrain = firstText(value, ['grain']) ?? grain;
    const named = [...value].filter(([name]) => snakeCase(name) !== 'grain');
    return named.map(([name, item]) => readStage(key, item, name, sharedGrain));
  });
  const loose = membersLike(holder, COUNT_KEY).filter(([, value]) => isNumber(value));
  if (loose.length === 0) return stages;
  return [...stages, readStage(loose[0][0], new Map(loose), firstText(holder, ['stage']) ?? 'run', grain)];
}

export function checkStage(stage: Stage): CheckedStage {
  const { extracted, accepted, quarantined, deleted, published } = stage;
  const term = (count: number, word: string): string => `${formatCount(count)} ${word}`;
  const line = (left: number, word: string, right: number, terms: string[]): CheckedStage['arithmetic'][number] => {
    const sum = terms.join(' + ');
    if (left === right) return { holds: true, text: `${term(left, word)} = ${sum}` };
    const total = terms.length > 1 ? ` = ${formatCount(right)}` : '';
    return {
      holds: false,
      text: `${term(left, word)}, but ${sum}${total} (off by ${formatCount(Math.abs(left - right))})`,
    };
  };
  const parts = [term(accepted, 'accepted'), term(quarantined, 'quarantined'), term(deleted, 'deleted')];
  const arithmetic = [line(extracted, 'extracted', accepted + quarantined + deleted, parts)];
  if (published !== null) arithmetic.push(line(published, 'published', accepted, parts.slice(0, 1)));
  return { ...stage, arithmetic, balances: arithmetic.every(({ holds }) => holds) };
}
