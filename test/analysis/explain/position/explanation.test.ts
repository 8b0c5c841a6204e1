import { describe, expect, it, vi } from 'vitest';
import { describeBalance } from '../../../../src/analysis/explain/position/explanation/balance';
import {
  gatherEvidence,
  type PositionEvidence,
  probeOf,
  withDeadline,
} from '../../../../src/analysis/explain/position/explanation/evidence';
import { explainBriefly, explainPosition } from '../../../../src/analysis/explain/position/explanation/explain';
import { withRefutation } from '../../../../src/analysis/explain/position/explanation/why-not';
import { positionOf } from '../../../../src/chess/fen/fen';
import { currentPosition } from '../../../../src/chess/history';
import { type Move, NULL_MOVE } from '../../../../src/chess/move';
import { makeNumberedLine } from '../../../../src/chess/notation/san';
import { Position } from '../../../../src/chess/position';
import type { Engine, EngineLine } from '../../../../src/engine/engine';
import { Random } from '../../../../tools/random';
import { type Line, movesFrom } from '../evidence';

/** `text` is a FEN, or the moves of an opening. */
function evidenceFor(text: string, [best, ...others]: [Line, ...Line[]], afterPass?: Line): PositionEvidence {
  const start = text.includes('/') ? positionOf(text) : Position.start();
  const history = { start, moves: text.includes('/') ? [] : movesFrom(start, text) };
  const position = currentPosition(history);
  const lineOf = ([score, moves]: Line, from = position): EngineLine => ({
    score: typeof score === 'number' ? { cp: score } : score,
    moves: movesFrom(from, moves),
  });
  const lines = [lineOf(best), ...others.map((line) => lineOf(line))] as const;
  return { history, lines, afterPass: afterPass && lineOf(afterPass, position.play(NULL_MOVE)) };
}

const explained = (...args: Parameters<typeof evidenceFor>) => explainPosition(evidenceFor(...args), makeNumberedLine);

it.each([
  ['4k3/pp6/8/8/8/8/PPP5/4K3 w', 'White is a pawn up'],
  ['4k3/1n6/8/8/8/8/1B6/4K3 w', undefined],
  ['r3k3/8/8/8/8/8/PN6/4K3 w', 'Black is the exchange up for a pawn'],
  ['r3k2r/8/8/8/8/8/1Q6/4K3 w', 'Black has two rooks for a queen'],
])('the material in %s: %s', (fen, words) => {
  expect(describeBalance(positionOf(fen), 'white')).toBe(words);
});

