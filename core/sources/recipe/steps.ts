// What a pipeline did to a cell: a closed set of steps, applied in order. docs/format.md is their specification, and a
// step's results are frozen once it is released. Only `default` changes a blank cell.
import { createRequire } from 'node:module';
import type * as Re2 from 're2js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { splitStep, type StepRefusal, type StepResult } from '../portable/step-words.js';
import { dateStep } from './date-step.js';
import { numberStep } from './number-step.js';

export type { StepRefusal, StepResult };

export const MAX_STEPS = 20;
const MAX_STEP_LENGTH = 500;
const MAX_WIDTH = 200;
const MAX_DECIMALS = 30;
/** A pattern's time is linear in the cell, and in this. */
const MAX_PATTERN_SIZE = 5000;

/** Undefined for a cell that the step cannot take. */
export type Step = (cell: string) => string | undefined;
/** Gives the step, or what is wrong with its argument. */
type StepMaker = (argument: string) => Step | string;

function wholeNumber(argument: string, least: number, most: number, make: (number: number) => Step): Step | string {
  const isGood = /^\d+$/.test(argument) && +argument >= least && +argument <= most;
  return isGood ? make(+argument) : `It needs a whole number from ${least} to ${most}.`;
}

function removeStep(characters: string): Step {
  const escaped = Array.from(characters, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
  const any = new RegExp(`[${escaped.join('')}]`, 'gu');
  return (cell) => cell.replace(any, '');
}

function padStep(width: number): Step {
  return (cell) => {
    let length = cell.length;
    for (let at = 0; at < cell.length; at++) if (cell.codePointAt(at)! > 0xffff) length--;
    return length < width ? '0'.repeat(width - length) + cell : cell;
  };
}

function extractStep(source: string): Step | string {
  const { RE2JS, RE2JSException } = createRequire(import.meta.url)('re2js') as typeof Re2;
  let pattern: Re2.RE2JS;
  try {
    pattern = RE2JS.compile(source);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return /\\[1-9k]|\(\?(<?[=!]|P=)/.test(source)
      ? 'A pattern that looks ahead, looks behind or refers back cannot run in linear time.'
      : `Its pattern cannot be read: ${error.message.replace(/^error parsing regexp: /, '')}.`;
  }
  if (pattern.groupCount() === 0) return 'Its pattern needs brackets round the part to keep.';
  if (pattern.programSize() > MAX_PATTERN_SIZE) return 'Its pattern repeats too much to run quickly.';
  return (cell) => {
    const matcher = pattern.matcher(cell);
    return (matcher.find() ? matcher.group(1) : null) ?? undefined;
  };
}

const PLAIN = new Map<string, Step>([
  ['trim', (cell) => cell.trim()],
  ['upper', (cell) => cell.toUpperCase()],
  ['lower', (cell) => cell.toLowerCase()],
]);

const WITH_ARGUMENT = new Map<string, { readonly example: string; readonly make: StepMaker }>([
  ['remove', { example: 'remove:-', make: removeStep }],
  ['pad', { example: 'pad:9', make: (width) => wholeNumber(width, 1, MAX_WIDTH, padStep) }],
  ['extract', { example: 'extract:^(\\S+)', make: extractStep }],
  ['number', { example: 'number:2', make: (decimals) => wholeNumber(decimals, 0, MAX_DECIMALS, numberStep) }],
  ['date', { example: 'date:MM/dd/yyyy', make: dateStep }],
  ['default', { example: 'default:UNZONED', make: (text) => (isEmpty(text) ? 'It needs some text.' : () => text) }],
]);

function isEmpty(cell: string): boolean {
  const first = cell.charCodeAt(0);
  return !(first > 32 && first < 127) && cell.trim() === '';
}

function compileStep(spec: string): Step {
  const { name, argument } = splitStep(spec);
  const plain = PLAIN.get(name);
  const other = WITH_ARGUMENT.get(name);
  if (!plain && !other) {
    const examples = [...PLAIN.keys(), ...Array.from(WITH_ARGUMENT.values(), ({ example }) => example)];
    throw new TieoutError('unknown-step', `${quoted(spec)} is not a step.`, {
      remedy: `The steps are written like these: ${examples.join(', ')}.`,
    });
  }
  let step: Step | string;
  if (plain) step = argument === undefined ? plain : 'It takes nothing after its name.';
  else if (!argument) step = 'It needs something after a colon.';
  else if (spec.length > MAX_STEP_LENGTH) step = `It is longer than ${MAX_STEP_LENGTH} characters.`;
  else step = other!.make(argument);
  if (typeof step === 'string') {
    throw new TieoutError('bad-step', `The step ${quoted(spec)} cannot be used. ${step}`, {
      remedy: `Write it like ${other?.example ?? name}.`,
    });
  }
  const run = step;
  if (name === 'trim') return run;
  return name === 'default'
    ? (cell) => (isEmpty(cell) ? run(cell) : cell)
    : (cell) => (isEmpty(cell) ? cell : run(cell));
}

export interface Steps {
  readonly specs: readonly string[];
  /** Give '' for a cell whose word means blank. Adds one to `changed[n]` if step n changes the cell. */
  apply(cell: string, changed?: number[]): string | StepRefusal;
  /** Each step's result, up to one that cannot take the cell. */
  trail(cell: string): StepResult[];
}

/** Throws `unknown-step` for a name that this release lacks, and `bad-step` for an argument that cannot be used. */
export function compileSteps(specs: readonly string[]): Steps {
  if (specs.length > MAX_STEPS) {
    throw new TieoutError('bad-step', `There are more than ${MAX_STEPS} steps.`, {
      remedy: 'Use a mapping table for what takes so many.',
    });
  }
  const steps = specs.map(compileStep);
  return {
    specs,
    apply(cell, changed) {
      for (let at = 0; at < steps.length; at++) {
        const result = steps[at](cell);
        if (result === undefined) return { step: specs[at], cell };
        if (changed && result !== cell) changed[at] = (changed[at] ?? 0) + 1;
        cell = result;
      }
      return cell;
    },
    trail(cell) {
      const results: StepResult[] = [];
      for (let at = 0, text: string | undefined = cell; at < steps.length && text !== undefined; at++) {
        text = steps[at](text);
        results.push({ step: specs[at], result: text ?? null });
      }
      return results;
    },
  };
}
