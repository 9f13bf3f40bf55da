import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NODE_HEIGHT, layOut } from '../../renderer/runs/graph-layout.js';

const graphs = (keeps) =>
  fc.array(fc.integer({ min: 60, max: 270 }), { minLength: 1, maxLength: 25 }).chain((widths) => {
    const node = fc.nat(widths.length - 1);
    const edges = fc.array(fc.tuple(node, node), { maxLength: 40 });
    return fc.tuple(
      fc.constant(widths),
      edges.map((all) => all.filter(keeps)),
    );
  });
const options = { seed: 3, numRuns: 100 };

it('keeps the nodes of any graph apart and on the sheet', () => {
  const property = fc.property(
    graphs(([from, to]) => from !== to),
    ([widths, edges]) => {
      const { boxes, paths, width, height } = layOut(widths, edges);
      const overlap = (a, b) => a !== b && a.top === b.top && a.left < b.left + b.width && b.left < a.left + a.width;
      const isOff = (box) =>
        !(box.left >= 0 && box.top >= 0 && box.left + box.width <= width && box.top + NODE_HEIGHT <= height);
      expect(boxes.filter((box) => isOff(box) || boxes.some((other) => overlap(box, other)))).toEqual([]);
      expect(paths.join()).not.toContain('NaN');
    },
  );
  fc.assert(property, options);
});

it('points every edge downward where there is no cycle', () => {
  const property = fc.property(
    graphs(([from, to]) => from > to),
    ([widths, edges]) => {
      const { boxes } = layOut(widths, edges);
      expect(edges.filter(([from, to]) => boxes[from].top >= boxes[to].top)).toEqual([]);
    },
  );
  fc.assert(property, options);
});

it('runs no edge behind a node', () => {
  const property = fc.property(
    graphs(([from, to]) => from > to),
    ([widths, edges]) => {
      const { boxes, paths } = layOut(widths, edges);
      const hitsNode = ([x1, y1], [x2, y2]) =>
        boxes.some(
          ({ left, top, width }) =>
            Math.max(x1, x2) > left && Math.min(x1, x2) < left + width && y2 > top && y1 < top + NODE_HEIGHT,
        );
      for (const path of paths) {
        const ends = path.match(/[MLC][^MLC]*/g).map((part) => part.slice(1).split(' ').slice(-2).map(Number));
        expect(ends.slice(1).filter((end, at) => hitsNode(ends[at], end))).toEqual([]);
      }
    },
  );
  fc.assert(property, options);
});
