// Takes a table's ruled lines out of a scan. Tesseract misreads what touches them, and they say where cells end.

/** A straight run of ink, in pixels: on row or column `at`, from `from` up to `to`. */
export interface InkRun {
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** At 300 dpi. */
const LONGER_THAN_LETTERS = 150;
const LOWEST_CELL = 24;
const THICKEST = 16;
const INK = 170;

/** Runs of pixels that pass, along each of `count` rows or columns, which begin `apart` and go on by `step`. */
function runsOf(
  count: number,
  apart: number,
  length: number,
  step: number,
  passes: (pixel: number) => boolean,
  shortest: number,
): InkRun[] {
  const runs: InkRun[] = [];
  for (let at = 0; at < count; at++) {
    for (let to = 0, from = 0; to <= length; to++) {
      if (to < length && passes(at * apart + to * step)) continue;
      if (to - from >= shortest) runs.push({ at, from, to });
      from = to + 1;
    }
  }
  return runs;
}

/** Whitens them in `grey`, and gives them. A filled band is left, since it may bear white words. */
export function liftRules(grey: Uint8Array, width: number): { across: InkRun[]; down: InkRun[] } {
  const height = grey.length / width;
  const isInk = (pixel: number): boolean => grey[pixel] < INK;
  const isThin = (pixel: number, step: number): boolean => {
    let [before, after] = [0, 0];
    while (before <= THICKEST && isInk(pixel - (before + 1) * step)) before++;
    while (after <= THICKEST && isInk(pixel + (after + 1) * step)) after++;
    return before + after < THICKEST;
  };
  const isRule = ({ at, from, to }: InkRun, apart: number, step: number): boolean =>
    [0.2, 0.35, 0.5, 0.65, 0.8].filter((share) =>
      isThin(at * apart + Math.floor(from + share * (to - from)) * step, apart),
    ).length > 2;

  const across = runsOf(height, width, width, 1, isInk, LONGER_THAN_LETTERS).filter((run) => isRule(run, width, 1));
  const isAcross = new Uint8Array(grey.length);
  for (const { at, from, to } of across) isAcross.fill(1, at * width + from, at * width + to);
  // A letter's stem can be as tall as a cell, but does not join two rules.
  const joinsRules = ({ at, from, to }: InkRun): boolean =>
    isAcross[from * width + at] + isAcross[(to - 1) * width + at] === 2;
  const down = runsOf(width, 1, height, width, isInk, LOWEST_CELL).filter(
    (run) => (run.to - run.from >= LONGER_THAN_LETTERS || joinsRules(run)) && isRule(run, 1, width),
  );

  for (const { at, from, to } of across) grey.fill(255, at * width + from, at * width + to);
  for (const { at, from, to } of down) for (let y = from; y < to; y++) grey[y * width + at] = 255;
  return { across, down };
}