describe('a position explained', () => {
  const SCHOLAR = 'e4 e5 Bc4 Nc6 Qh5';

  it('names a threat of mate, and says that the best move stops it', () => {
    const evidence = evidenceFor(SCHOLAR, [[-30, 'g6 Qf3 Nf6']], [{ mate: 1 }, 'Qxf7#']);
    expect(explainBriefly(evidence, makeNumberedLine)).toBe(
      "White threatens mate with 4. Qxf7#. 3... g6 stops the mate by blocking the queen's path, and attacks the queen.",
    );
  });

  it('says so when a feature only comes about with the next captures', () => {
    const fen = 'r2q1rk1/6b1/p3Q1pp/p3p3/8/2PPBN2/1P3PPP/4R1K1 b - - 0 19';
    const evidence = evidenceFor(fen, [[111, 'Rf7 Qxg6 Rf6 Qg4 Qc8 Qe4 Qb8 Bc1 Qb5 Nxe5']]);
    expect(JSON.stringify(explainPosition(evidence, makeNumberedLine))).toMatch(/By then, [^.]*is pinned to the king/);
  });

  it("does not say that a king's move promotes a pawn", () => {
    const fen = '8/1P3p1p/p4kp1/3r4/4KPP1/7P/3p4/8 w - - 0 44';
    const account = explained(fen, [
      [-679, 'b8=Q d1=Q Qb2+ Ke7 Qb4+ Rd6 Ke3 a5'],
      [-950, 'g5+ Kg7 Kxd5 d1=Q+ Kc6 Qd8 h4 f5'],
    ]);
    expect(JSON.stringify(account)).toContain('44... Kg7 gets the d-pawn through');
  });

  it('does not move a pawn away to where it is taken', () => {
    const fen = '1r2nrk1/p2q2pp/bp1Pp3/3P1p2/2P2B2/6P1/P3QPBP/R4RK1 b - - 0 20';
    const evidence = evidenceFor(fen, [[397, 'e5 Qxe5 Bxc4 Rfe1 b5']], [600, 'dxe6 Qd8 e7 Qd7 Bd5+ Kh8']);
    expect(explainBriefly(evidence, makeNumberedLine)).toMatch(/20\.\.\. e5 meets the threat(?! by moving)/);
  });

  it('does not call it the offer of a trade when the queen is left to be taken', () => {
    const fischer = 'r3r1k1/pp3pbp/1qp3p1/2B5/2BP2b1/Q1n2N2/P4PPP/3R1K1R b - - 3 17';
    const evidence = evidenceFor(fischer, [[-265, 'Be6 Qxc3 Qxc5 dxc5 Bxc3 Bxe6 Rxe6']], [600, 'Bxb6 axb6 Qxc3 b5']);
    expect(explainBriefly(evidence, makeNumberedLine)).toMatch(
      /18\. Bxb6\. 17\.\.\. Be6 meets the threat indirectly\.$/,
    );
  });

  it('takes no useful free move for a threat', () => {
    expect(explained('e4', [[30, 'e5 Nf3']], [90, 'd4 e6 Nc3']).threat).toBeUndefined();
  });

  it('counts the material after the recapture, and sees no threat from the man who is taken', () => {
    const { text, threat, best } = explained('e4 e5 Nf3 Nc6 Bb5 a6 Bxc6', [[10, 'dxc6 O-O f6']], [450, 'Ba4 b5 Bb3']);
    expect(text).toMatch(/^After 4\.\.\. dxc6, material is level\./);
    expect([threat, best.text]).toEqual([undefined, expect.stringMatching(/^4\.\.\. dxc6 takes back on c6/)]);
  });

  it('sets what a side has for its material against the count', () => {
    const danish = 'e4 e5 d4 exd4 c3 dxc3 Bc4 cxb2 Bxb2 d6 Nf3 h6 O-O a6';
    expect(explained(danish, [[90, 'Nc3 b6 Nd5 c6']]).text).toMatch(
      /^Black is two pawns up, but .*White has .*a lead in development/,
    );
  });

  it('has a plan only where the good lines agree', () => {
    const closed = 'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7';
    const main: Line = [50, 'Ne1 Nd7 Be3 f5 f3'];
    const plans = (second: Line) => explained(closed, [main, second]).plans.map(({ text }) => text);
    expect(plans([40, 'b4 Nh5 Re1 f5'])).toEqual([
      "Black's plan is to strike at e4 with ...f7-f5 to break up White's centre.",
    ]);
    expect(plans([40, 'b4 a6 Re1 h6'])).toEqual([]);
    expect(plans([-60, 'b4 Nh5 Re1 f5'])).toEqual([]);
  });

  it('says what a plain move leads up to, if it makes that possible', () => {
    const fen = '2rq1rk1/pb3ppp/1pn1pbn1/8/3pP3/PN1P1N2/1P1QBPPP/2BR1RK1 b - - 0 15';
    expect(explained(fen, [[-140, 'a5 Rde1 a4 Na1']]).best.text).toContain('The idea is 16... a4');
    expect(explained(fen, [[-140, 'a5 Ng5 h6 Nf3']]).best.text).not.toContain('idea');
  });

  it('plans no castling where the good lines choose different wings', () => {
    const fen = 'r2qk2r/pb2bppp/2pppn2/6B1/2B1P3/2N5/PPP1QPPP/R3K2R w KQkq - 2 10';
    const long: Line = [0, 'h4 h6 Bd2 a6 O-O-O'];
    const plan = (third: Line) => explained(fen, [long, long, third]).plans[0]?.text ?? '';
    expect(plan(long)).toContain('castle queenside');
    expect(plan([0, 'O-O a6'])).not.toContain('castle');
  });

  it('plans no move to a square that is taken', () => {
    const line: Line = [0, 'Nc3 Qd8 d3 Be7'];
    expect(explained('e4 e5 Nf3 Qe7', [line, line]).plans).toEqual([]);
  });

  it('says what a capture costs elsewhere', () => {
    const fen = '3r4/p3pk1p/5pp1/1p1P4/2R3P1/4r2P/2P2P2/4R1K1 w - - 0 31';
    expect(explained(fen, [[-90, 'fxe3 bxc4 e4 e6']]).best.text).toContain('In return, 31... bxc4 takes the rook');
  });

  it('names the guard that a quiet move adds', () => {
    const fen = '2krr3/1ppb1pp1/p2q1n1p/3p1P2/8/2PBPNP1/PPQ3P1/1K1R3R w - - 1 18';
    expect(explained(fen, [[-290, 'Qd2 Qxg3 Bc2 Ne4']], [-330, 'Rxe3 Rhe1']).best.text).toContain(
      'guards the pawn on e3',
    );
  });

  it('shows why the threat no longer works', () => {
    const evidence = evidenceFor('8/8/3b1pNP/8/3k4/pK6/6p1/8 w - - 0 44', [[0, 'Nh4 g1=Q Nf3+ Ke4 Nxg1 Bf8 h7 Bg7']]);
    const [, move = NULL_MOVE, ...moves] = evidence.lines[0].moves;
    const temptation = { move, answer: { score: { cp: 0 }, moves } };
    expect(explainPosition({ ...evidence, temptation }, makeNumberedLine).best.text).toMatch(
      /If 44... g1=Q, then 45. Nf3\+ .*fork/,
    );
  });

  it('claims no gain that the defender chose to give', () => {
    const fen = '3rr1k1/1p4bp/pN4p1/P1BPpp2/1P2P3/2Qq1P2/R3b1PP/4R1K1 w - - 2 28';
    const { text, best } = explained(fen, [[520, 'Qb2 Bxf3 Ra3 Qxe4 Rxe4 Bxe4 Qa2 f4']]);
    expect(text + best.text).not.toMatch(/wins the queen|has a queen/);
  });

  it.each([
    ['d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6', 10, 'e3 Be7', 'White has the c-file and a minority attack'],
    ['e4 c6 d4 d5 exd5 cxd5 c3', 10, 'Nc6 Bd3', 'Black has the c-file and a minority attack'],
    ['5N2/R7/3r2kp/8/4n3/7P/6PK/8 b - - 3 57', 18, 'Kf5 Nd7', 'the pawns are all on one side'],
    ['8/7B/5p1p/2kb4/p4P2/2K5/7P/8 w - - 0 57', -420, 'Bc2 a3', "Black's outside passed pawn on a4"],
  ])('says what kind of game %s is', (start, score, line, words) => {
    expect(explained(start, [[score, line]]).text).toContain(words);
  });

  it('knows zugzwang', () => {
    const trebuchet = explained('8/8/8/3pK3/2kP4/8/8/8 w - - 0 1', [[-900, 'Kf4 Kxd4 Kf3']], [900, 'Kb5 Kxd5']);
    expect(trebuchet.text).toContain('White is in zugzwang');
  });
});

