// A browser will not lay out an element much taller than 30 million pixels, and is imprecise well before that. A longer
// list gets a shorter scroll track, and positions are scaled between the two.

const TALLEST_TRACK = 4_000_000;

interface ScrollScale {
  /** The height of the element that makes the scroll bar. */
  readonly track: number;
  /** The furthest that the content can be scrolled. */
  readonly furthest: number;
  /** Content pixels for each pixel of the track: 1 unless the list is very long. */
  readonly ratio: number;
}

export function scrollScale(contentHeight: number, viewHeight: number): ScrollScale {
  const track = Math.min(contentHeight, TALLEST_TRACK);
  const furthest = Math.max(0, contentHeight - viewHeight);
  return { track, furthest, ratio: track < contentHeight ? furthest / (track - viewHeight) : 1 };
}
