import { expect, test } from 'vitest';
import { combinationMotifs } from '../../../src/analysis/explain/facts/combination';
import { tacticOf } from '../../../src/analysis/explain/point';
import { sequenceOf } from '../../../src/analysis/explain/sequence';
import { positionOf } from '../../../src/chess/fen/fen';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import { opposite } from '../../../src/chess/piece';
import { scoreFor } from '../../../src/chess/score';
import { movesFrom } from './evidence';

/** The motifs with which the first move is answered. `position` is a board and the side that makes that move. */
function motifsAfter(position: string, sans: string): string[] {
  const start = positionOf(`${position} - - 0 1`);
  const attacker = opposite(start.turn);
  const moves = movesFrom(start, sans);
  const score = scoreFor(attacker, sans.endsWith('#') ? { mate: moves.length / 2 } : { cp: 500 });
  const sequence = sequenceOf('allows', start, attacker, { score, moves });
  return [...new Set(combinationMotifs(sequence).map(({ kind }) => kind))].sort();
}

// biome-ignore format: one case to a row
test.each<[string, string, string, string[]]>([
  ['a rook lures the king into a fork', '6k1/p4pp1/3q4/4N3/8/8/5PP1/6KR b', 'a6 Rh8+ Kxh8 Nxf7+ Kg8 Nxd6 Kf8', ['attraction', 'fork']],
  ['the king is lured to where the pawn promotes with check', '8/pP6/4k3/4b3/8/8/8/4R1K1 b', 'a6 Rxe5+ Kxe5 b8=Q+ Kd5', ['attraction', 'promotion', 'removed-defender']],
  ['a bishop cuts the rook off from the knight', '3r3k/p6p/8/2P5/8/1R1n2B1/6PP/6K1 b', 'a6 Bd6 Kg7 Rxd3 Kg6', ['interference']],
  ['a rook steps between the queen and the knight that she guards', '6k1/p1q1nppp/8/8/8/8/3R1PPP/3R2K1 b', 'a6 Rd7 Qb8 Rxe7 h6', ['fork', 'interference']],
  ['the man who is cut off sells himself for a pawn', '3r3k/p3RRpp/8/8/3b4/8/5PPP/6K1 b', 'a6 Rd7 Bxf2+ Kxf2 Rg8', ['interference']],
  ['a capture with check comes before the recapture', '6k1/4bppp/8/3N4/8/8/3q1PPP/2QR2K1 b', 'Qxc1 Nxe7+ Kf8 Rxc1 Kxe7', ['hanging', 'in-between-move']],
  ['a check makes the recapture mate', '5rk1/5pp1/7q/3N4/8/7Q/PPP5/1K5R b', 'Qxh3 Ne7+ Kh7 Rxh3#', ['in-between-move']],
  ['a threat of mate comes before the recapture', '6k1/pp3ppp/8/5b2/8/3P4/1B2B1PP/4Q1K1 b', 'Bxd3 Qc3 f6 Bxd3 a6', ['in-between-move']],
  ['a knight clears the diagonal with an attack on the queen', 'r4rk1/p4p2/2q5/8/6N1/8/5PPP/3Q2K1 b', 'a6 Ne5 Qc7 Qg4+', ['clearance']],
  ['a rook clears the square of promotion with check', 'R7/P7/4k3/8/8/8/r7/7K b', 'Ke5 Re8+ Kd4 a8=Q Rxa8 Rxa8 Ke4', ['clearance', 'promotion']],
  ['a pawn wins the race by one move', '8/7p/8/8/1P4k1/8/K7/8 b', 'h5 b5 h4 b6 h3 b7 h2 b8=Q h1=Q', ['promotion']],
  ['a bishop blocks a check and is won', '6k1/p3bppp/8/8/5B2/7P/5PP1/2R3K1 b', 'a6 Rc8+ Bf8 Bd6 h5 Rxf8+ Kh7', ['pin']],
  ['the queen must take, as the pawn is pinned', '3q2k1/p4ppp/8/8/4N3/8/7P/5RRK b', 'a6 Nf6+ Qxf6 Rxf6 a5', ['pin']],
  ['the rook cannot block, as it is pinned', '6k1/p4rpp/8/8/2B5/8/6PP/3R2K1 b', 'a6 Rd8#', ['pin']],
  ['the king is lured from the rook that he guards', '1k1r4/1p6/1P6/R7/8/8/7P/2R4K b', 'Rc8 Ra8+ Kxa8 Rxc8#', ['attraction', 'removed-defender']],
  ['a rook is given for the fork, as the queen would be lost', '5k1r/p5p1/5qB1/6N1/8/8/5PPP/3Q2K1 b', 'a6 Nh7+ Rxh7 Bxh7 a5', ['fork']],
])('%s', (_, position, sans, kinds) => {
  expect(motifsAfter(position, sans)).toEqual(kinds);
});

