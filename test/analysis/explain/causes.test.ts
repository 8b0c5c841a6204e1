// Each cause must pass a test before it is said. The lines are given, so no case rests on the engine's choice.
import { describe, expect, test } from 'vitest';
import { effectsAt } from '../../../src/analysis/explain/causes/deeds';
import { type Lines, linesOf } from '../../../src/analysis/explain/evidence';
import { explainError } from '../../../src/analysis/explain/explain';
import type { Effect } from '../../../src/analysis/explain/position/effects';
import type { Probe } from '../../../src/analysis/explain/reason';
import { firstIndex, type Ply } from '../../../src/analysis/explain/sequence';
import { describeFall } from '../../../src/analysis/explain/words/quiet';
import { positionOf } from '../../../src/chess/fen/fen';
import { currentPosition } from '../../../src/chess/history';
import { NULL_MOVE } from '../../../src/chess/move';
import type { Position } from '../../../src/chess/position';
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

/** Answers the searches after these moves, where `--` is a pass. */
function answering(fen: string, answers: Record<string, Line>): Probe {
  const start = positionOf(`${fen} - 0 1`);
  const play = (position: Position, san: string): Position =>
    position.playAll(san === '--' ? [NULL_MOVE] : movesFrom(position, san));
  return async ({ history, searchMoves }) => {
    const position = currentPosition(history);
    const [, line] =
      Object.entries(answers).find(([sans]) => (sans.match(/\S+/g) ?? []).reduce(play, start).key === position.key) ??
      [];
    if (!line || searchMoves?.includes(movesFrom(position, line[1])[0] ?? NULL_MOVE) === false) return undefined;
    return { score: typeof line[0] === 'number' ? { cp: line[0] } : line[0], moves: movesFrom(position, line[1]) };
  };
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
    ['a forced trade of queens', ['r1bqk2r/p1pp1ppp/1p3n2/2b5/2BQP3/2N5/PPP2PPP/R1B1K2R w KQkq', 'Qd1', [90, 'Qe5+ Qe7 Qxe7+ Bxe7 Bf4'], [20, 'O-O O-O d6']], 'Qe5+ was best. It forces a trade of queens: 1... Qe7 2. Qxe7+ Bxe7.'],
    ['a pawn that runs', ['2k5/R7/8/p4r1p/7K/7P/8/8 w -', 'Rh7', [-200, 'Kg3 Kb8 Re7'], [-290, 'Kb8 Rd7 a4 Rd1 a3 Ra1 Ra5']], 'Allows 1... Kb8, which gets the a-pawn running: 2. Rd7 a4 3. Rd1 a3. Kg3 was best.'],
    ['a king that gets to the pawn', ['8/1k6/8/7p/r7/p6P/R3K3/8 b -', 'Kb6', [-490, 'Rh4 Kd3'], [-200, 'Kd2 Kc5 Kc2 Kd4 Kb1 Ke3']], 'Allows 2. Kd2, which brings the king over to stop the a-pawn: 2... Kc5 3. Kc2 Kd4 4. Kb1. Black is no longer winning. Rh4 was best. It attacks the pawn on h3.'],
    ['the move that the better one prepares', ['r4rk1/1pp2p1n/p1n3bQ/3pp3/1b6/1P1PP3/PBPN1P2/R3K1N1 w Q', 'c3', [280, 'O-O-O Rfe8 Ngf3 Rad8 Rg1 Re6'], [150, 'Be7 Ngf3']], 'O-O-O was best. It prepares 3. Rg1, which pins the bishop on g6.'],
    ['a trade that leaves the bishop pair', ['r1b1k1nr/pp3ppp/2p5/2bpq3/1nBN4/2N1P3/P1PB1PPP/1R1Q1RK1 w -', 'Bd3', [0, 'Na4 Bd6 f4'], [-90, 'Nxd3 cxd3 Qc7 Qc2 Nf6']], 'Allows 1... Nxd3, which leaves Black with the bishop pair. Na4 was best. It attacks both the knight on b4 and the bishop on c5.'],
    ['a fault that the reply uses', ['r1bqkb1r/pppp1p2/2n2npp/4p3/2B1P3/3P1Q2/PPP2PPP/RNB1K1NR w -', 'Nh3', [10, 'Ne2 d6'], [-220, 'Nd4 Qd1 d6']], 'Leaves the knight offside on h3, and allows 1... Nd4, which attacks both the queen and the pawn on c2. Ne2 was best. It covers d4.'],
    ['the rooks come off', ['8/r3k3/4p3/3bN1p1/6P1/5P2/3R1KP1/8 b -', 'Ra2', [30, 'Ra5 Ke3'], [240, 'Rxa2 Bxa2 Ke3 Bd5']], 'Lets the rooks come off, into an ending that favours the opponent: 2. Rxa2 Bxa2. Ra5 was best.'],
    ['a knight on its way', ['8/5p1k/1pnqp1p1/pP5p/3PP2P/2Q2PP1/P1N2K2/8 b -', 'Ne7', [50, 'Nb4 Nxb4 axb4 Qc4'], [210, 'Ne1 Qd7 Nd3 Qd6 Ne5 Kg8']], 'Allows 2. Ne1, which starts the knight on its way to e5: 2... Qd7 3. Nd3 Qd6 4. Ne5. Nb4 was best.'],
    ['a won pawn ending that is missed', ['8/6k1/1p3pp1/2p1n3/1pB1PK1P/1P6/P7/8 b -', 'Kf8', [-370, 'Nxc4 bxc4 Kf7'], [-140, 'Ba6 Kg7']], 'Black is no longer winning. Nxc4 was best. It trades into a won pawn ending: 2. bxc4.'],
    ['a pawn under siege', ['rnb2rk1/1p3p1p/1pp3p1/4p3/4PP2/2N3PP/PP4B1/R2R2K1 w -', 'fxe5', [-130, 'a4 Be6'], [-220, 'Re8 Rd2 Nd7 Rad1']], "Allows 1... Re8, which starts to pile up on the pawn on e5: 2. Rd2 Nd7. a4 was best."],
    ['a guard that is cut off', ['r1bqkbnr/pppp1ppp/2n5/4p3/3P4/4P3/PPP2PPP/RNBQKBNR w KQkq', 'Bd3', [30, 'c3 d5'], [-80, 'exd4 exd4 Nxd4 c3 Ne6']], 'Cuts the queen off from d4, and loses a pawn: 1... exd4 2. exd4 Nxd4. c3 was best.'],
    ['in an ending, the result and the line', ['8/8/4k3/8/2r5/8/4PK2/R7 w -', 'Ra2', [300, 'Kf3'], [0, 'Ke5']], 'Allows 1... Ke5. A win becomes a draw. Kf3 was best.'],
    ['no label where pawns are only traded', ['r2q1rk1/pp1nbppp/3p1n2/2p1p3/3PP3/2P2N2/PP2QPPP/RNB2RK1 w -', 'Re1', [70, 'dxe5 Nxe5 Nxe5 dxe5'], [-20, 'cxd4 cxd4 exd4 Nxd4 Re8']], 'Allows 1... cxd4 2. cxd4 exd4 3. Nxd4. dxe5 was best.'],
    ['no mild deed for the least of blunders', ['rnb1kbnr/ppp2pp1/4p2p/8/3qN3/2NP4/PPP2PPP/R1BQKB1R b KQkq', 'a6', [0, 'Nc6 Be3'], [175, 'Be2 Be7']], 'Allows 2. Be2 Be7. Nc6 was best.'],
    ['a game that was lost before', ['r4rk1/pp3ppp/8/8/8/8/PP3PPP/4R1K1 w -', 'Kf1', [-600, 'Re7 Rab8'], [-800, 'Rfe8 Rd1']], 'Allows 1... Rfe8 2. Rd1. White was lost already. Re7 was best. It brings the rook to the seventh rank and attacks the pawn on b7.'],
    ['a game that stays won', ['r4rk1/pp3ppp/8/8/8/8/PP3PPP/4R1K1 b -', 'Kh8', [-800, 'h6 h3'], [-600, 'h3 h6']], 'Black is still winning. h6 was best.'],
    ['a piece that is attacked and won is named once', ['6k1/1r3ppp/4p3/3p4/1pn2B2/pB1KP2P/5PP1/8 w -', 'Kd4', [-100, 'Kc2 Ra7 Ba2 Kf8'], [-450, 'Na5 Be5 Nxb3+ Kd3 f6']], 'Allows 1... Na5, which wins the bishop on b3: 2. Be5 Nxb3+. Kc2 was best. It guards the bishop on b3.'],
    ['no mild deed for a grave loss', ['rnb1kbnr/ppp2pp1/4p2p/8/3qN3/2NP4/PPP2PPP/R1BQKB1R b KQkq', 'a6', [0, 'Nc6 Be3'], [280, 'Be2 Be7']], 'Allows 2. Be2 Be7. Nc6 was best.'],
  ])('%s', async (_, given, note) => {
    expect(await noteFor(given)).toBe(note);
  });

  test('a consequence that a second search does not find goes unsaid', async () => {
    expect(await noteFor(LOST_PAWN, secondOpinion(LOST_PAWN, -180, 'Nc1 Nc4 Qf2 Ng8 Qd2 Rec8'))).not.toContain(
      'pawn on h6',
    );
  });

  test('a line that takes a piece is not said to win a pawn, though a second search wins less', () => {
    const fen = '2rr2k1/1p3ppp/1b2b3/pQ1pP3/P2q1N2/1P3B2/6PP/1R3R1K b - - 0 1';
    const wordsFor = (sans: string) => {
      const { plies } = linesOf(written(fen, 'h6', [-400, sans], [-100, 'Nxe6'])).missed;
      return describeFall({ kind: 'material', size: 1, plies });
    };
    expect(wordsFor('Bd7 Qe2 Qxf4')).toBe('material');
    expect(wordsFor('Bc7 Ne2 Qxe5')).toBe('at least a pawn');
  });

  test('a pawn that an equal answer keeps is not won', async () => {
    const equal = secondOpinion(LOST_PAWN, -180, 'Qf4 Kg8 Nc1 Rac8');
    const probe: Probe = async ({ searchMoves, ...request }) => searchMoves && equal(request);
    expect(await noteFor(LOST_PAWN, probe)).not.toContain('pawn on h6');
  });

  test('where a second search finds no loss, the move gets no label', async () => {
    const fen = 'rnbq1rk1/pppp4/6pb/4p1N1/3PP1pP/2N5/PPPQ2P1/2KR1B1R w -';
    const given: Case = [fen, 'd5', [200, 'Bc4+ Kg7'], [80, 'd6 Be2 a5']];
    expect(await noteFor(given)).toMatch(/^Gets in the way/);
    expect(await noteFor(given, secondOpinion(given, 195, 'Be2 a5'))).toBe('Allows 1... d6 2. Be2 a5. Bc4+ was best.');
  });
});

