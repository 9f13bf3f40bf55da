// Which steps would make a source's cells into what a pipeline claimed. Only the analyst's side guesses so.
import { compileSteps } from './steps.js';

export interface StepSuggestion {
  readonly steps: readonly string[];
  /** How many of those given match after these steps. */
  readonly mended: number;
}

const TRIED = 100;
const DATES = [
  'MM/dd/yyyy',
  'dd/MM/yyyy',
  'dd.MM.yyyy',
  'yyyyMMdd',
  'yyyy/MM/dd',
  'MM/dd/yy',
  'MM-dd-yyyy',
  'dd-MMM-yyyy',
  'd MMMM yyyy',
  'MMMM d, yyyy',
  'MMM d, yyyy',
  'yyyy-MM-dd HH:mm:ss',
  "yyyy-MM-dd'T'HH:mm:ss",
];
const CUTS = ['^(\\S+)', '^(.*?)(?: - |$)', '^([^(]*[^(\\s])', '^([^-]+)', '^([^,]+)', '^([^/]+)', '^0*(.+)'];

function spread<T>(items: readonly T[]): T[] {
  const stride = Math.ceil(items.length / TRIED);
  return items.filter((_, at) => at % stride === 0);
}

function commonest<T>(items: readonly T[]): T[] {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts.keys()].sort((one, other) => counts.get(other)! - counts.get(one)!).slice(0, 1);
}

/** Lists of steps that are worth trying on these cells, the shortest first. */
function candidates(cells: readonly string[], claimed: readonly string[]): string[][] {
  const claimedText = claimed.join('');
  const dropped = [...new Set(cells.join('').match(/[^\p{L}\p{N}]/gu))].filter((mark) => !claimedText.includes(mark));
  const decimals = commonest(
    claimed.flatMap((text) => /^-?\d+(?:\.(\d{1,30}))?$/.exec(text)?.slice(1) ?? []).map((part) => part?.length ?? 0),
  );
  const widths = commonest(
    claimed.filter((text) => text.startsWith('0') && text.length <= 100).map(({ length }) => length),
  );
  const stages = [
    cells.some((cell) => cell !== cell.trim()) ? ['trim'] : [],
    [
      ...(dropped.length > 0 ? [`remove:${dropped.slice(0, 20).join('')}`] : []),
      ...decimals.map((count) => `number:${count}`),
      ...(claimed.some((text) => /^\d{4}-\d\d-\d\d$/.test(text)) ? DATES.map((pattern) => `date:${pattern}`) : []),
      ...CUTS.map((pattern) => `extract:${pattern}`),
    ],
    claimedText === claimedText.toUpperCase() ? ['upper'] : claimedText === claimedText.toLowerCase() ? ['lower'] : [],
    widths.map((width) => `pad:${width}`),
    commonest(claimed.filter((text, at) => cells[at]?.trim() === '' && text.trim() !== '' && text.length <= 100)).map(
      (text) => `default:${text}`,
    ),
  ];
  return stages
    .reduce<string[][]>(
      (lists, stage) => [...lists, ...stage.flatMap((step) => lists.map((list) => [...list, step]))],
      [[]],
    )
    .sort((one, other) => one.length - other.length);
}

function best<T>(
  lists: readonly string[][],
  items: readonly T[],
  cellOf: (item: T) => string,
  matches: (item: T, result: string) => boolean,
): StepSuggestion | undefined {
  const mendedBy = (specs: readonly string[], tried: readonly T[]): number => {
    const steps = compileSteps(specs);
    return tried.filter((item) => {
      const result = steps.apply(cellOf(item));
      return typeof result === 'string' && matches(item, result);
    }).length;
  };
  const sample = spread(items);
  const scores = lists.map((specs) => mendedBy(specs, sample));
  const steps = lists[scores.indexOf(Math.max(...scores))];
  return steps.length === 0 ? undefined : { steps, mended: mendedBy(steps, items) };
}

/** For values: each pair is a record's cell in the source, and the raw value that was claimed instead. */
export function suggestSteps(pairs: readonly (readonly [cell: string, claimed: string])[]): StepSuggestion | undefined {
  const sample = spread(pairs);
  const lists = candidates(
    sample.map(([cell]) => cell),
    sample.map(([, claimed]) => claimed),
  );
  return best(
    lists,
    pairs,
    ([cell]) => cell,
    ([, claimed], result) => claimed === result,
  );
}

/** For ids, which cannot be paired: the source's ids that no record has, and the records' ids that the source lacks. */
export function suggestIdSteps(cells: readonly string[], claimed: ReadonlySet<string>): StepSuggestion | undefined {
  const filled = cells.filter((cell) => cell.trim() !== '');
  const lists = candidates(spread(filled), spread([...claimed]));
  return best(
    lists,
    filled,
    (cell) => cell,
    (_, result) => claimed.has(result),
  );
}