// biome-ignore format: one case to a row
test.each<[string, string, string, string]>([
  ['fork', 'mate follows and neither target falls', 'r7/5p1k/5Pr1/5Np1/8/7R/7P/6K1 b', 'Kg8 Ne7+ Kf8 Rh8+ Rg8 Rxg8#'],
  ['pin', 'the pinned rook takes the queen', '2r3k1/2q2ppp/8/8/8/8/4QPPP/2R1R1K1 w', 'h3 Qxc1 Rxc1 Rxc1+ Kh2 h6'],
  ['pin', 'the pinned queen trades herself', '4k3/pp2qppp/2n5/8/3P4/8/P3QPPP/4K3 w', 'h3 Nxd4 Qxe7+ Kxe7 Kd2'],
  ['removed-defender', 'the guard was only thrown into a check', '2r3k1/5ppp/8/8/2R5/3Q4/3q1PPP/6K1 b', 'Qxd3 Rxc8+ Qd8 Rxd8#'],
  ['removed-defender', 'the defender declines to take back', '4R3/3P1pkp/8/3r4/8/8/6PP/6K1 w', 'd8=Q Rxd8 h3 Rxe8 Kf2'],
  ['removed-defender', 'it comes to an even trade', '3r2k1/5ppp/8/5n2/8/5N1P/3B1PP1/6K1 w', 'Kh2 Nh4 Nxh4 Rxd2 Nf3'],
  ['in-between-move', 'an idle check puts off taking a pawn', 'r2qk3/ppp2ppp/2n5/4p3/3P4/4P3/PPPN1PPP/R2QK3 w', 'h3 exd4 exd4 Qe7+ Kf1 Nxd4 c3'],
  ['interference', 'the king is only chased along his rank', '5r1k/5p2/5R1p/8/3Q4/8/q5PP/7K b', 'Qa3 Rxh6+ Kg8 Rh8#'],
  ['promotion', 'a pawn on the sixth rank is taken in an exchange', '2k1r3/pp2pr2/1n6/3P4/2q5/4R3/P2Q1PB1/4R1K1 b', 'e5 dxe6 Rxe6 Rxe6 a6'],
  ['skewer', 'it comes after two free moves', '7r/p7/8/3k4/8/8/6PP/R5K1 b', 'a6 h3 a5 Kh2 Rd8 Rd1+ Kc4 Rxd8 a4'],
])('there is no %s where %s', (kind, _, position, sans) => {
  expect(motifsAfter(position, sans)).not.toContain(kind);
});

test('a plain trade has no motif', () => {
  expect(motifsAfter('3r2k1/p4ppp/8/8/8/8/P4PPP/3R1RK1 b', 'Rxd1 Rxd1 Kf8')).toEqual([]);
});

// biome-ignore format: one case to a row
test.each<[string, string, string]>([
  ['wins a bishop', 'r3k2r/ppp1Bppp/1b1p2q1/3P4/3P2b1/5N2/PPP1BPPP/R2Q1RK1 b kq', 'Bxf3 Bxf3 Kxe7 Re1+ Kd8'],
  ['wins a rook for a pawn, as the b-pawn would otherwise promote', '4r3/pP4k1/8/8/8/8/8/1R4K1 w -', 'b8=Q Rxb8 Rxb8 a5 Kf2'],
  ['wins a pawn', '1n3rk1/pp4pp/4p3/4B3/8/8/PP3PPP/4R1K1 w -', 'Bxb8 Rxb8 Rxe6 h6 g3'],
])('a motif that takes no part is left out of "%s"', (phrase, position, sans) => {
  const start = positionOf(`${position} - 0 1`);
  const line = { score: scoreFor(start.turn, { cp: 300 }), moves: movesFrom(start, sans) };
  expect(tacticOf(start, line, makeNumberedLine)?.phrase).toBe(phrase);
});

test('a line that is cut before a recapture wins nothing', () => {
  const start = positionOf('3r2k1/pr2bpp1/6bp/3nN3/2R3P1/4B2P/P3BP2/3R2K1 b - - 0 1');
  const line = { score: { cp: -50 }, moves: movesFrom(start, 'Nxe3 Rxd8+ Bxd8') };
  expect(tacticOf(start, line, makeNumberedLine)).toBeUndefined();
});