describe('a claim that needs a test', () => {
  const CHASED = 'r1bq1rk1/4bppp/p2p4/2P5/P2N1B2/3P4/2P3PP/R2Q1RK1 b -';
  const MATED = '5rk1/pR2Rppp/8/3p4/3P2Q1/6P1/5qPK/2r5 w -';

  // biome-ignore format: one case to a row
  test.each<[string, Case, string, Record<string, Line>?]>([
    ['a defence that loses only a pawn saves the exchange', ['2r2rk1/pb2qp1p/4p1p1/3pQ3/6n1/2NB3R/PPP2PPP/2K4R w -', 'Qf4', [-110, 'Qd4 h5 Re1'], [-229, 'd4 Qxd4 Bxg2 Qxg4 Bxh1 Qf4 Bd5']], 'Loses a pawn: 1... d4 2. Nd5 Bxd5 3. Qxg4 Bxa2. Taking the pawn with 2. Qxd4 runs into a bishop fork of two rooks: 2... Bxg2 3. Qxg4 Bxh1. Qd4 was best. It attacks both the knight on g4 and the pawn on a7.', { 'Qf4 d4': [-173, 'Nd5 Bxd5 Qxg4 Bxa2 Re1 Bd5 Kb1 a5'] }],
    ['material that two searches win in different ways, late and at a level score', ['r3k1nr/pp2bppp/2n1p3/q2pP3/2pP2P1/2P2Q1P/PP1N1P2/R1B1KB1R w KQkq', 'Be2', [110, 'h4 Qc7 b3 Bf6 a3 a6 exf6 Nxf6 g5 Nd7'], [40, 'Qc7 O-O']], 'h4 was best. It shuts the bishop on e7 out of play, with the break b2-b3 to follow.', { h4: [110, 'Qc7 b3 Nf6 a3 a6 exf6 Bxf6 g5 Be7'] }],
    ['a threat to win a piece for two pawns is no threat to win a pawn', ['2r2rk1/pp1n1ppp/1q1bp3/3p4/3Pn3/1PP2Q1P/P3NPP1/RNB2RK1 w -', 'Qg4', [-30, 'c4 Qa6 Rd1 f5'], [-141, 'f5 Qf3 e5']], 'Loses time, as the queen soon has to go back: 1... f5 2. Qf3. c4 was best. It threatens to win a knight for two pawns with 2. c5.', { 'c4 --': [150, 'c5 Ndxc5 dxc5 Bxc5 Nbc3 a6 Rd1 h6'] }],
    ['checks that follow a quiet move are not forced', ['8/4Qpk1/2pn2p1/1pNp3p/1P1P2qP/4P1P1/5PK1/8 b -', 'Nf5', [0, 'Nc4 Nd7 Nxe3+ fxe3 Qe2+ Kg1 Qe1+ Kg2 Qe2+'], [1000, 'Ne6+ Kg8 Qf8+ Kh7 Ng5+ Qxg5 hxg5 Ng7']], 'Loses the queen for a knight, as the pawn on f7 is pinned against the king: 2. Ne6+ Kg8 3. Qf8+ Kh7 4. Ng5+ Qxg5 5. hxg5. A draw becomes a loss. Nc4 was best.'],
    ['a capture that was put off refutes nothing', ['5rk1/pR3ppp/4p3/3p4/2rP2Q1/q5P1/P4PP1/4R1K1 w -', 'Rxe6', [-230, 'Qf4 Qxa2 Reb1 h6'], [-395, 'Qc1+ Kh2 h5 Qe2 fxe6 Qxe6+ Kh8 Qe2 Qh6']], 'Leaves c1 unguarded, and loses a rook for two pawns: 1... Qc1+ 2. Kh2 h5 3. Qe2 fxe6 4. Qxe6+. Qf4 was best.', { 'Rxe6 Qc1+ Kh2 h5': [-700, 'Qxh5 fxe6 Qe2 Qh6+ Kg1 a5'] }],
    ['time that buys a capture', [CHASED, 'dxc5', [-200, 'Bf6 Be3 dxc5'], [-20, 'Nc6 Qd7 Nxe7+ Qxe7 Re1 Be6']], 'Allows 2. Nc6, which gains time for 3. Nxe7+ by attacking the queen. Bf6 was best. It pins the knight on d4.'],
    ['time that buys nothing', [CHASED, 'dxc5', [-200, 'Bf6 Be3 dxc5'], [-20, 'Nc6 Qd7 Ne5 Qd4+ Kh1 Be6']], 'Bf6 was best. It pins the knight on d4.'],
    ['time that buys nothing, short of a blunder', [CHASED, 'dxc5', [-200, 'Bf6 Be3 dxc5'], [-40, 'Nc6 Qd7 Ne5 Qd4+ Kh1 Be6']], 'Allows 2. Nc6, which sends the knight towards e5. Bf6 was best. It pins the knight on d4.'],
    ['a move that needed no preparing', ['rnbqkb1r/pppppppp/8/3nP3/2P5/8/PP1P1PPP/RNBQKBNR b KQkq', 'Nb4', [60, 'Nb6 d4 d6 exd6 exd6'], [130, 'd4 g6 Nc3']], 'Allows 2. d4 g6 3. Nc3. Nb6 was best.'],
    ['an attack that both moves make', ['r1bqkbnr/1pp2ppp/p1np4/8/2B1Pp2/5N2/PPPP2PP/RNBQ1RK1 w kq', 'd3', [0, 'd4 g5 c3'], [-70, 'g5 c3 Bg7']], 'd4 was best. It takes space in the centre.'],
    ['an attack that both moves allow', ['rnbqkb1r/pp2pppp/3p4/3Pn3/2P5/P1N5/1P3PPP/R1BQKBNR b KQkq', 'Qc7', [90, 'g6 Be2 Bg7 Be3'], [160, 'f4 Ned7 Nf3']], 'Allows 2. f4 Ned7 3. Nf3. g6 was best.'],
    ['a piece that is lost either way', ['rn1qk2r/pbppppbp/1p4p1/4P2n/3P2PP/2N2N2/PPP2P2/R1BQKB1R b KQkq', 'e6', [230, 'd6 Bb5+ c6 Be2 Nd7'], [350, 'gxh5 gxh5 Rg1 Bf8']], 'Allows 2. gxh5 gxh5 3. Rg1. d6 was best. It challenges the pawn on e5.'],
    ['a trade that both lines make', ['r1b1r1k1/5ppp/p1q5/2p5/P1PB4/3P1N2/6PP/1R1QR1K1 b -', 'Rxe1+', [100, 'cxd4 Rxe8+ Qxe8 Nxd4 Bd7'], [190, 'Qxe1 cxd4 Nxd4 Qd7']], 'Allows 2. Qxe1 cxd4 3. Nxd4. cxd4 was best. It takes the bishop on d4.'],
    ['a mate that is still there is ignored', [MATED, 'Rxa7', [-651, 'Qf3'], [{ mate: -2 }, 'Qg1+ Kh3 Qh1#']], "Ignores Black's threat, and allows mate in 2: 1... Qg1+ 2. Kh3 Qh1#. Qf3 was best.", { '--': [{ mate: -2 }, 'Qg1+ Kh3 Qh1#'] }],
    ['a move that lets the king out does not ignore the mate', [MATED, 'Qe6', [-300, 'Qf3'], [-943, 'Qg1+ Kh3 Qh1+ Kg4 fxe6 Rxg7+ Kh8 Rxh7+ Qxh7 Rxh7+ Kxh7']], 'Loses the queen: 1... Qg1+ 2. Kh3 Qh1+ 3. Kg4 fxe6. Qf3 was best.', { '--': [{ mate: -2 }, 'Qg1+ Kh3 Qh1#'] }],
  ])('%s', async (_, given, note, answers = {}) => {
    expect(await noteFor(given, answering(given[0], answers))).toBe(note);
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
    ['a king has no line to open', ['8/8/r6p/4RKp1/5p2/5P2/5k2/8 b -', 'h5', [-150, 'Kxf3 Re1 Kg2'], [0, 'Kxg5 Kxf3 Kxh5 Kg3']], 'Leaves the pawn on g5 hanging: 2. Kxg5. Kxf3 was best. It takes the pawn on f3.'],
    ['a collapse is more than a pawn', ['r6r/1ppk1ppp/pb1p1q2/3P4/Q2P2b1/2PB1N2/PP3PPP/R3R1K1 b -', 'c6', [150, 'Kd8 Re3'], [500, 'dxc6+ Kc7 Re3 Rhe8']], 'Loses a pawn: 2. dxc6+. White is now winning. Kd8 was best.'],
    ['a piece that hangs is told beside what is missed', ['rn2kbnr/pp2pppp/2pq4/4N3/Q2P4/2N1P3/PP3PPP/R1B1K2R w KQkq', 'Nb5', [520, 'Qb3 Nd7 Nxf7 Qg6 Nxh8 Qe6'], [-110, 'cxb5 Qxb5+ Nc6 O-O Qc7']], 'Misses a knight fork of queen and rook, which wins a rook and a pawn. It also leaves the knight on b5 hanging, and gets only a pawn for it: 1... cxb5 2. Qxb5+. Qb3 was best.'],
    ['a threat of mate is not told as a pawn', ['r4rk1/pp3ppp/5n2/q3pb2/7P/1BP1QNR1/PP3PP1/R5K1 b -', 'Nd7', [80, 'Bg6 Re1'], [260, 'Qg5 Bg6 Re1']], 'Allows 2. Qg5, which threatens mate with 3. Qxg7#. Bg6 was best.'],
  ])('%s', async (_, given, note) => {
    expect(await noteFor(given)).toBe(note);
  });
});

