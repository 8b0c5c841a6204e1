import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { makeFen, positionOf, START_FEN } from '../../../src/chess/fen/fen';
import { makeUci, parseUci } from '../../../src/chess/move';
import { ALL_LETTERS } from '../../../src/chess/notation/letters';
import { readMove } from '../../../src/chess/notation/read-move';
import { makeSan } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { Random } from '../../../tools/random';

const STARTS = [
  START_FEN,
  'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
  'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1',
  '1k6/8/8/8/4Q2Q/8/K7/1N1N3Q w - - 0 1',
  '4k3/8/8/2PpP3/1b6/2N5/8/4K1N1 w - d6 0 1',
];

function positions(plies: number): Position[] {
  const random = new Random(1);
  return STARTS.flatMap((fen) => {
    const line = [positionOf(fen)];
    for (let last = line[0]; line.length < plies && last.legalMoves().length > 0; last = line.at(-1)) {
      line.push(last.play(random.pick(last.legalMoves())));
    }
    return line;
  });
}

test('every legal move is written as chess.js writes it', () => {
  const written = positions(12).flatMap((position) => {
    const ours = position.legalMoves().map((move) => [makeUci(move), makeSan(position, move)]);
    const theirs = new Chess(makeFen(position)).moves({ verbose: true }).map(({ lan, san }) => [lan, san]);
    expect(Object.fromEntries(ours), makeFen(position)).toEqual(Object.fromEntries(theirs));
    return ours.map(([, san]) => san);
  });
  expect(written.length).toBeGreaterThan(1200);
  expect(written).toEqual(expect.arrayContaining(['O-O-O', 'Qh4e1', 'Q1h2+', 'Ndc3', 'cxd6', 'Qb7#']));
});

test('a move reads back in the letters that it was written in', () => {
  const some = positions(2);
  expect(some.length).toBe(10);
  for (const letters of ALL_LETTERS) {
    for (const position of some) {
      const moves = position.legalMoves();
      const read = moves.map((move) => readMove(position, makeSan(position, move, letters), { letters }));
      expect(read, letters).toEqual(moves.map((move) => ({ move })));
    }
  }
});

test('an illegal move is never written', () => {
  const start = Position.start();
  const e4 = parseUci(start.legalMoves(), 'e2e4');
  expect(() => makeSan(start.play(e4), e4)).toThrow('not legal');
});
