import { describe, expect, it, vi } from 'vitest';
import { describeBalance } from '../../../../src/analysis/explain/position/explanation/balance';
import {
  gatherEvidence,
  type PositionEvidence,
  probeOf,
  withDeadline,
} from '../../../../src/analysis/explain/position/explanation/evidence';
import { explainBriefly, explainPosition } from '../../../../src/analysis/explain/position/explanation/explain';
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
      'White threatens mate with 4. Qxf7#. 3... g6 stops the mate and attacks the queen with a pawn.',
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
    expect(plans([40, 'b4 Nh5 Re1 f5'])).toEqual(["Black's plan is to break with ...f7-f5."]);
    expect(plans([40, 'b4 a6 Re1 h6'])).toEqual([]);
    expect(plans([-60, 'b4 Nh5 Re1 f5'])).toEqual([]);
  });

  it('says what a plain move leads up to, on its own wing only', () => {
    const fen = '2rq1rk1/pb3ppp/1pn1pbn1/8/3pP3/PN1P1N2/1P1QBPPP/2BR1RK1 b - - 0 15';
    expect(explained(fen, [[-140, 'a5 Rde1 a4 Na1']]).best.text).toContain('The follow-up is 16... a4');
    expect(explained(fen, [[-140, 'a5 Ng5 h6 Nf3']]).best.text).not.toContain('follow-up');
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
