import { expect, test } from 'vitest';
import { lineMap } from '../../src/extension/worker/line-map';

test.each([
  ['an insertion', 'x\na\nb\ny\nc', [2, 3, 5]],
  ['a deletion', 'a\nc', [1, undefined, 2]],
  ['a line being typed in', 'x\na\nbb\nc', [2, 3, 4]],
  ['other line ends', 'a\r\nb\r\nc', [1, 2, 3]],
])('lines are followed through %s', (_, text, expected) => {
  expect([1, 2, 3].map(lineMap('a\nb\nc', text))).toEqual(expected);
});
