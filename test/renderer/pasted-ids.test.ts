import { expect, it } from 'vitest';
import { pastedIds } from '../../renderer/evidence/pasted-ids.js';

it.each([
  ['007\r\n1E5\r\n\r\n007\r\n', ['007', '1E5']],
  ['a\tb', ['a', 'b']],
  ['a, b;c', ['a', 'b', 'c']],
  ["'a',\n'b',\n", ['a', 'b']],
  ['Lot 1, Block 2\nLot 3', ['Lot 1, Block 2', 'Lot 3']],
  ['048 217 009', ['048 217 009']],
  [' ', []],
])('reads %j', (text, ids) => {
  expect(pastedIds(text)).toEqual(ids);
});