describe('what a move is said to do', () => {
  const lineFrom = (start: Position, cp: number, moves: string): EngineLine => ({
    score: { cp },
    moves: movesFrom(start, moves),
  });
  const afterBest = ({ history, lines }: PositionEvidence) => currentPosition(history).play(lines[0].moves[0] as Move);
  const withFollowUp = (evidence: PositionEvidence, cp: number, moves: string) =>
    explainPosition(
      { ...evidence, followUp: lineFrom(afterBest(evidence).play(NULL_MOVE), cp, moves) },
      makeNumberedLine,
    );
  const withTemptation = (evidence: PositionEvidence, cp: number, line: string) => {
    const [move = NULL_MOVE, ...moves] = movesFrom(afterBest(evidence), line);
    return explainPosition({ ...evidence, temptation: { move, answer: { score: { cp }, moves } } }, makeNumberedLine);
  };

  it('is where the man stands only if the next best move is about as good', () => {
    const fen = 'r4rk1/pp3ppp/2n5/3p4/3P4/2N5/PP3PPP/R4RK1 w - - 0 15';
    const against = (cp: number) =>
      explained(fen, [
        [20, 'Rfe1 Rad8'],
        [cp, 'h3 Rad8'],
      ]).best.text;
    expect(against(10)).toContain('e-file');
    expect(against(-100)).not.toContain('e-file');
  });

  it('is a threat that was legal before, and works only now', () => {
    const evidence = evidenceFor('B3kb1r/p2bqppp/2n2n2/1p6/8/1Q1pBN2/PP3PPP/R4RK1 w k - 3 14', [[595, 'Rfe1 Qe6']]);
    expect(withFollowUp(evidence, 690, 'Bc5 d2 Nxd2 Qe6 Rxe6+ fxe6 Bxc6 Bxc5 Bxd7+ Kxd7').best.text).toMatch(
      /threatens .*15. Bc5/,
    );
  });

  it('is a defence, where the threat leaves a choice of what to lose', () => {
    const fen = '1r1q1rk1/2p2ppp/5b2/pb1P4/pnN5/6P1/1P1B1PBP/R1Q2RK1 w - - 3 21';
    const { threat, best } = explained(fen, [[-113, 'Bc3 Bxc3 Qxc3']], [-324, 'Nd3 Qc2 Nxb2 Nxb2 Bxf1 Kxf1 Rxb2 Qxa4']);
    expect(threat?.text).toContain('21... Nd3');
    expect(best.text).toMatch(/meets the threat(?!.*diagonal)/);
  });

  it('is an indirect defence, where the threat now backfires', () => {
    const fen = 'r3k2r/ppp1nppp/3p1q2/2bP4/6b1/5N2/PPPPBPPP/R1BQ1RK1 w kq - 1 10';
    const evidence = evidenceFor(fen, [[235, 'a4 a5 h3']], [133, 'Nxd5 d4 Bb6']);
    expect(withTemptation(evidence, 295, 'Nxd5 d4 Bb4 c3').best.text).toBe(
      '10. a4 meets the threat indirectly. If 10... Nxd5, then 11. d4 Bb4 12. c3.',
    );
    expect(withTemptation(evidence, 235, 'Nxd5 d4 Bb4 c3').best.text).not.toMatch(/meets|space/);
  });

  it('is what follows a trade, where no other move gets as much', () => {
    const fen = '2rq1rk1/5ppp/b2bp3/3n4/3N4/4B1P1/PP3PBP/R2QR1K1 w - - 3 17';
    const evidence = evidenceFor(fen, [
      [216, 'Bxd5 exd5 Nf5'],
      [51, 'Qa4 Nxe3'],
    ]);
    const { text } = withTemptation(evidence, 216, 'exd5 Nf5 Re8 Nh6+ Kf8 Qxd5 Bc4 Qf5').best;
    expect(text).toContain('18. Nf5 wins a pawn');
    expect(text).not.toContain('while ahead');
  });

  it('is backed by the answer to taking the man', () => {
    const evidence = evidenceFor('4r1k1/1pp1rpp1/p1n2qbp/8/3P4/P1Q1P2P/3NBPP1/2R1R1K1 w - - 7 25', [
      [150, 'Bxa6 Nxd4 Bxb7 Qb6 Bd5'],
    ]);
    expect(withTemptation(evidence, 279, 'bxa6 Qxc6 Qd6').best.text).toContain('If 25... bxa6, then 26. Qxc6');
  });

  it('is no move to safety where a pawn can take', () => {
    const fen = '2kr3r/ppqn1ppn/2p1p2p/3p2P1/3P1N1P/2NQPP2/PPP5/2KR3R w - - 1 15';
    const evidence = evidenceFor(fen, [[99, 'g6 Nhf8 gxf7']], [-109, 'hxg5 hxg5 Nxg5 Rhg1']);
    const { text } = withFollowUp(evidence, 481, 'gxh7 g6 Rdg1').best;
    expect(text).toContain('attacks the knight on h7');
    expect(text).not.toContain('safety');
  });

  it('is no end to the mate in a hopeless position', () => {
    const mate: Line = [{ mate: 4 }, 'Qd3+ Kb2 Ra3 a1=Q Qc3+ Kb1 Rxa1#'];
    const { best } = explained('3Q4/7p/R4p2/8/2P5/1k3PK1/p6P/8 b - - 0 43', [[2758, 'Kc3 Qxf6+']], mate);
    expect(best.text).toContain('only puts off the mate');
  });

  it('is no new gain where it only puts off a recapture', () => {
    const fen = 'r3k2r/ppp1Bppp/1b1p2q1/3P4/3P2b1/5N2/PPP1BPPP/R2Q1RK1 b kq - 0 12';
    expect(explained(fen, [[200, 'Bxf3 Bxf3 Kxe7 c3']]).best.text).toMatch(/^12... Bxf3 wins back a bishop/);
  });

  it('counts no pawns that fall after free moves of the defender', () => {
    const line: Line = [630, 'Rxf7 Kb4 Nf8 g5 Rxg7 g4 Rxg4 Ka3 Rg5'];
    expect(explained('5R2/3N1pp1/6p1/kp6/2n5/7P/P4PP1/6K1 w - - 3 41', [line]).best.text).not.toContain('wins');
  });

  it.each([
    ['Qh5', 'Nxh5 d3 Nf6', /Nxh5/g],
    ['Bb5', 'Nxe4 Qe2 Nf6', /2... Nxe4/g],
    ['d4', 'Nxe4 Bd3 d5 Bxe4 dxe4', /2... Nxe4/g],
  ])('shows the refutation of %s once', (san, line, reply) => {
    const start = Position.start().playAll(movesFrom(Position.start(), 'e4 Nf6'));
    const [move = NULL_MOVE] = movesFrom(start, san);
    const text = `Comes too early, and allows 2... ${line.slice(0, 4)}. 2. e5 was stronger.`;
    const reason = { kind: 'tempo', direction: 'misses', text, line: [move], shapes: [] } as const;
    const answer = withRefutation(
      reason,
      evidenceFor('e4 Nf6', [[60, 'e5 Nd5']]),
      move,
      lineFrom(start.play(move), -300, line),
      makeNumberedLine,
    );
    expect(answer.text.match(reply)).toHaveLength(1);
  });
});

