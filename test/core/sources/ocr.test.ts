import { expect, it } from 'vitest';
import { liftRules } from '../../../core/sources/ocr/ruled-lines.js';

const SIDE = 300;

function drawn(...boxes) {
  const grey = new Uint8Array(SIDE * SIDE).fill(255);
  for (const [left, top, right, bottom] of boxes)
    for (let y = top; y < bottom; y++) grey.fill(0, y * SIDE + left, y * SIDE + right);
  return grey;
}

it("lifts a cell's rules out of a scan, and leaves a letter's stem and a filled band", () => {
  const kept = [
    [100, 30, 104, 70],
    [10, 200, 290, 250],
  ];
  const grey = drawn([10, 20, 290, 22], [10, 80, 290, 82], [50, 20, 52, 82], ...kept);
  const { across, down } = liftRules(grey, SIDE);
  expect(across.map(({ at }) => at)).toEqual([20, 21, 80, 81]);
  expect(down.map(({ at }) => at)).toEqual([50, 51]);
  expect(Buffer.compare(grey, drawn(...kept))).toBe(0);
});
