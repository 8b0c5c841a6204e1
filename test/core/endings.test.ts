import { describe, expect, it } from 'vitest';
import { outcomeOf } from '../../src/chess/outcome';
import { Position } from '../../src/chess/position';
import { makeCore } from '../engine/selective/cores';
import { gameOf, positionOf } from './games';

const { core, search } = makeCore();

describe('mates a bare king within fifty moves', () => {
  it.each([
    ['a rook', '8/8/8/4k3/8/8/8/R3K3 w - -'],
    ['a queen', '8/8/8/4k3/8/8/8/Q6K b - -'],
    ['two bishops', '8/8/8/4k3/8/8/8/2B1KB2 w - -'],
    ['bishop and knight', '8/8/8/4k3/8/8/8/KBN5 w - -'],
    ['bishop and knight, from the wrong corner', '1nb1k3/8/8/8/8/8/8/K7 w - -'],
  ])('with %s', (_, fen) => {
    const start = positionOf(fen);
    const moves = [];
    while (!outcomeOf(start, moves)) {
      moves.push(search({ start, moves, limits: { nodes: 60_000 }, fresh: moves.length === 0 }).lines[0].moves[0]);
    }
    expect(outcomeOf(start, moves).reason).toBe('checkmate');
  });
});

describe('does not call a draw a win', () => {
  it.each([
    ['a bishop', '8/8/8/4k3/8/8/8/KB6 w - -'],
    ['two knights', '8/8/8/4k3/8/8/8/KNN5 w - -'],
    ['the wrong bishop', '7k/8/8/7P/8/3B4/8/4K3 w - -'],
    ['rook pawns', 'k7/8/8/P7/P7/8/8/4K3 w - -'],
    ['a pawn without the opposition', '8/4k3/8/4K3/4P3/8/8/8 w - -'],
    ['rook against bishop', '8/8/3b4/4k3/8/8/8/KR6 w - -'],
    ['rook against knight', '8/8/3n4/4k3/8/8/8/KR6 w - -'],
    ['rook and knight against rook', '7r/8/8/4k3/8/8/8/KRN5 w - -'],
    ["a queen against a bishop's pawn", '7K/8/8/3Q4/8/8/2p5/1k6 w - -'],
    ["a queen against a rook's pawn", '1K6/P7/8/8/3q4/8/8/7k b - -'],
    ['a knight against a pawn', '8/8/6p1/4k3/8/8/8/KN6 w - -'],
  ])('%s', (_, fen) => {
    const { score } = search({ ...gameOf(fen), limits: { nodes: 100_000 } }).lines[0];
    expect(Math.abs(score.cp)).toBeLessThan(50);
  });
});

it('wins 124,960 of the positions of king and pawn against king with the move, and 97,604 without', () => {
  // The published counts for this ending, of 163,328 and 168,024 legal positions.
  const wins = { white: 0, black: 0 };
  const isNear = (a, b) => Math.abs((a & 7) - (b & 7)) <= 1 && Math.abs((a >> 3) - (b >> 3)) <= 1;
  for (let index = 8 * 4096; index < 56 * 4096; index++) {
    const [pawn, king, defender] = [index >> 12, (index >> 6) & 63, index & 63];
    if (pawn % 8 > 3 || pawn === king || pawn === defender || isNear(king, defender)) continue;
    const board = [];
    board[pawn] = { color: 'white', role: 'pawn' };
    board[king] = { color: 'white', role: 'king' };
    board[defender] = { color: 'black', role: 'king' };
    const setup = { board, castlingRooks: [], halfmoves: 0, fullmoves: 1 };
    const blackToMove = Position.fromSetup({ ...setup, turn: 'black' });
    if (core.evaluate(blackToMove) > 0) wins.black += 2;
    if (!blackToMove.inCheck && core.evaluate(Position.fromSetup({ ...setup, turn: 'white' })) > 0) wins.white += 2;
  }
  expect(wins).toEqual({ white: 124_960, black: 97_604 });
});
