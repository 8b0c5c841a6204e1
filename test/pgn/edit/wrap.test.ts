import { expect, test } from 'vitest';
import { usableWidth } from '../../../src/pgn/edit/wrap';

test.each([
  [100, 100],
  ['100', 100],
  [10, 40],
  ['wide', 80],
  [null, 80],
  [{}, 80],
])('the width setting %j wraps at %i', (setting, width) => {
  expect(usableWidth(setting)).toBe(width);
});