describe('a rule against a false or an empty comment', () => {
  const FORKED = '4r1k1/5p1p/2pq2p1/1p1p4/rPnP4/4PN1P/2Q2PP1/1RN3K1 w -';
  const ELEPHANT = 'r1bqkb1r/pppn1ppp/5n2/3p2B1/3P4/2N5/PP2PPPP/R2QKBNR w KQkq';
  const LOOSE = 'N1b2rk1/1p2ppbp/p1p2np1/q1n5/4P3/2N1BP2/PP4PP/R2QKB1R w KQ';

  // biome-ignore format: one case to a row
  test.each<[string, Case, RegExp, Record<string, Line>?]>([
    ['nothing is counted after a recapture that the line skips', [FORKED, 'Nd3', [-300, 'Qc3 Ra3'], [-500, 'Na3 Qc1 Nxb1 Nfe5 Na3 Nxf7 Kxf7 Qc5 Qe7']], /^Loses the exchange to a knight fork.* 3\. Qxb1\. /],
    ['material that a search from the end of the line does not keep', [LOOSE, 'a3', [427, 'Qd2 Nfd7'], [147, 'Nfxe4 fxe4 Bxc3+ Bd2 Nxe4 Rc1 Be6']], /^Allows 1\.\.\. Nfxe4, which takes the pawn/, { 'a3 Nfxe4 fxe4 Bxc3+ Bd2 Nxe4': [600, 'bxc3 Nxc3 Qc2 Qe5+'] }],
    ['a queen that the score does not bear out', ['r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq', 'd4', [20, 'd3 Bc5'], [-320, 'exd4 Bxf7+ Kxf7 Qxd4 Nxd4 Nxd4 Bc5 Nf3']], /^(?!.*(queen|material))/],
    ['the line goes on through the capture that seems to refute it', [ELEPHANT, 'Nxd5', [28, 'e3 h6'], [-396, 'Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 f3 c6']], /Nxd5 2\. Bxd8 Bb4\+ 3\. Qd2 Bxd2\+ 4\. Kxd2 Kxd8\. /],
    ['and so it does where the engine declines that capture', [ELEPHANT, 'Nxd5', [28, 'e3 h6'], [-396, 'Nxd5 Bd2 Be7 e4 Nb4']], /2\. Bxd8 Bb4\+ .* Kxd8\. /, { 'Nxd5 Nxd5': [-420, 'Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 f3 c6'] }],
    ['a repetition in an opening is no draw to miss', ['rnbqkb1r/ppp2ppp/8/3np3/8/2N2Q2/PPPP1PPP/R1B1KBNR w KQkq', 'a3', [0, 'Qg3 Nf6 Qf3 Nd5 Qg3'], [-90, 'Be6 Bc4']], /^(?!.*repetition)/],
    ['a piece that cannot run for the mate', ['2r2rk1/pb2qp1p/5npQ/3pp3/6P1/2NB3R/PPP2P1P/2K4R b -', 'Qe6', [-71, 'e4 Be2'], [409, 'g5 Rfd8 gxf6 Qxf6 Qd2 e4']], /^Loses a knight for a pawn.* Saving the knight with .* runs into mate: 3\. Qxh7#/],
    ['queens that are traded do not hang', ['5r2/pp3pkp/4p1p1/q2n4/P2P4/1PrQ3P/3N1PP1/2R2RK1 w -', 'Nc4', [-109, 'Rxc3 Qxc3 Qxc3 Nxc3'], [-259, 'Rxd3 Nxa5 b6 Nc6 Rxb3 a5 Ra8']], /^(?!.*the queen)/],
    ['a guard that steps aside by choice is not cut off', ['rnb3k1/ppp1q3/3p2pb/3Pp1N1/2B1P1pP/2N5/PPPQ2P1/2K2R2 w -', 'Ne2', [154, 'Be2 Nd7 Bxg4 Nf8 Be2 Bd7'], [-5, 'Nd7 Kb1 Nf6']], /^(?!.*cut off)/],
    ['what only a combination wins is missed, and not lost', ['r4rk1/1b2bppp/p1qNp3/1p2n3/5B2/1B3P2/PPP3PP/R2QR1K1 b -', 'Bxd6', [-457, 'Qc5+ Be3 Qxd6 Qxd6 Bxd6 Bf2 Ng6'], [-53, 'Bxe5 Bxe5 Rxe5 Rfd8 Qe2']], /^(?!Loses).*Qc5\+ was best/],
    ['a piece that both lines lose', ['8/4kp2/1r6/2pNPB2/1pP2K1P/1P6/r7/8 b -', 'Kf8', [307, 'Ke8 Nxb6 Rb2 h5 Kf8'], [487, 'Nxb6 Rf2+ Kg5 Kg7']], /^The rook on b6 is lost either way\. Ke8/],
    ['a rook that the better line saves', ['r1br2k1/1p1nppbp/pNp2np1/q1P5/4P3/2N1BP2/PP4PP/R2QKB1R b KQ', 'Rf8', [126, 'Nd5 exd5 Nxb6 cxb6 cxd5 Qd2 d4 Ne4'], [391, 'Nxa8 Nxc5 Qc2 Bd7']], /^Leaves the rook on a8 hanging/],
    ['a reply that follows the better move too', ['r6r/ppp1k1p1/4p2p/2b5/3p2B1/P2P4/1PP2PPP/2K1R2R b -', 'Rhf8', [172, 'Rae8 Rxe6+ Kf7 Rhe1 g6'], [272, 'Rxe6+ Kf7 Rhe1 Kg8']], /^Rae8 was best/],
    ['an attack on a pawn that nobody minds', ['2r2rk1/pb2qppp/4pn2/3p4/8/2NBR3/PPP1QPPP/2K4R w -', 'Rh3', [-74, 'Nb5 e5 f3 Rfd8'], [-206, 'e5 Rd1 Rfd8']], /^(?!.*a7)/],
    ['a piece that has to go back', ['rnbqkbnr/pppp1pp1/4p3/7p/2PPP3/8/PP3PPP/RNBQKBNR b KQkq', 'Qh4', [82, 'd5 exd5 exd5 Nc3'], [209, 'Nc3 Qd8 Be2 Be7']], /^Loses time, as the queen soon has to go back: 2\. Nc3 Qd8\. d5 was best\. It strikes at c4 to open the centre/],
    ['a late retreat does not lose a game', ['r1bqkb1r/ppp1npp1/2n1p2p/3pP3/2PP4/4BN2/PP3PPP/RN1QKB1R b KQkq', 'Ng6', [10, 'b6 Nc3'], [320, 'a3 Bd7 Nc3 a6 Rc1 Nge7']], /^(?!Loses time)/],
    ['a pawn in the way of a check', ['rnbq1rk1/pppp4/6pb/4p1N1/3PP1pP/2N5/PPPQ2P1/2KR1B1R w -', 'd5', [458, 'Bc4+ Kg7 Rhf1'], [120, 'd6 Be2 a5']], /^Gets in the way of the bishop's check on c4/],
    ['a later move that the better one stops', ['r1bq1rk1/1p1nbppp/p1pp1n2/4p3/2PPP3/2N2NP1/PP3PBP/R1BQ1RK1 w -', 'd5', [68, 'a4 a5 Qc2'], [-7, 'cxd5 cxd5 b5 Re1']], /a4 was best\. It prevents 2\.\.\. b5/],
    ['a weak pawn that is traded off', ['r1bq1rk1/1p2bppp/p1n5/3p4/1P3B2/P1PB4/4NPPP/R2Q1RK1 w -', 'c4', [80, 'Qc2 g6'], [-6, 'dxc4 Bxc4 Bf6 Ra2 Qxd1 Rxd1']], /^Rids the opponent of the isolated pawn/],
    ['an active piece that should be traded', ['6r1/4k3/2r3p1/3np3/4N1RN/4nP2/6P1/2B3K1 w -', 'Ba3+', [-115, 'Bxe3 Nxe3 Rg5'], [-259, 'Kf7 Rg5 Nc4']], /It trades off the active knight on e3/],
    ['a pawn ending that is short of a sure win', ['8/1p4k1/p1p5/2P2p1p/1P1b3P/3K2P1/P2B4/8 b -', 'Be5', [-63, 'Bf2 Bf4'], [226, 'Bc3 Bxc3 Kxc3 Kf6']], /a pawn ending that favours White/],
  ])('%s', async (_, given, note, answers = {}) => {
    expect(await noteFor(given, answering(given[0], answers))).toMatch(note);
  });
});

describe('the point, and not a detail', () => {
  const ALAPIN = 'r1bqk2r/pppp1ppp/2n2n2/2b1p3/5P2/2NP3P/PPP1N1P1/R1BQKB1R w KQkq';
  const OUTPOST = 'r3r1k1/3nqppp/2R1p3/p2p4/1p1Pn3/1P2PN2/P1Q1BPPP/5RK1 w -';

  // biome-ignore format: one case to a row
  test.each<[string, Case, RegExp, Record<string, Line>?]>([
    ['a pawn that the winner gives by choice is not counted', ['rnbqk1nr/pppp3p/8/5P2/1b6/2P1P1P1/PP2N3/RNBQKB1R b KQkq', 'Bxc3+', [299, 'Bc5 b4 Bd6'], [651, 'Nbxc3 d5 e4 dxe4 Bg5 Nf6']], /gets only a pawn for it: 2\. Nbxc3\. /],
    ['a double check hits the queen through the king', ['2k4r/Ppp2ppp/1p3n2/4p2q/8/8/1B1PrbPP/RNQK3R b -', 'Kd7', [-577, 'Re1+ Kc2 Rxc1+ Kxc1 Kd7 a8=Q Rxa8 Rxa8 b5 Na3'], [-409, 'Kc2 Qf5+ Kd1 Qg4']], /^Misses a double check that also hits the queen\./],
    ['and that says more than an attack on the king', ['7r/Pppk1ppp/1p3n2/4p2q/8/8/1B1PrbPP/RNQK3R w -', 'a8=Q', [-409, 'Kc2 Qf5+ Kd1 Qg4'], [-617, 'Rxa8 Rxa8 Re1+ Kc2 Qg6+ d3']], /^Allows a double check that also hits the queen/],
    ['an attack on the queen with a rook behind her', ['r4rk1/1p1bqpbp/1n2p1p1/p7/1P2P3/1Q3NB1/1P2NPPP/3R1K1R b -', 'axb4', [-563, 'Rfc8 Nc3'], [-153, 'Bd6 Ba4 Qxb4 Qd7 Rd2 Qb5']], /^Allows 2\. Bd6, which skewers the queen and the rook on f8/],
    ['a threat names the piece that it takes, and not what a poor defence adds', ['r4rk1/pb1q2bp/1p3p2/2p1pP2/P2nB3/2N1B3/1PP2QPP/R2R2K1 b -', 'Rfd8', [60, 'Bxe4 Nxe4 Qc6'], [205, 'g4 Kh8 Qg2 Rab8']], /threatens to win a bishop with 4\. Bxb7/, { 'Rfd8 g4 Kh8 Qg2 --': [600, 'Bxb7 Qxb7 Qxb7 Rab8 Qe4 Rd7'] }],
    ['of two searches, the lesser gain is named', ['r3k1nr/p1q2p1p/4p1p1/1N1pP3/1b6/4B1QP/PP3PP1/R4RK1 b kq', 'Qe7', [367, 'Qd7 Nd6+ Kf8 Rac1 h5'], [514, 'Rfc1 Kf8 a3 Qb7 Nc7 Ba5 Nxa8 Qxa8 b4 Bd8']], /goes on to win at least the exchange/, { 'Qe7 Rfc1': [514, 'Kf8 a3 Ba5 Bc5 Qxc5 Rxc5 Kg7 b4 Bb6'] }],
    ['a check that costs castling is more than a pawn', ['rnbqkbnr/pppp3p/8/4pP2/8/6P1/PPPP4/RNBQKBNR b KQkq', 'e4', [27, 'Nf6 d4 Qe7'], [411, 'Qh5+ Ke7 d3 Nf6 Bg5 Bg7 dxe4 Kf8']], /^Allows 2\. Qh5\+, which drives the king to e7, so that he can no longer castle\./],
    ['and the pawn move that lets it in is the fault', ['rnbqkbnr/pppp2pp/8/4pP2/8/8/PPPP1PPP/RNBQKBNR b KQkq', 'g5', [60, 'Nf6 d4 e4'], [400, 'Qh5+ Ke7 d4 Nf6']], /^Opens the diagonal to the king, and allows 2\. Qh5\+/],
    ['the threat of such a check', [ALAPIN, 'a3', [-10, 'fxe5 Nh5 Qd2'], [-217, 'Nh5 g3 d6']], /threatens 2\.\.\. Qh4\+, with an attack on the uncastled king/, { 'a3 Nh5 --': [-420, 'Qh4+ Kd2 Nxf4 Nxf4 Qxf4+ Ke1 O-O Ne2 Qh6'] }],
    ['a pawn that falls as the king is driven out', ['r2qk2r/5pp1/2ppb2p/1p2p1b1/p3P3/P1NP1QNP/1PP2PP1/R3K2R b KQkq', 'Bf4', [-143, 'g6 Nge2 O-O'], [89, 'Nh5 Bg5 Nxg7+ Kd7 g3 Bf6 Nxe6 fxe6 h4 h5']], /The king is driven out, and can no longer castle/],
    ['a mating attack is not priced in pawns', ['2kr3r/ppp2ppp/5n2/3Pp2q/PP4b1/8/1B1PnbPP/RNQK1BNR w -', 'Bxe2', [-297, 'Nxe2 Nxd5 Ra3 Nb6'], [-469, 'Nxd5 Kc2 Bxe2 Nxe2 Qxe2 Kb3 Bd4 Qf1 Qxf1 Rxf1']], /^Allows 1\.\.\. Nxd5, which threatens mate.* Nxe2 was best\.$/],
    ['a lost game that collapses', ['r6r/1ppk1ppp/pb1p1q2/3P4/Q2P2b1/2PB1N2/PP3PPP/R3R1K1 b -', 'c6', [310, 'Kd8 Re3'], [560, 'dxc6+ Kc7 Re3 Rhe8']], /Black's position collapses/],
    ['a skewer that the move makes is not missed', ['6k1/6p1/8/P3P3/1Nr2PPb/1R2K2p/6r1/1R6 b -', 'Rg3+', [-599, 'h2 Rh1 Rg3+ Kd2 Rxb3 Rxh2 Rbxb4 Rxh4 Rb5'], [-304, 'Kd2 Rg2+ Kd3 Rxf4']], /^(?!.*skewer)/],
    ['nor is a pawn, where the move takes one too', ['6k1/p4pp1/7p/1Rp5/3p3P/P1rP2P1/5PK1/8 b -', 'Rxa3', [-223, 'Rxd3 a4 Rc3 Kf1 g6 Ke2'], [-12, 'Rb7 a6 Rc7 g6 Rxc5 Kg7 Kf1']], /^(?!.*Misses taking)/],
    ['a knight that is traded has found no better square', ['2r3k1/4b1p1/NB6/P3Pn2/1p3P1p/2r3P1/6KP/1R3R2 w -', 'g4', [52, 'Nxb4 Bxb4 Rxb4'], [-95, 'Ne3+ Bxe3 Rxe3 Kf2']], /^Allows/],
    ['one pawn does not get another running', ['4k3/R5p1/6P1/5P2/4K2P/8/p4r2/8 b -', 'Rh2', [225, 'Re2+ Kf3 Re5'], [473, 'f6 gxf6 Kf5 Rf2+ Ke6 Kf8 h5 Kg8 h6 Re2+']], /^Allows 2\. f6, which lets White's king in/],
    ['an outpost outlasts an attack', [OUTPOST, 'Nd2', [42, 'Bd3 g6'], [-54, 'Nc3 Nb1 Rec8']], /which puts the knight on the outpost c3\./],
    ['a fork after a sacrifice', ['2r3k1/5p1p/5n2/p3q1p1/1p1pP3/1PnB1P2/P2Q2PP/1N3RK1 w -', 'Qb2', [-90, 'Qf2 Nd7 Nd2'], [-279, 'Nfd5 exd5 Qe3+ Qf2 Qxd3 d6 Rd8']], /Qe3\+, which forks the king and the bishop on d3/],
    ['a fork after an exchange', ['rnbqk2r/pppp1ppp/5n2/2b1p3/5P2/2NP3P/PPP1N1P1/R1BQKB1R b KQkq', 'Nc6', [-127, 'd6 Na4 Bb6'], [-10, 'fxe5 Nxe5 d4 Bb4 dxe5 Ne4']], /d4, which forks/, { 'Nc6 fxe5': [-10, 'Nh5 Qd2 O-O'] }],
    ['a pin after an exchange', ['r1q2rk1/pb2n1pp/1p1p4/4p3/2P1n3/Q4NP1/PP1NPPB1/2RR2K1 b -', 'Nf5', [9, 'Nxf2 Kxf2 e4'], [108, 'Nxe4 Bxe4 Bh3 Qb7']], /Bh3, which pins the knight on f5/, { 'Nf5 Nxe4': [108, 'Bxe4 b4 Qe8'] }],
    ['a piece that comes out with gain of time', ['rnbqkb1r/ppp2p2/5n1p/3p2p1/2PQ4/2N3B1/PP2PPPP/R3KBNR b KQkq', 'c6', [-238, 'Nc6 Qd3 d4'], [86, 'e3 Bg7']], /It develops with gain of time on the queen/],
    ['a quiet move that only sets up the next', ['r1bqk2r/pp1nbppp/2p2n2/3p2B1/3P4/2NBP3/PP3PPP/R2QK1NR b KQkq', 'a6', [20, 'O-O Nge2 Re8'], [110, 'a3 h6 e4 O-O']], /^Allows 2\. a3 h6 3\. e4, which/],
  ])('%s', async (_, given, note, answers = {}) => {
    expect(await noteFor(given, answering(given[0], answers))).toMatch(note);
  });
});

describe('a cause that would not tell the two moves apart', () => {
  const ROOKS: Case = [
    '5rk1/pp3n2/2p2R2/3p2Bp/4p1b1/2N5/PPP3K1/5R2 w -',
    'Bh6',
    [412, 'Be3 Bf3+ Kh2 Ne5 Rxf8+ Kxf8 Bd4'],
    [289, 'Bf3+ Kh2 Nxh6 Rxh6 d4'],
  ];

  test('a modest move is missed only if no other is about as good', async () => {
    expect(await noteFor(ROOKS, answering(ROOKS[0], { '': [300, 'Bf4 Bf3+'] }))).toMatch(
      /Be3 was best\. It attacks the pawn on a7/,
    );
    expect(await noteFor(ROOKS, answering(ROOKS[0], { '': [400, 'Bf4 Bf3+'] }))).toMatch(
      /^Allows 1\.\.\. Bf3\+ .* Be3 was best\.$/,
    );
  });

  // biome-ignore format: one case to a row
  test.each<[string, Case, RegExp, Record<string, Line>?]>([
    ['an attack that the better line has too', ['8/4k3/pp4p1/1Pr1Pp1p/2Bp1P1P/1PbK2P1/8/6R1 w -', 'bxa6', [128, 'b4 Bxb4 bxa6 b5 Bxb5 Rxb5 Rb1'], [16, 'b5 Rb1 bxc4+ bxc4 Ra5']], /^Allows 1\.\.\. b5 2\. Rb1/],
    ['a threat that it has too', ['rn2k2r/ppb2ppp/2p1pn2/2Pp3b/1P1P4/2NBP2P/1P2NPP1/R1B1K2R b KQkq', 'O-O', [63, 'Bg6 Bxg6 hxg6 b5 b6'], [148, 'b5 Nbd7 bxc6 bxc6']], /^Allows 2\. b5 Nbd7/, { 'O-O b5 --': [500, 'b6 axb6 Rxa8 bxc5 dxc5 Nbd7 Rxf8+ Kxf8'] }],
    ['an attack that only offers a trade', ['r2q1rk1/ppp1nppp/8/3Q4/2B3P1/2P2P2/PPP2P2/R4RK1 w -', 'Qg5', [181, 'Qe4 c6 Rad1 Qc7'], [46, 'Ng6 Qxd8 Rfxd8 Rad1 Nf4']], /^(?!.*attacks the queen)/],
    ['a capture that only evens out an exchange', ['r2qkb1r/ppp2ppp/2n5/4p3/2B3b1/2P2N1P/PPP2PP1/R1BQ1RK1 b kq', 'e4', [14, 'Qxd1 Rxd1 Bh5 Re1'], [297, 'hxg4 Qxd1 Rxd1 exf3 Bf4 fxg2 Bxc7 h5']], /^Allows 2\. hxg4 Qxd1 3\. Rxd1 exf3/],
    ['a piece that is given for a spite check', ['r1b1k1nr/p1pqnppp/1p6/2bPp3/8/P1N2NPP/1P1PPPB1/R1BQK2R w KQkq', 'e4', [604, 'Nxe5 Bxf2+ Kxf2 Qf5+ Nf3 Nxd5 Nxd5 Qxd5 e4 Qd3'], [344, 'Ng6 O-O N8e7 d3']], /^(?!.*bishop).*It takes the pawn on e5/],
    ['a capture that the move makes too', ['r1b2k1r/pppp1Bpp/5n2/4p1N1/4q3/1P6/2QP1PPP/RNB1K2R w KQ', 'Qxe4', [1039, 'Nxe4 Kxf7 Ng5+ Ke8 d4 d6'], [613, 'Nxe4 Nxe4 Kxf7 O-O b6 d3']], /^Misses winning the queen/],
    ['a pattern after a free move of the defender', ['3rr3/1b4bk/p4PNp/1p2B1q1/8/1P1pp1Q1/P1Bn2PP/R3R1K1 w -', 'fxg7', [-116, 'Qxg5 hxg5 Bxd3 Rxd3 f7 Rf8 Nxf8+ Bxf8'], [-458, 'dxc2 Qxg5 hxg5 Bf6 Rd6 Be5 Rxg6 Rxe3 g4 Re2 Ne4']], /^Allows 1\.\.\. dxc2, which/],
    ['a threat that nobody could see', ['r1b2rk1/2qn1p1n/p2p2pQ/PppP3p/4PP2/2N3N1/1P2B1PP/R3K2R b KQ', 'Kh8', [40, 'Qd8 O-O c4 Rae1 Qf6'], [146, 'e5 dxe5 Nge4 Rg8 d6 Qd8']], /^(?!.*threatens)/, { 'Kh8 e5 --': [400, 'Nce4 f6 Qxg6 Rg8 Qh6 Bb7 O-O Raf8'] }],
    ['a trade beside a piece that is loose already', ['rnb1r3/ppp2p1p/2kp1B2/1N6/6B1/8/PPP3PP/2KR3n w -', 'Rd5', [-450, 'Nd4+ Kb6 Bxc8 Nf2 Rf1 Rxc8 Rxf2 Nd7'], [-700, 'Bxg4 Rg5 h5 Nd4+ Kd7']], /^(?!.*wins a bishop)/],
    ['pawns that fall late, one after another', ['r1b2r2/1p4bk/1qp3pp/2n1pp2/p7/2P1P2N/PPB1QPPP/2BR1R1K b -', 'f4', [-120, 'Be6 e4 f4 Bb1'], [200, 'exf4 e4 Be3 Qa6 Qxa6 Nxa6 Bxe4 a3 bxa3 Re8 Bc2 Nc7 Rfe1']], /^(?!.*three pawns)/],
    ['the flight of the lesser of two attacked pieces', ['3rkb1r/pp3ppp/2n1pn2/q7/2p2Bb1/P3PN1P/1PQNBPP1/R4RK1 b k', 'Bf5', [-250, 'Rxd2 Nxd2 Bxe2 Nxc4 Bxc4 Qxc4 Be7 b4 Qd5'], [120, 'e4 Bg6 Nxc4 Qc5']], /^(?!.*Saving the bishop)/, { Rxd2: [-900, 'Bd1 Rxc2 Bxc2 Bxf3 gxf3 Qh5 Kg2 Be7'] }],
    ['a win that may have been there before', ['8/1k6/8/7p/r7/p6P/R3K3/8 w -', 'Ke1', [-280, 'Kd2 Kc6'], [-520, 'Kc6 Kd2 Kc5']], /^(?!.*now winning)/],
    ['a reply that only defends', ['1k4r1/pp6/3p3Q/3p4/2qPP3/2P4P/PP2KP2/R3R1r1 w -', 'Ke3', [120, 'Kd2 dxe4 Qxd6+ Ka8'], [-100, 'R1g6 Qf4 Ka8 Rad1']], /^(?!.*defends)/],
    ['a trade of queens that the better move allows too', ['r3kr2/p4p1B/2p1pQ2/1p1pb2P/7P/2P1q3/PPK5/3R1R2 w -', 'Qf3', [-80, 'Qg5 Qxg5 hxg5 Ke7'], [-330, 'Qxf3 Rxf3 Rh8 Bd3 Ke7']], /^(?!.*trades queens)/],
    ['checks that follow a quiet move far from the king', ['1r4k1/b4pp1/Pq5p/8/8/5NP1/3Q1P1P/R5K1 b -', 'Rd8', [-130, 'Qf6 Ra3 Rb1+ Kg2 Rb2 Qd5 Rxf2+ Kh3 g6 Rd3'], [60, 'Qe2 Rd6 Kg2 Re6']], /^(?!.*attack on the king)/],
    ['a skewer of minor pieces that wins nothing', ['r3k2r/1p2b3/2pqn1p1/3p1p2/1P1P3p/2NBPQ2/5PPP/1R2R1K1 b kq', 'Bd8', [-80, 'Ra3 Rec1 Bd8 Qe2'], [10, 'e4 O-O exd5 Ng5']], /^Allows 2\. e4/],
    ['one kind of effect twice', ['r2qkbnr/pp1n1ppb/2p1p3/3pP2P/N2P4/6N1/PPP2P1P/R1BQKB1R w KQkq', 'c3', [20, 'h4 Nh6 a3 Qa5+ c3'], [-60, 'Qh4 Be2 O-O-O Be3']], /^(?!.*pressure.*pressure)/],
    ['a sacrifice that the line makes a trade', ['r7/5k1p/1p1bp3/1p1n1pp1/1P1Pp3/P3P1PP/5PK1/R1N1B3 b -', 'Bxb4', [-330, 'Nxb4 Bxb4 Bxb4 Rb1 Bd6'], [-200, 'Bxb4 Nxb4 Rb1 Nd5 Rb3 Rc8']], /^(?!.*too little)/],
    ['a lead just short of winning', ['8/1k6/8/7p/r7/p6P/R3K3/8 b -', 'Kb6', [-490, 'Rh4 Kd3'], [-280, 'Kd2 Kc5 Kc2 Kd4 Kb1 Ke3']], /Kb1\. Rh4 was best/],
  ])('%s', async (_, given, note, answers = {}) => {
    expect(await noteFor(given, answering(given[0], answers))).toMatch(note);
  });

  // biome-ignore format: one case to a row
  const MATE_FIRST: Case = ['r3qrk1/ppp2pp1/7p/8/2B2PPn/2P5/PPP2P2/R1QR2K1 w -', 'Re1', [105, 'Qe3 Rd8 Qxe8 Rfxe8'], [-643, 'Qc6 Bf1 Nf3+ Kh1 Nxe1+ Kh2 Rfe8 Qxe1 Rxe1 Rxe1 Qf3']];

  test('a threat of mate that starts a combination is named', async () => {
    expect(await noteFor(MATE_FIRST)).toContain('The first of these moves threatens mate with 2... Qg2#.');
  });
});

describe('an effect that the lines must bear out', () => {
  /** Of the attacker's first move in one of the two lines. */
  function effectKinds([fen, ...rest]: Case, name: keyof Lines): Effect['kind'][] {
    const lines = linesOf(written(`${fen} - 0 1`, ...rest));
    const [line, other] = [lines[name], name === 'missed' ? lines.allowed : lines.missed];
    return effectsAt(line.plies[firstIndex(line)] as Ply, line, other).map(({ kind }) => kind);
  }

  const ROOKS = 'r1q2bk1/pp3ppp/4p3/8/8/4P3/PP2QPPP/R4BK1 w -';
  const PINNED = 'r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/2NP4/PPP2PPP/R1BQK1NR w KQkq';

  // biome-ignore format: one case to a row
  test.each<[string, Effect['kind'], Case, Case]>([
    ['a file is used', 'takes-file', [ROOKS, 'h3', [90, 'Rd1 h6 Rd4'], [0, 'h6']], [ROOKS, 'h3', [90, 'Rd1 h6 Kh1'], [0, 'h6']]],
    ['a break is not on the wing for no purpose', 'pawn-break', ['6k1/5ppp/8/3p4/8/8/2P2PPP/6K1 w -', 'h3', [90, 'c4 Kf8'], [0, 'Kf8']], ['6k1/5ppp/8/1p6/8/8/P4PPP/6K1 w -', 'h3', [90, 'a4 Kf8'], [0, 'Kf8']]],
    ['a passed pawn does not just attack from afar', 'passed-pawn-push', ['6k1/5ppp/8/8/8/8/P4PPP/6K1 w -', 'h3', [90, 'a3 Kf8'], [0, 'Kf8']], ['6k1/5ppp/8/8/1n6/8/P4PPP/6K1 w -', 'h3', [90, 'a3 Nd5'], [0, 'Kf8']]],
    ['a retreat is no capture', 'retreat', ['6k1/5ppp/8/2p5/3N4/8/5PPP/6K1 w -', 'h3', [90, 'Nb3 c4'], [-300, 'cxd4']], ['6k1/5ppp/8/1pp5/3N4/8/5PPP/6K1 w -', 'h3', [90, 'Nxb5 c4'], [-300, 'cxd4']]],
    ['space is not gained in a race', 'gains-space', ['rrb3k1/p4pp1/8/8/8/8/P4PPP/RRB3K1 w -', 'g3', [90, 'h4 Kf8'], [0, 'Kf8']], ['rrb3k1/p4pp1/8/8/8/8/5PPP/RRB3K1 w -', 'g3', [90, 'h4 Kf8'], [0, 'Kf8']]],
  ])('%s', (_, kind, said, unsaid) => {
    expect(effectKinds(said, 'missed')).toContain(kind);
    expect(effectKinds(unsaid, 'missed')).not.toContain(kind);
  });

  test('to undo the pin that the move has just made takes nothing from it', () => {
    const standing = 'r1bqkb1r/pppp1ppp/2n2n2/4p1B1/4P3/2NP4/PPP2PPP/R2QK1NR w KQkq';
    expect(effectKinds([standing, 'a3', [90, 'Nf3'], [0, 'Be7']], 'allowed')).toContain('unpins');
    expect(effectKinds([PINNED, 'Bg5', [90, 'Nf3'], [0, 'Be7']], 'allowed')).not.toContain('unpins');
  });
});
