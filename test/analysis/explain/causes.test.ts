// Each cause must pass a test before it is said. The lines are given, so no case rests on the engine's choice.
import { describe, expect, test } from 'vitest';
import { explainError } from '../../../src/analysis/explain/explain';
import type { Probe } from '../../../src/analysis/explain/reason';
import { positionOf } from '../../../src/chess/fen/fen';
import { currentPosition } from '../../../src/chess/history';
import { type Line, movesFrom, noProbe, written } from './evidence';

type Case = [fen: string, played: string, better: Line, reply: Line];

async function noteFor([fen, ...rest]: Case, probe = noProbe): Promise<string | undefined> {
  return (await explainError(written(`${fen} - 0 1`, ...rest), probe)).reason.note;
}

/** Answers the search after the move and its first answer, and no other. */
function secondOpinion([fen, played, , [, reply]]: Case, cp: number, sans: string): Probe {
  const start = positionOf(`${fen} - 0 1`);
  const position = start.playAll(movesFrom(start, `${played} ${reply}`).slice(0, 2));
  return async ({ history, searchMoves }) =>
    !searchMoves && currentPosition(history).key === position.key
      ? { score: { cp }, moves: movesFrom(position, sans) }
      : undefined;
}

// biome-ignore format: one case to a row
const LOST_PAWN: Case = ['r3r3/3qppkp/1p1n1np1/p2p3P/3P4/1NP2PN1/1P1Q2P1/R3R1K1 w -', 'h6+', [-70, 'Qf4 Rg8 Nc1'], [-180, 'Kf8 Nc1 Nc4 Qf2 Ng8 Nd3 Nxh6 Ne2 Kg7']];

