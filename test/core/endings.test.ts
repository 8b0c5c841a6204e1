import { describe, expect, it } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { makeUci } from '../../src/chess/move';
import { outcomeOf } from '../../src/chess/outcome';
import { ENDINGS } from '../../tools/endings/generator';
import { randomEnding } from '../../tools/endings/positions';
import { Random } from '../../tools/random';
import { makeCore } from '../engine/selective/cores';
import { gameOf, positionOf } from './games';

const { core, search } = makeCore();

const analyse = (fen, line = '', request = {}) => search({ ...gameOf(fen, line), limits: { depth: 1 }, ...request });
const scoreOf = (fen, line?) => analyse(fen, line).lines[0].score;
const winnerOf = (fen, line?) => Math.sign(Object.values(scoreOf(fen, line))[0]);

it('gives each position the best result that one of its moves leads to', () => {
  const random = new Random(1);
  const forMover = (position) => Math.sign(core.evaluate(position)) * (position.turn === 'white' ? 1 : -1) + 0;
  const seen = { '-1': 0, 0: 0, 1: 0 };
  for (const { name } of ENDINGS.flatMap((ending) => new Array(20).fill(ending))) {
    const position = randomEnding(name, random);
    const best = Math.max(...position.legalMoves().map((move) => 0 - forMover(position.play(move))));
    expect(forMover(position), makeFen(position)).toBe(best);
    seen[best]++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
});

describe('knows at depth 1', () => {
  // The results are those of the Syzygy tables.
  it.each([
    ["Réti's draw", '7K/8/k1P5/7p/8/8/8/8 w - -', 0],
    ["Saavedra's win", '8/8/1KP5/3r4/8/8/8/k7 w - -', 1],
    ['a knight and pawn that cannot get on', 'k7/P7/2N5/2K5/8/8/8/8 w - -', 0],
    ['the wrong bishop', '7k/8/8/7P/8/3B4/8/4K3 w - -', 0],
    ["a queen against a bishop's pawn", '7K/8/8/3Q4/8/8/2p5/1k6 w - -', 0],
    ['a pawn without the opposition', '8/4k3/8/4K3/4P3/8/8/8 w - -', 0],
    ['a capture en passant that wins', 'k7/8/8/8/Pp2K3/8/8/8 b - a3', -1],
    ['the same without it', 'k7/8/8/8/Pp2K3/8/8/8 b - -', 0],
    ['a capture en passant that saves the game', '8/8/8/8/PpK5/8/4k3/8 b - a3', 0],
    ['the same without it', '8/8/8/8/PpK5/8/4k3/8 b - -', 1],
    ['castling that wins a rook', '3k4/8/8/8/8/8/1r6/R3K3 w Q -', 1],
    ['the same without the right', '3k4/8/8/8/8/8/1r6/R3K3 w - -', 0],
  ])('%s', (_, fen, winner) => {
    expect(winnerOf(fen)).toBe(winner);
  });

  it.each([
    ['bishop and knight', '8/8/8/8/8/7B/8/Nk5K w - -', 33],
    ['queen against rook', '8/8/8/8/2r5/8/2k5/K6Q w - -', 35],
    ['rook against knight', '8/8/6R1/2K5/n7/8/8/3k4 w - -', 40],
  ])('the longest published mate with %s', (_, fen, mate) => {
    const { lines, exact } = analyse(fen);
    expect([lines[0].score, lines[0].moves.length, exact]).toEqual([{ mate }, 2 * mate - 1, true]);
    expect(outcomeOf(positionOf(fen), lines[0].moves)).toEqual({ reason: 'checkmate', winner: 'white' });
  });

  it('which capture leads to a won ending', () => {
    const { lines, exact } = analyse('8/8/8/8/1k6/3n1n2/8/K2Q4 w - -');
    expect([lines[0].score.cp > 900, exact]).toEqual([true, undefined]);
  });
});

describe('with a running fifty-move clock', () => {
  it('wins only if the mate comes in time', () => {
    expect(scoreOf('8/8/8/4k3/8/8/8/R3K3 w - - 73 80')).toEqual({ mate: 14 });
    expect(scoreOf('8/8/8/4k3/8/8/8/R3K3 w - - 74 80')).toEqual({ cp: 0 });
  });

  it('or a capture, which here takes 59 plies', () => {
    expect(winnerOf('8/8/8/8/2r5/8/2k5/K6Q w - - 41 80')).toBe(1);
    expect(winnerOf('8/8/8/8/2r5/8/2k5/K6Q w - - 42 80')).toBe(0);
  });
});

it('avoids a third repetition when winning, and takes it when losing', () => {
  const fen = '8/8/8/4k3/8/8/8/R3K3 w - -';
  const [best, reply] = analyse(fen).lines[0].moves.map((move) => makeUci(move));
  const back = (move) => move.slice(2) + move.slice(0, 2);
  const round = `${best} ${reply} ${back(best)}`;
  const [line] = analyse(fen, `${round} ${back(reply)} ${round}`).lines;
  expect([line.score, makeUci(line.moves[0])]).toEqual([{ cp: 0 }, back(reply)]);
  const [other] = analyse(fen, `${round} ${back(reply)} ${round} ${back(reply)}`).lines;
  expect(makeUci(other.moves[0])).not.toBe(best);
  expect(other.score.mate).toBeGreaterThan(0);
});

it('prefers a mate that the search finds to the quickest promotion', () => {
  const { lines } = analyse('7k/P7/6K1/8/8/8/8/1R6 w - -', '', { limits: { depth: 4 }, lines: 4 });
  expect(lines.map(({ score }) => score.mate)).toEqual([1, 1, 1, 2]);
});

it('keeps its rook in a drawn ending', () => {
  const fen = '8/8/3b4/4k3/8/8/8/KR6 w - -';
  const [{ moves }] = analyse(fen).lines;
  expect(moves.length).toBeGreaterThan(3);
  expect(moves.some((move, ply) => positionOf(fen).playAll(moves.slice(0, ply)).isCapture(move))).toBe(false);
});

describe('mates against its own best defence', () => {
  it.each([
    ['with bishop and knight', '1nb1k3/8/8/8/8/8/8/K7 w - -', 'black', 1],
    ['with queen against rook, and no ply to spare', '8/8/8/8/2r5/8/2k5/K6Q w - - 41 80', 'white', 1],
    ['with rook against pawn', '8/6K1/8/1kp5/8/8/8/7R w - -', 'white', 6],
    ['with pawn against rook', '8/8/8/8/5R2/2pk4/5K2/8 b - -', 'black', 6],
    ['with pawn against pawn', '8/8/8/k7/8/K7/6pP/8 w - -', 'black', 6],
    ['with one pawn', '8/8/8/8/8/1k6/6P1/7K w - -', 'white', 6],
    ['with five men', '8/8/8/4k3/8/8/8/KBNN4 w - -', 'white', 8],
  ])('%s', (_, fen, winner, depth) => {
    const start = positionOf(fen);
    const moves = [];
    while (!outcomeOf(start, moves))
      moves.push(search({ start, moves, limits: { depth }, fresh: false }).lines[0].moves[0]);
    expect(outcomeOf(start, moves)).toEqual({ reason: 'checkmate', winner });
  });
});

describe('does not call a draw with more men a win', () => {
  it.each([
    ['the wrong bishop', '7k/8/8/7P/7P/3B4/8/4K3 w - -'],
    ['rook pawns', 'k7/8/8/P7/P7/P7/8/4K3 w - -'],
    ['rook and knight against rook', '7r/8/8/4k3/8/8/8/KRN5 w - -'],
    ['rook and pawn against queen', '6k1/6p1/5r2/3K4/8/8/8/4Q3 w - -'],
    ['the same with a centre pawn, for White', '3q4/8/8/8/5k2/4R3/3PK3/8 b - -'],
    ['bishop and knight against queen', '7k/6b1/8/4n3/8/8/4K3/3Q4 w - -'],
    ["Vančura's defence", 'R7/6k1/P1r5/4K3/8/8/8/8 w - -'],
    ["a bishop against rook and rook's pawn", '7k/R7/7P/6K1/8/8/2b5/8 w - -'],
    ['a pawn against bishop and pawn', '1k6/1p6/1P6/2K5/8/8/5B2/8 w - -'],
  ])('%s', (_, fen) => {
    expect(Math.abs(analyse(fen, '', { limits: { nodes: 100_000 } }).lines[0].score.cp)).toBeLessThan(50);
  });
});

it('fades a lead that a wall of pawns makes useless', () => {
  const scoreAt = (depth) =>
    analyse('4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/3BKB2 w - -', '', { limits: { depth } }).lines[0].score.cp;
  expect(scoreAt(4)).toBeGreaterThan(100);
  expect(scoreAt(32)).toBeLessThan(50);
});

describe('still calls a win what only looks like a fortress', () => {
  it.each([
    ["rook and rook's pawn against queen", 'k7/p7/1r6/3K4/8/8/8/4Q3 w - -'],
    ['two rooks against one', '8/8/3k4/4r3/8/8/3K4/RR6 w - -'],
    ["Lucena's position", '1K1k4/1P6/8/8/8/8/r7/2R5 w - -'],
  ])('%s', (_, fen) => {
    expect(analyse(fen, '', { limits: { nodes: 100_000 } }).lines[0].score.cp).toBeGreaterThan(250);
  });
});
