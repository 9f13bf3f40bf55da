// Picks one of a workbook's sheets, or of a JSON object's lists.
import { TieoutError, type ErrorPlace } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { countExpected, listNames } from './columns.js';

export interface Candidate {
  readonly name: string;
  readonly columns: readonly string[];
}

export class SeveralSheets extends TieoutError {
  constructor(
    readonly names: readonly string[],
    problem: string,
    place: ErrorPlace,
  ) {
    super('several-sheets', problem, place);
  }
}

export function sheetNamed<T extends { readonly name: string }>(file: string, sheets: readonly T[], name: string): T {
  const exact = sheets.filter((sheet) => sheet.name === name);
  const fold = (text: string): string => text.trim().normalize('NFC').toLowerCase();
  const found = exact.length > 0 ? exact : sheets.filter((sheet) => fold(sheet.name) === fold(name));
  if (found.length === 1) return found[0];
  const problem = `There is ${found.length > 1 ? 'more than one' : 'no'} sheet ${quoted(name)}.`;
  const remedy = `Choose one of ${listNames(sheets.map((sheet) => sheet.name))}.`;
  throw new TieoutError('missing-sheet', problem, { file, remedy });
}

/** The candidates that have most of the expected columns: all of them, if none has any. */
export function bestCandidates<T extends Candidate>(candidates: readonly T[], expected: readonly string[]): T[] {
  const scores = candidates.map((candidate) => countExpected(candidate.columns, expected));
  const best = Math.max(...scores);
  return candidates.filter((_, at) => scores[at] === best);
}

export function onlyCandidate<T extends Candidate>(file: string, candidates: readonly T[], noun: string): T {
  if (candidates.length === 1) return candidates[0];
  const problem = `Several ${noun} could be meant: ${listNames(candidates.map((candidate) => candidate.name))}.`;
  throw new SeveralSheets(
    candidates.map(({ name }) => name),
    problem,
    {
      file,
      remedy:
        'Choose one: --sheet for records and imports, --source-sheet for a source, --mapping-sheet for a mapping.',
    },
  );
}
