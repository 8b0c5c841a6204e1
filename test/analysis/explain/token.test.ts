import { expect, test } from 'vitest';
import { REASON_KINDS } from '../../../src/analysis/explain/reason';
import { STORED_KINDS, unpackPoint } from '../../../src/analysis/explain/token';
import { positionOf } from '../../../src/chess/fen/fen';
import { makeSanLine } from '../../../src/chess/notation/san';
import { drawn } from './evidence';

const start = positionOf('6k1/p7/8/8/3n4/8/7P/R5K1 w - - 0 1');

test('every kind can be stored', () => {
  expect(STORED_KINDS.toSorted()).toEqual(Object.keys(REASON_KINDS).sort());
});

test('a token that a file holds keeps its meaning', () => {
  const point = unpackPoint(start, 'AFG.BBCA.bM', 'Blunder. Loses a rook.');
  expect(point).toMatchObject({ kind: 'fork', direction: 'allows', material: 5, text: 'Loses a rook.' });
  expect(makeSanLine(start, point?.line ?? [])).toEqual(['Rc1', 'Ne2+', 'Kf2', 'Nxc1']);
  expect(drawn(point?.shapes ?? [])).toEqual(['red d4e2']);
});

test.each(['', 'Z.A', 'AAG', 'AAG.A.__AA'])('the damaged token "%s" gives nothing', (token) => {
  expect(unpackPoint(start, token, '')).toBeUndefined();
});