/** Each row: a position, its best line with the score, what must be said of it, and what must not. */
describe('a claim is tested against the line', () => {
  const everything = (...args: Parameters<typeof explained>): string => {
    const { text, threat, best, plans } = explained(...args);
    return [text, threat?.text, best.text, ...plans.map((plan) => plan.text)].join(' ');
  };

  // biome-ignore format: a table
  it.each<[string, string, Line, RegExp, RegExp?]>([
    ['material is counted once, when the captures are over', '3r2k1/1q1r2p1/pp1pNb2/7p/P3PQ2/1P2n2P/2R3P1/3R2K1 w - - 0 28', [318, 'Nxd8 Rxd8 Qxe3 b5 Kh1'], /^After 28. Nxd8 Rxd8 29. Qxe3, White is the exchange up/],
    ['a loss that the score bears out is counted', 'r4rk1/5p1p/p5p1/P3R3/1p4N1/1PpP2Q1/3q1PPP/R5K1 b - - 1 27', [0, 'f5 Rf1 fxg4 Qxg4 Rae8'], /a knight up for now, but after/],
    ['and one that it does not is not', 'r4rk1/5p1p/p5p1/P3R3/1p4N1/1PpP2Q1/3q1PPP/R5K1 b - - 1 27', [420, 'f5 Rf1 fxg4 Qxg4 Rae8'], /^White is a knight up\./],
    ['a weak pawn counts where it is attacked', 'r3rnk1/pp5p/2p3p1/8/NP1Pp3/6PP/P4P2/1R3RK1 w - - 0 23', [50, 'Rfe1 Kg7 Kg2 h6'], /e4 is isolated/, /d4 is isolated|backward/],
    ['the assets of a side that is worse than the material go unsaid', 'r5k1/5pbp/q5p1/8/P1Np4/1P1Q4/K6P/5R2 b - - 0 36', [-264, 'Qa7 Rf2 h5 Nd6 Rf8'], /passed pawn on d4/, /White has/],
    ['a structure that is about to change is not named', 'r2q1rk1/pp4pp/1np2pn1/3p4/3PP3/2NQ1NP1/PP3PP1/R4RK1 w - - 1 16', [49, 'Rfe1 Qd7 Qc2'], /level/, /Carlsbad/],
    ['a structure is named only with all of its pawns', 'r1bq1rk1/p1p1bpp1/2p3np/3pP3/3P4/4BN2/PP3PPP/RN1Q1RK1 w - - 2 11', [0, 'Nbd2 Bd7 Rc1'], /level/, /Carlsbad/],
    ['unless the trade that changes it comes next', 'e4 e5 Nf3 d6 d4', [26, 'exd4 Nxd4 Nf6'], /After 3... exd4 4. Nxd4, White's pawn on e4 gives more room/],
    ['lines that open to the king explain a lead', 'r1bq3r/3nppkp/p2p2p1/1p5P/4P1P1/2N2P2/PPPQ4/2KR1B1R w - - 1 15', [376, 'Qd4+ f6 g5 Bb7 gxf6+ Nxf6'], /breaks up the pawns in front of Black's king.*16. g5 strikes at f6/],
    ['a man with no square is trapped', 'r1bq2k1/pppp1ppp/2nr1n2/2b1p1N1/4P3/1PNP4/P1PBBPPP/R2Q1K1R w - - 3 11', [49, 'Nb5 h6 Nxd6 cxd6 h4'], /traps the rook|wins the exchange/, /d-pawn/],
    ['a threat by way of a pin says so', '3r1rk1/pp2bpp1/4p2p/2qnN2P/8/3R4/PPP1QPP1/1KB4R w - - 2 21', [60, 'Rg3 Kh8 f4'], /pins the pawn on g7 and so threatens to take the pawn on h6/],
    ['a pawn that a pawn guards is under no pressure', '1rb1r1k1/1p1n1pb1/p2p1np1/q1pP2Bp/P3P3/2N2PNP/1P1QB1P1/R4RK1 b - - 0 15', [31, 'Qb4 Kh1 Nh7 Bh4 c4'], /Qb4/, /pressure/],
    ['a man who can take is not pinned', 'r4rk1/3nbppp/p3p3/q2bP3/1p6/P2B1N2/1PQB1PPP/3RK2R w K - 0 18', [-10, 'Bxh7+ Kh8 Be4 Rac8 Qb1'], /h7/, /pins/],
    ['a blockaded pawn is no gain of a trade', 'r7/1p3kpp/3p1q2/n1pP1b2/P2p4/3P3P/4RPP1/2RQ2K1 w - c6 0 23', [-144, 'dxc6 bxc6 Rb2 Kg8'], /trades pawns/, /a4/],
    ['a pawn that can be taken back is no lead', 'rn1q1rk1/p3bppp/1p2p3/2Pb4/5B2/P2BPN2/1P3PPP/R2QK2R b KQ - 0 11', [24, 'Nd7 O-O h6 h3 a5 Re1 Re8 Kh1 Nxc5 Bc2 Rc8 Qe2'], /For the moment, White is a pawn up/],
    ['but only if a good line takes it', 'r1b3k1/3q1ppp/8/p7/P1PNQ3/3P4/6PP/4R1K1 b - - 1 26', [53, 'Bb7 Qe7 Qxe7 Rxe7 Bc8'], /a pawn up/, /moment/],
    ['a pawn is not the point of a combination that wins the queen', '5rk1/pp5p/4pp2/3p2p1/3Pn3/1P1q1P1P/P3N1PQ/R3R1K1 b - - 0 22', [-517, 'Qe3+ Kh1 Nf2+ Kg1 Nxh3+ Kh1 Nf2+ Kg1 Ng4+ Kh1 Nxh2 Kxh2 h5'], /wins (the|a) queen/, /wins the pawn/],
    ['a break in an ending promises no passed pawn', '8/4pk2/2n1p3/1p1p1p1p/1PpP1P1P/2K2PP1/8/3N4 b - - 20 60', [0, 'e5 fxe5 f4 gxf4 Ke6'], /d4/, /make a passed/],
    ['a minority attack that is stopped is not named', 'r5k1/4qpp1/1npr3p/pp1p4/1P1P4/P2NP1P1/5P1P/1RRQ2K1 b - - 8 29', [-20, 'a4 Nc5'], /level/, /minority/],
    ['one capture among many is no gain', '2kr3r/pp2b1pp/2n1pP1n/q2p4/2pP2P1/2P2Q1P/PP1NBP2/R1B1R1K1 b - - 0 13', [157, 'Bxf6 Nxc4 dxc4 Bxh6 Bxd4 Bg5 Bc5'], /regains/, /wins/],
    ['a rook for a knight is given up, even if pawns follow', '2k5/pp2n2p/3b4/3p2p1/2pP1rP1/2P2B1P/PP3PK1/R3R3 w - - 4 25', [468, 'Rxe7 Bxe7 Bxd5 b5 a4 Kd7 axb5 Bd6'], /gives up/, /takes the knight/],
    ['a structure is no account of a clear lead', 'r1bq1rk1/pp1n1pbp/3pn1p1/2p5/P3PP2/2NB1N2/1PP3PP/R1BQ1RK1 w - - 0 12', [189, 'f5 Nd4'], /level/, /more room/],
    ['a blockade explains a draw', 'r7/7k/7P/6P1/8/p5K1/R7/8 b - - 3 48', [0, 'Kg6 Kf4 Ra5 Kf3'], /king stands in the way of the passed pawns.*rook is tied down/],
    ['a fortress is known by a score that the material belies', '8/5pk1/4p1p1/3r2Pp/5P1P/6K1/8/Q7 b - - 4 65', [62, 'Kg8 Qa8+ Kg7 Kf3 Rf5 Ke3 Rd5 Qa1+ Kh7'], /Black has a fortress/],
    ['bishop and knight have a method', '8/5n2/6b1/4k3/8/4K3/8/8 b - - 7 71', [-1870, 'Nd6 Kf3'], /a corner of the bishop's colour/],
    ['weak pawns are no compensation for a piece', 'r1bR1bkr/p5p1/2p1p2p/2p5/2B1nB2/8/PPP2PPP/4K2R b K - 1 15', [-11, 'Kf7 Ba6 c4 O-O g5 Bxc8 gxf4 Bxe6+ Kxe6 Rxa8 Bg7 Rxh8 Bxh8 Re1'], /a knight up/, /doubled|isolated/],
    ['pawns are not connected if one falls', '8/4kp1p/pp4p1/3N4/b7/n4PPB/4K2P/8 b - - 1 43', [-363, 'Kd6 Nxb6 Bc6 f4 Kc7'], /two pawns up/, /connected/],
    ['an attack is named', '1r4k1/2Q2pp1/p3p3/3p1q2/8/6P1/PbRB1P1P/6K1 b - - 5 31', [-389, 'Be5 Qc6 Rb1+'], /attacks the queen/],
    ['but not one that was there before a check', '4R2k/pp3p2/2p3p1/8/P2r1b2/7P/6B1/5K2 b - - 3 39', [-499, 'Kg7 Re7 Rb4'], /out of check/, /attacks/],
    ['a sacrifice is counted after all its captures', 'r4rk1/p3p2p/2pp1bp1/5pB1/3qP3/2N4P/PPP3P1/3R1R1K b - - 3 18', [-637, 'Qxd1 Nxd1 Bxg5 b3'], /gives up the queen for a rook and a bishop/],
    ['a trade has a reason', '2kr3r/pppb1ppp/2n1pq2/3pN3/3P4/2PB4/PP4PP/RN1QR1K1 b - - 6 12', [306, 'Nxe5 Rxe5 Qe7'], /trades off the active knight/],
    ['a break opens lines only if pawns are traded', 'd4 Nf6 c4 e6 Nf3 c5', [41, 'd5 d6 Nc3 g6 e4 Bg7'], /takes space/, /to open/],
    ['an attack that only drives a man off is no idea', 'rn5r/pp3k1p/4pp2/8/1bB1p3/2N5/PP3PPP/R4RK1 w - - 0 15', [30, 'Nxe4 Rd8 a3 Be7 Rfd1'], /regains/, /idea/],
    ['the reply that hurts is named', 'r1bqkb1r/ppp2ppp/2n5/1B2p3/4p3/5N2/PPPP1PPP/R1BQK2R w KQkq - 0 7', [-190, 'Nxe5 Qg5 d4 Qxg2'], /Qg5 then attacks both the knight on e5 and the pawn on g2/],
    ['a man is tied to a pawn', '8/1R3p2/1p1r2k1/2p4p/4KP2/P1P4P/1P6/8 b - - 0 35', [217, 'Re6+ Kf3 f6 h4 Kf5'], /rook is tied to the defence of the pawn on b6.*drives the king back/],
    ['a king is tied to a passed pawn', '8/5pp1/7p/4P3/3k1P2/3p2P1/3K3P/8 b - - 0 50', [-431, 'Ke4 Ke1 g6 Kd2 h5'], /king is tied down by the passed pawn on d3/],
    ['both sides promote', '7K/8/8/P7/7p/8/8/2k5 b - - 0 50', [-400, 'h3 a6 h2 a7 h1=Q+ Kg7 Kb2 a8=Q Qxa8'], /race, in which Black promotes first, with check/],
    ['the king has a route', '8/p4p1p/1p6/3pk1p1/8/P1PK2PP/5P2/8 w - - 0 38', [-365, 'Ke3 Kd6 Kd4 h5 Ke3 Kc5 Kd3'], /Black's plan is to bring the king to c5/],
    ['a side that is far ahead trades', '5rk1/p1p1r2p/1p4p1/3pp3/P4P1P/8/1PP1R2P/4K3 b - - 0 27', [-691, 'Rxf4 h5 gxh5 Rf2 Rxf2 Kxf2 Rf7+'], /plan is to trade pieces/],
    ['a draw is explained by where the line ends', '8/8/p7/1b2k1p1/1P2pp2/2N1P1P1/5K2/8 w - - 0 47', [0, 'gxf4+ gxf4 exf4+ Kxf4 Ke1 Ke3 Nxe4 Kxe4 Kd2 Kd5 Kc2 Kc4 Kb2 Kxb4'], /bishop of the wrong colour/],
    ['or by its going nowhere', '1n6/5p2/4k3/1pBp4/3P1KP1/8/P7/8 b - - 22 59', [0, 'Kf6 g5+ Ke6 Bb4 Nc6 Bc3 Ne7 Bb4 Nc6'], /neither side finds a way/],
  ])('%s', (_, start, line, said, unsaid = /undefined/) => {
    expect(everything(start, [line])).toMatch(said);
    expect(everything(start, [line])).not.toMatch(unsaid);
  });

  it('a king can cover a square, and castling guards nothing', () => {
    const rook: Line = [345, 'Rc7+ Kd8 Rg7 Bc5 Rxg6 Kd7 Rh6'];
    expect(everything('5r2/4k3/4p1p1/p3P1Pp/Pb2K2P/5N2/8/2R5 b - - 10 38', [[0, 'Kd7 Rc2 Rc8']], rook)).toContain(
      'by covering c7.',
    );
    expect(
      everything('r3k2r/ppp2ppp/4b3/2b3N1/3p4/P2P4/1PP2PPP/2K1RB1R b kq - 7 14', [[28, 'O-O g3 Bd5']]),
    ).not.toContain('h7');
  });

  it.each<[string, Line, Line, Line | undefined, RegExp]>([
    [
      '1n6/r5r1/2p2p1k/R2p3p/3P3p/1PRKP2B/5PP1/8 w - - 5 42',
      [162, 'b4 Rab7'],
      [2, 'Rac5 Na6 Rxc6 Nb4+ Ke2 Nxc6 Rxc6 Ra2+ Kf3'],
      undefined,
      /wins the exchange/,
    ],
    [
      'r1bq1rk1/1pp2ppp/1bnp1n2/p3p1N1/PPB1P3/2PP3P/5PP1/RNBQ1RK1 w - - 0 11',
      [2, 'b5 Ne7'],
      [-87, 'Re1 axb4 cxb4 h6'],
      [-126, 'axb4 Qb3 d5'],
      /still threatens to win a pawn/,
    ],
    [
      'r2qk1nr/pp1n2pp/3bpp2/3p4/2pP3B/2P1PN2/PP1NQPPP/R4RK1 b kq - 5 11',
      [107, 'Nf8 e4'],
      [346, 'e5 e4 Nh6 exd5'],
      undefined,
      /centre opens while Black's king/,
    ],
  ])('a quiet reason gives way to the refutation in %s', (fen, best, [cp, line], pass, words) => {
    const [move = NULL_MOVE, ...moves] = movesFrom(positionOf(fen), line);
    const reason = { kind: 'tempo', direction: 'allows', text: 'Loses time.', line: [move], shapes: [] } as const;
    const reply = { score: { cp: Number(cp) }, moves };
    expect(withRefutation(reason, evidenceFor(fen, [best], pass), move, reply, makeNumberedLine).text).toMatch(words);
  });

  // biome-ignore format: a table
  it.each<[string, Line, Line, string]>([
    ['5rk1/pR2Rppp/8/3p4/3P2Q1/6P1/5qPK/2r5 w - - 0 24', [-651, 'Qf3 Qg1+ Kh3 Qxd4'], [{ mate: -2 }, 'Qg1+ Kh3 Qh1#'], 'stops the mate by freeing g4 for the king'],
    ['6k1/1p2rppp/p1p2r2/2Np2q1/PP1P3n/3QPP2/2R3PP/5RK1 w - - 1 26', [12, 'e4 dxe4 Nxe4'], [-400, 'Nxf3+ Kh1 Rxe3 Re2 Nxd4'], "by opening the queen's path to f3"],
    ['r4rk1/5pp1/2ppb1qp/1p6/p3PQ1P/P1NP4/1PP2PP1/2KR3R b - - 2 23', [132, 'Bd7 f3 Rfb8'], [260, 'Qxd6 Rfc8 f3'], "by opening the queen's path to d6"],
  ])('a defence in %s is what goes otherwise if the threat is tried', (fen, best, pass, words) => {
    expect(everything(fen, [best], pass)).toContain(words);
  });

  it('a side that can only wait has no break and no walk for a plan', () => {
    const wait: Line = [-74, 'Ng2 Ng6 Ne3 Kd7 g4 hxg4 fxg4'];
    expect(everything('5n2/4p3/3kp3/1p1p1p1p/1PpP1P1N/5PP1/2K4P/8 w - - 12 42', [wait, wait])).not.toContain('g3-g4');
    const walk: Line = [0, 'Kd4 Kd7 Kc4 Kc7 Kb4 Kb7 Ka5 Ka7'];
    const said = everything(
      '8/8/2p1k3/2P2p1p/2K2P1P/8/8/8 w - - 0 50',
      [walk, [-500, 'Kb4 Kd5']],
      [0, 'Kd7 Kb4 Kc7 Ka5 Kb7'],
    );
    expect(said).toContain('Kd4 keeps the enemy king out of d5');
    expect(said).not.toMatch(/plan|into play/);
  });

  it('an only move is explained by what the next best runs into', () => {
    const fen = '3rk3/pb6/1p4QB/n2q1p2/8/2P5/P4PP1/2R1K2R b K - 0 29';
    const best: Line = [474, 'Qf7 Qxf7+ Kxf7'];
    expect(everything(fen, [best, [665, 'Kd7 Rd1 Kc8 Rxd5 Bxd5 O-O Kb7']])).toMatch(
      /After 29... Kd7 instead, 30. Rd1 wins the queen/,
    );
  });

  it('a threat is not understated, and its answer says how it works', () => {
    const fen = '2r5/6pk/4r2p/p3p3/Ppp1Pp2/2PP1P1P/4KP2/1R4R1 w - - 0 31';
    const against = (cp: number) => everything(fen, [[-123, 'Rgd1 Rd6 dxc4']], [cp, 'cxd3+ Kd2 Rxc3 Rgc1']);
    expect(against(-520)).toMatch(/to win at least a pawn.*by covering d3/);
    expect(against(-230)).not.toContain('at least');
  });
});

it('ends its searches in time, however many are asked for of an engine that uses all its time', async () => {
  let clock = 0;
  const now = vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const engine: Pick<Engine, 'search'> = {
    search: async (request) => {
      clock += request.limits.movetimeMs ?? Infinity;
      const lines = [{ score: { cp: 0 }, moves: currentPosition(request).legalMoves().slice(0, 1) }];
      return { algorithm: 'selective', depth: 1, nodes: 1, timeMs: 0, lines };
    },
  };
  const [history, search] = [{ start: Position.start(), moves: [] }, withDeadline({ engine }, true)];
  await gatherEvidence(history, search);
  const probe = probeOf(search);
  for (let count = 0; count < 50; count++) await probe({ history, nodes: 100_000 });
  now.mockRestore();
  expect(clock).toBeLessThan(1700);
});

it('has whole sentences for any position, however poor or short the lines are', () => {
  const generator = new Random(1);
  const random = () => generator.next();
  const wander = (start: Position, plies: number): Move[] => {
    const moves = start.legalMoves();
    const move = plies > 0 ? moves[Math.floor(random() * moves.length)] : undefined;
    return move === undefined ? [] : [move, ...wander(start.play(move), plies - 1)];
  };
  const lineFrom = (start: Position): EngineLine => ({
    score: random() < 0.1 ? { mate: random() < 0.5 ? 2 : -2 } : { cp: Math.round(1200 * random()) - 600 },
    moves: wander(start, 1 + Math.floor(10 * random())),
  });
  for (let game = 0; game < 40; game++) {
    const start = game % 2 ? Position.start() : positionOf('rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1');
    const history = { start, moves: wander(start, Math.floor(200 * random())) };
    const position = currentPosition(history);
    if (position.legalMoves().length === 0) continue;
    const afterPass = position.inCheck ? undefined : lineFrom(position.play(NULL_MOVE));
    const lines = [lineFrom(position), lineFrom(position)] as const;
    const { text, best, threat, plans } = explainPosition({ history, lines, afterPass }, makeNumberedLine);
    for (const words of [text, best.text, threat?.text ?? text, ...plans.map((plan) => plan.text)])
      expect(words).toMatch(/^(?!.*(undefined|NaN| {2}| [,.] ))[A-Z\d].*\S\.$/);
  }
});

describe('the tactic that decides a position', () => {
  it('is a fork that stands on the board', () => {
    const { text } = explained('8/4kp2/1r6/2pNPB2/1pP2K1P/1P6/r7/8 b - - 1 50', [[310, 'Ke8 Nxb6 Rb2 h5 Kf8']]);
    expect(text).toContain('a knight fork of king and rook');
  });

  it('is a trap that takes several moves', () => {
    const fen = 'rn1qk2r/pbppppbp/1p4p1/4P2n/3P3P/2N2N2/PPP2PP1/R1BQKB1R w KQkq - 1 7';
    const { text } = explained(fen, [[403, 'g4 d6 Qe2 dxe5 dxe5 Nd7 gxh5 gxh5 Bg2 c6']]);
    expect(text).toContain('In the best line, White traps the knight on h5');
  });
});

it('says where a piece goes beside the pawn that it attacks, and does not say a pin twice', () => {
  const entry = explained('2r1qr1k/1p4bp/p3bpp1/4p3/B3P3/4QN1P/PP3PP1/R1R3K1 w - - 0 1', [[60, 'Qb6 Qf7 a3']]);
  expect(entry.best.text).toMatch(/into Black's position and attacks/);
  const pin = 'q1rr2k1/pbnn1pbp/1p4p1/4p1P1/2P1P3/1NN2B2/PP2QB1P/3RR1K1 w - - 0 1';
  expect(explained(pin, [[60, 'Bg4 Ne6 Nd5']]).best.text.match(/d7/g)).toHaveLength(1);
});

it('gives nobody the more active pieces before they are out', () => {
  const fen = 'rnbqkb1r/ppp2p2/5n1p/3p2p1/2Pp4/2N3B1/PP2PPPP/R2QKBNR w KQkq - 0 7';
  expect(explained(fen, [[-243, 'Qxd4 Nc6 Qd3 d4 Nb5 Bb4+']]).text).not.toContain('active');
});

it("names the worse side's assets only where the score is less than the material would give", () => {
  const fen = 'r1bqkb1r/pp3ppp/4pn2/8/3P4/2N2N2/PPP2PPP/R2QKB1R w KQkq - 0 25';
  const textAt = (cp: number): string => explained(fen, [[cp, 'a3 a6 h3 h6 Be2']]).text;
  expect(textAt(80)).toContain('bishop pair');
  expect(textAt(200)).not.toContain('bishop pair');
});