describe('a quiet error', () => {
  // biome-ignore format: one case to a row
  test.each<[string, Case, string]>([
    ['a pawn that falls later is named', LOST_PAWN, 'Allows 1... Kf8, which goes on to win the pawn on h6: 2. Nc1 Nc4 3. Qf2 Ng8 4. Nd3 Nxh6. Qf4 was best.'],
    ['a piece that is driven to the rim', ['r1bqkb1r/pppp1ppp/5n2/8/3QP3/2N5/PPP2PPP/R1B1KB1R b KQkq', 'b6', [90, 'd6 Be3 Be7'], [230, 'e5 Ng8 Bc4 Bb7']], 'Allows 2. e5, which drives the knight back to g8. d6 was best.'],
    ['a double attack, and how the better move meets it', ['r1b1k1nr/pppp1ppp/2n2q2/2b5/4P3/2N2N2/PPPP1PPP/R1BQKB1R b KQkq', 'd6', [160, 'Nge7 d3 O-O'], [290, 'Nd5 Qd8 d4 Bb6']], 'Allows 2. Nd5, which attacks both the queen and the pawn on c7. Nge7 was best. It covers d5.'],
    ['the time that the opponent is given', ['r1b1k1nr/ppp2ppp/2np1q2/2b5/4P3/2N2N2/PPPP1PPP/R1BQKB1R w KQkq', 'Be2', [290, 'Nd5 Qd8 d4 Bb6'], [180, 'Nge7 d3 O-O']], 'Gives Black time to cover d5 with 1... Nge7. Nd5 was best. It attacks both the queen and the pawn on c7.'],
    ['a queen without squares', ['2r1r1k1/p4p1p/Q5p1/8/3q2b1/8/PP1N1RPP/R1B3K1 w -', 'Qf1', [0, 'Nf1 Re1'], [-210, 'Be2 Nb3 Qb6']], 'Allows 1... Be2, which attacks the queen and leaves her short of squares. Nf1 was best.'],
    ['a trapped piece that is won', ['rn1qkbnr/pp2pppp/2p3b1/6N1/3PpPP1/8/PPP4P/RNBQKB1R b KQkq', 'Nh6', [-170, 'e6 Be3 Nd7'], [230, 'f5 Nxf5 gxf5 Bxf5 Bg2 g6']], 'Allows 2. f5, which traps the bishop on g6 and goes on to win a knight for two pawns: 2... Nxf5 3. gxf5 Bxf5. White is clearly better. e6 was best. It prevents that by covering f5.'],
    ['a check that costs castling', ['1rbq1rk1/p1pnbpp1/1pB2n1p/3p4/3P3B/2N1PN2/PP3PPP/R2QK2R w KQ', 'Nb5', [150, 'O-O Ba6 Re1'], [40, 'Bb4+ Ke2 Bd6']], 'Allows 1... Bb4+, which costs White the right to castle: 2. Ke2. O-O was best.'],
    ['a forced trade of queens', ['r1bqk2r/p1pp1ppp/1p3n2/2b5/2BQP3/2N5/PPP2PPP/R1B1K2R w KQkq', 'Qd1', [90, 'Qe5+ Qe7 Qxe7+ Bxe7 Bf4'], [20, 'O-O O-O d6']], 'Qe5+ was best. It forces a trade of queens: 1... Qe7 2. Qxe7+ Bxe7.'],
    ['a pawn that runs', ['2k5/R7/8/p4r1p/7K/7P/8/8 w -', 'Rh7', [-200, 'Kg3 Kb8 Re7'], [-290, 'Kb8 Rd7 a4 Rd1 a3 Ra1 Ra5']], 'Allows 1... Kb8, which gets the a-pawn running: 2. Rd7 a4 3. Rd1 a3. Kg3 was best.'],
    ['a king that gets to the pawn', ['8/1k6/8/7p/r7/p6P/R3K3/8 b -', 'Kb6', [-490, 'Rh4 Kd3'], [-240, 'Kd2 Kc5 Kc2 Kd4 Kb1 Ke3']], 'Allows 2. Kd2, which brings the king over to stop the a-pawn: 2... Kc5 3. Kc2 Kd4 4. Kb1. Black is no longer winning. Rh4 was best. It attacks the pawn on h3.'],
    ['the move that the better one prepares', ['r4rk1/1pp2p1n/p1n3bQ/3pp3/1b6/1P1PP3/PBPN1P2/R3K1N1 w Q', 'c3', [280, 'O-O-O Rfe8 Ngf3 Rad8 Rg1 Re6'], [150, 'Be7 Ngf3']], 'O-O-O was best. It prepares 3. Rg1, which pins the bishop on g6.'],
    ['a trade that helps the piece which takes back', ['r1bqkb1r/pppp1ppp/2n2n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq', 'Nxd4', [10, 'Be7 Be2 O-O'], [120, 'Qxd4 d6 h3 Be7']], 'Makes a trade that only brings the enemy queen to a better square: 2. Qxd4. Be7 was best. It develops the bishop.'],
    ['a trade that leaves the bishop pair', ['r1b1k1nr/pp3ppp/2p5/2bpq3/1nBN4/2N1P3/P1PB1PPP/1R1Q1RK1 w -', 'Bd3', [0, 'Na4 Bd6 f4'], [-90, 'Nxd3 cxd3 Qc7 Qc2 Nf6']], 'Allows 1... Nxd3, which leaves Black with the bishop pair. Na4 was best. It attacks both the knight on b4 and the bishop on c5.'],
    ['a fault that the reply uses', ['r1bqkb1r/pppp1p2/2n2npp/4p3/2B1P3/3P1Q2/PPP2PPP/RNB1K1NR w -', 'Nh3', [10, 'Ne2 d6'], [-220, 'Nd4 Qd1 d6']], 'Leaves the knight offside on h3, and allows 1... Nd4, which attacks both the queen and the pawn on c2. Ne2 was best. It covers d4.'],
    ['the rooks come off', ['8/r3k3/4p3/3bN1p1/6P1/5P2/3R1KP1/8 b -', 'Ra2', [30, 'Ra5 Ke3'], [240, 'Rxa2 Bxa2 Ke3 Bd5']], 'Lets the rooks come off, into an ending that favours the opponent: 2. Rxa2 Bxa2. Ra5 was best.'],
    ['a knight on its way', ['8/5p1k/1pnqp1p1/pP5p/3PP2P/2Q2PP1/P1N2K2/8 b -', 'Ne7', [50, 'Nb4 Nxb4 axb4 Qc4'], [210, 'Ne1 Qd7 Nd3 Qd6 Ne5 Kg8']], 'Allows 2. Ne1, which starts the knight on its way to e5: 2... Qd7 3. Nd3 Qd6 4. Ne5. Nb4 was best.'],
    ['a won pawn ending that is missed', ['8/6k1/1p3pp1/2p1n3/1pB1PK1P/1P6/P7/8 b -', 'Kf8', [-370, 'Nxc4 bxc4 Kf7'], [-140, 'Ba6 Kg7']], 'Black is no longer winning. Nxc4 was best. It trades into a won pawn ending: 2. bxc4.'],
    ['a pawn under siege', ['rnb2rk1/1p3p1p/1pp3p1/4p3/4PP2/2N3PP/PP4B1/R2R2K1 w -', 'fxe5', [-130, 'a4 Be6'], [-220, 'Re8 Rd2 Nd7 Rad1']], "Opens the e-file for Black's rook, and allows 1... Re8, which starts to pile up on the pawn on e5: 2. Rd2 Nd7. a4 was best."],
    ['a guard that is cut off', ['r1bqkbnr/pppp1ppp/2n5/4p3/3P4/4P3/PPP2PPP/RNBQKBNR w KQkq', 'Bd3', [30, 'c3 d5'], [-80, 'exd4 exd4 Nxd4 c3 Ne6']], 'Cuts the queen off from d4, and loses a pawn: 1... exd4 2. exd4 Nxd4. c3 was best.'],
    ['in an ending, the result and the line', ['8/8/4k3/8/2r5/8/4PK2/R7 w -', 'Ra2', [300, 'Kf3'], [0, 'Ke5']], 'Allows 1... Ke5. A win becomes a draw. Kf3 was best.'],
    ['no label where pawns are only traded', ['r2q1rk1/pp1nbppp/3p1n2/2p1p3/3PP3/2P2N2/PP2QPPP/RNB2RK1 w -', 'Re1', [70, 'dxe5 Nxe5 Nxe5 dxe5'], [-20, 'cxd4 cxd4 exd4 Nxd4 Re8']], 'Allows 1... cxd4 2. cxd4 exd4 3. Nxd4. dxe5 was best.'],
    ['no mild deed for a grave loss', ['rnb1kbnr/ppp2pp1/4p2p/8/3qN3/2NP4/PPP2PPP/R1BQKB1R b KQkq', 'a6', [0, 'Nc6 Be2'], [280, 'Be2 Be7']], 'Allows 2. Be2 Be7. Nc6 was best.'],
  ])('%s', async (_, given, note) => {
    expect(await noteFor(given)).toBe(note);
  });

  test('a consequence that a second search does not find goes unsaid', async () => {
    expect(await noteFor(LOST_PAWN, secondOpinion(LOST_PAWN, -180, 'Nc1 Nc4 Qf2 Ng8 Qd2 Rec8'))).not.toContain(
      'pawn on h6',
    );
  });

  test('where a second search finds no loss, the move gets no label', async () => {
    const given: Case = [
      'r1bqkb1r/pppp1ppp/2n2n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq',
      'Nxd4',
      [10, 'Be7 Be2 O-O'],
      [120, 'Qxd4 d6 h3 Be7'],
    ];
    expect(await noteFor(given, secondOpinion(given, 15, 'd6 h3'))).toBe('Allows 2. Qxd4 d6 3. h3. Be7 was best.');
  });
});

