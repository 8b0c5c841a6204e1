import { expect, test } from 'vitest';
import { combinationMotifs } from '../../../src/analysis/explain/facts/combination';
import { tacticOf } from '../../../src/analysis/explain/point';
import { sequenceOf } from '../../../src/analysis/explain/sequence';
import { positionOf } from '../../../src/chess/fen/fen';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import { movesFrom } from './evidence';

/** The motifs with which White answers Black's first move. */
function motifsAfter(board: string, sans: string): string[] {
  const start = positionOf(`${board} b - - 0 1`);
  const sequence = sequenceOf('allows', start, 'white', { score: { cp: 500 }, moves: movesFrom(start, sans) });
  return [...new Set(combinationMotifs(sequence).map(({ kind }) => kind))].sort();
}

// biome-ignore format: one case to a row
test.each<[string, string, string, string[]]>([
  ['a rook lures the king into a fork', '6k1/p4pp1/3q4/4N3/8/8/5PP1/6KR', 'a6 Rh8+ Kxh8 Nxf7+ Kg8 Nxd6 Kf8', ['attraction', 'fork']],
  ['a bishop cuts the rook off from the knight', '3r3k/p6p/8/2P5/8/1R1n2B1/6PP/6K1', 'a6 Bd6 Kg7 Rxd3 Kg6', ['interference']],
  ['a capture with check comes before the recapture', '6k1/4bppp/8/3N4/8/8/3q1PPP/2QR2K1', 'Qxc1 Nxe7+ Kf8 Rxc1 Kxe7', ['hanging', 'in-between-move']],
  ['a knight clears the diagonal with an attack on the queen', 'r4rk1/p4p2/2q5/8/6N1/8/5PPP/3Q2K1', 'a6 Ne5 Qc7 Qg4+', ['clearance']],
  ['a plain trade has none', '3r2k1/p4ppp/8/8/8/8/P4PPP/3R1RK1', 'Rxd1 Rxd1 Kf8', []],
])('%s', (_, board, sans, kinds) => {
  expect(motifsAfter(board, sans)).toEqual(kinds);
});

test('a line that is cut before a recapture wins nothing', () => {
  const start = positionOf('3r2k1/pr2bpp1/6bp/3nN3/2R3P1/4B2P/P3BP2/3R2K1 b - - 0 1');
  const line = { score: { cp: -50 }, moves: movesFrom(start, 'Nxe3 Rxd8+ Bxd8') };
  expect(tacticOf(start, line, makeNumberedLine)).toBeUndefined();
});
