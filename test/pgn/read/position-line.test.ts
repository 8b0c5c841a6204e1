import { expect, test } from 'vitest';
import { checkPositionLine } from '../../../src/pgn/read/position-line';

const BOARD = '4k3/8/8/8/8/5N2/8/1N2K2R';

test.each([
  [`${BOARD} w KQkq - bm O-O; id "a";`, [`${BOARD} w K - bm O-O; id "a";`]],
  [`7,${BOARD} w K e6 3 9,1500`, [`7,${BOARD} w K - 3 9,1500`]],
  [`${BOARD} x K - 0 1`, [`${BOARD} w K - 0 1`, `${BOARD} b K - 0 1`]],
  [`${BOARD} w Kx - 0 1`, [`${BOARD} w K - 0 1`]],
  [`${BOARD} w K e9 0 1 ; note`, [`${BOARD} w K - 0 1 ; note`]],
  [`${BOARD} w K - -1 1`, [`${BOARD} w K - 0 1`]],
  ['4k3/8/8/8/8/8/8/K3R3 w - - 0 1', ['4k3/8/8/8/8/8/8/K3R3 b - - 0 1']],
  ['4k4/8/8/8/8/8/8/4K3 w', ['3k4/8/8/8/8/8/8/4K3 w', '4k3/8/8/8/8/8/8/4K3 w']],
  ['4k/8/8/8/8/8/8/4K3 w', ['7k/8/8/8/8/8/8/4K3 w', '4k3/8/8/8/8/8/8/4K3 w']],
  [`${BOARD} w K - bm Nd2;`, [`${BOARD} w K - bm Nbd2;`, `${BOARD} w K - bm Nfd2;`]],
  ['8/8/8/8/8/8/8/4K3 w', []],
])('the fixes of %j change only what is wrong', (line, repaired) => {
  const [{ start, end, suggestions = [] }] = checkPositionLine(line);
  expect(suggestions.map((text) => line.slice(0, start) + text + line.slice(end))).toEqual(repaired);
  expect(repaired.flatMap(checkPositionLine)).toEqual([]);
});

test.each(['', '# note', '\x1a', 'PuzzleId,FEN,Moves', 'fen\tscore'])('%j is no position, and no fault', (line) => {
  expect(checkPositionLine(line)).toEqual([]);
});
