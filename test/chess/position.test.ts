import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { isCastling, makeUci, NULL_MOVE } from '../../src/chess/move';
import { outcomeOf } from '../../src/chess/outcome';
import { ROLES } from '../../src/chess/piece';
import { Position } from '../../src/chess/position';
import { gameOf, KIWIPETE, positionOf, randomGames } from '../core/games';
import { describeShared, sharedPath } from '../shared-data';

describe('perft', () => {
  it.each([
    ['rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -', 5, 4865609],
    [KIWIPETE, 4, 4085603],
    ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -', 6, 11030083],
    ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -', 4, 422333],
    ['bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -', 4, 326672],
    ['R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -', 1, 218],
  ])('gives the published count for %s', (fen, depth, count) => {
    expect(positionOf(fen).perft(depth)).toBe(count);
  });

  it('refuses a depth that its stack cannot hold', () => {
    expect(() => Position.start().perft(33)).toThrow(/0 to 32/);
  });
});

describeShared('the perft corpus', () => {
  it.each(['standard.epd', 'fischer.epd'])('gives each count in %s up to 200,000', (name) => {
    const lines = readFileSync(sharedPath('corpus', 'perft', name), 'utf8')
      .trim()
      .split('\n');
    expect(lines.length).toBeGreaterThan(100);
    for (const line of lines) {
      const position = positionOf(line.slice(0, line.indexOf(';')));
      for (const [, depth, count] of line.matchAll(/D(\d+) (\d+)/g)) {
        if (Number(count) <= 200_000) expect(position.perft(Number(depth)), line).toBe(Number(count));
      }
    }
  });
});

describe('over random games', () => {
  it('agrees with chess.js on the moves, the FEN and the outcome', () => {
    fc.assert(
      fc.property(randomGames(200), ({ start, moves, positions }) => {
        const oracle = new Chess(makeFen(start));
        moves.forEach((move, ply) => {
          const position = positions[ply];
          if (ply % 4 === 0) {
            const expected = oracle.moves({ verbose: true }).map(({ lan }) => lan);
            expect(
              position
                .legalMoves()
                .map((legal) => makeUci(legal))
                .sort(),
            ).toEqual(expected.sort());
          }
          const uci = makeUci(move);
          const played = oracle.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
          expect(position.isCapture(move)).toBe(played.captured !== undefined);
          expect(makeFen(positions[ply + 1])).toBe(oracle.fen());
          expect(positions[ply + 1].inCheck).toBe(oracle.inCheck());
        });
        expect(outcomeOf(start, moves) !== undefined).toBe(oracle.isGameOver());
      }),
      { seed: 1, numRuns: 16 },
    );
  });

  it('finds the moves to a square that the full list has', () => {
    fc.assert(
      fc.property(randomGames(120), ({ positions }) => {
        for (const position of positions) {
          const targeted = ROLES.flatMap((role) =>
            Array.from({ length: 64 }, (_, to) => position.legalMovesTo(role, to)),
          );
          expect(targeted.flat().sort()).toEqual(
            position
              .legalMoves()
              .filter((move) => !isCastling(move))
              .sort(),
          );
        }
      }),
      { seed: 2, numRuns: 25 },
    );
  });
});

describe('outcomes', () => {
  const SHUFFLE = 'g1f3 g8f6 f3g1 f6g8';
  it.each([
    ['startpos', 'f2f3 e7e5 g2g4 d8h4', { reason: 'checkmate', winner: 'black' }],
    ['7k/5Q2/6K1/8/8/8/8/8 b - -', '', { reason: 'stalemate' }],
    ['8/8/2b5/4k3/8/8/B7/K7 w - -', '', { reason: 'dead-material' }],
    ['8/8/1b6/4k3/8/8/B7/K7 w - -', '', undefined],
    ['7k/8/6K1/8/8/8/8/R7 w - - 99 80', 'a1a2', { reason: 'fifty-moves' }],
    ['7k/8/6K1/8/8/8/8/R7 w - - 99 80', 'a1a8', { reason: 'checkmate', winner: 'white' }],
    ['startpos', SHUFFLE, undefined],
    ['startpos', `${SHUFFLE} ${SHUFFLE}`, { reason: 'repetition' }],
  ])('judges %s after "%s"', (fen, line, outcome) => {
    const { start, moves } = gameOf(fen, line);
    expect(outcomeOf(start, moves)).toEqual(outcome);
  });
});

it('passes the turn on a null move, and forgets en passant', () => {
  const passed = positionOf('4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 5').play(NULL_MOVE);
  expect(makeFen(passed)).toBe('4k3/8/8/3pP3/8/8/8/4K3 b - - 1 5');
});