describe('a tactic', () => {
  // biome-ignore format: one case to a row
  test.each<[string, Case, string]>([
    ['a pin that holds nothing is not named', ['2r1r1k1/1pqnbpp1/p2p1n1p/2p1p3/3PP2B/N1P2N2/PP2QPPP/2R1R1K1 w -', 'h3', [10, 'dxe5 dxe5'], [-120, 'cxd4 cxd4 Qxc1 Rxc1 Rxc1+ Kh2 Bf8']], 'Loses two rooks for the queen: 1... cxd4 2. cxd4 Qxc1 3. Rxc1 Rxc1+. dxe5 was best.'],
    ['a forked rook in its corner is not called trapped', ['rn2kbnr/pp1qpppp/2p5/4N3/Q2P4/2N1P3/PP3PPP/R1B1K2R b KQkq', 'Qd6', [90, 'Qc8 e4'], [520, 'Qb3 Nd7 Nxf7 Qg6 Nxh8 Qe6']], 'Loses a rook and a pawn to a knight fork of queen and rook: 2. Qb3 Nd7 3. Nxf7 Qg6 4. Nxh8. Qc8 was best.'],
    ['a capture before a recapture is no in-between move', ['rn1qkb1r/pp2pppp/2p3bn/5PN1/3Pp1P1/8/PPP4P/RNBQKB1R b KQkq', 'Nxg4', [230, 'Nxf5 gxf5 Bxf5'], [470, 'fxg6 hxg6 Qxg4 e6']], 'Loses a bishop and a knight for two pawns: 2. fxg6 hxg6 3. Qxg4. Nxf5 was best.'],
    ['a sacrifice is shown until the piece comes back', ['rnbqkbnr/ppp2ppp/3p4/8/2B1P3/5N2/PPP2PPP/RNBQK2R b KQkq', 'Bg4', [50, 'Nc6 O-O'], [290, 'Bxf7+ Kxf7 Ng5+ Ke8 Qxg4 Nf6 Qf3 Nxe4 O-O']], 'Allows a discovered attack on the bishop: 2. Bxf7+ Kxf7 3. Ng5+ Ke8 4. Qxg4. Nc6 was best.'],
    ['a square that keeps a guard is not unguarded', ['r4rk1/p6p/1p2q1p1/3R4/2Q1p3/2P1P2P/PP3PP1/3R2K1 b -', 'Rf5', [300, 'Rae8 a4'], [900, 'Rd8+ Rxd8 Qxe6+ Kg7 Rxd8 Rf7']], 'Loses the queen to a discovered attack: 2. Rd8+ Rxd8 3. Qxe6+ Kg7 4. Rxd8. Rae8 was best.'],
    ['a rook that is given away is told before the mate', ['3r2kr/ppp2ppp/8/4Q3/8/4KN2/PPP3PP/3R3R b -', 'Rd3+', [900, 'Rf8 Rd7'], [{ mate: 4 }, 'Rxd3 h6 Rd8+ Kh7 Qf5+ g6 Qxf7#']], 'Gives away the rook, and allows mate in 4: 2. Rxd3 h6 3. Rd8+ Kh7 4. Qf5+ g6 5. Qxf7#. Rf8 was best.'],
    ['a collapse is more than a pawn', ['r6r/1ppk1ppp/pb1p1q2/3P4/Q2P2b1/2PB1N2/PP3PPP/R3R1K1 b -', 'c6', [150, 'Kd8 Re3'], [500, 'dxc6+ Kc7 Re3 Rhe8']], 'Loses a pawn: 2. dxc6+. White is now winning. Kd8 was best.'],
    ['a piece that hangs is told beside what is missed', ['rn2kbnr/pp2pppp/2pq4/4N3/Q2P4/2N1P3/PP3PPP/R1B1K2R w KQkq', 'Nb5', [520, 'Qb3 Nd7 Nxf7 Qg6 Nxh8 Qe6'], [-110, 'cxb5 Qxb5+ Nc6 O-O Qc7']], 'Misses a knight fork of queen and rook, which wins a rook and a pawn. It also leaves the knight on b5 hanging, and gets only a pawn for it: 1... cxb5 2. Qxb5+. Qb3 was best.'],
    ['a threat of mate is not told as a pawn', ['r4rk1/pp3ppp/5n2/q3pb2/7P/1BP1QNR1/PP3PP1/R5K1 b -', 'Nd7', [80, 'Bg6 Re1'], [260, 'Qg5 Bg6 Re1']], 'Allows 2. Qg5, which threatens mate with 3. Qxg7#. Bg6 was best.'],
  ])('%s', async (_, given, note) => {
    expect(await noteFor(given)).toBe(note);
  });
});
