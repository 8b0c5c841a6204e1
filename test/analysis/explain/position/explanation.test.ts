import { describe, expect, it } from 'vitest';
import { describeBalance } from '../../../../src/analysis/explain/position/explanation/balance';
import type { PositionEvidence } from '../../../../src/analysis/explain/position/explanation/evidence';
import { explainBriefly, explainPosition } from '../../../../src/analysis/explain/position/explanation/explain';
import { positionOf } from '../../../../src/chess/fen/fen';
import { currentPosition } from '../../../../src/chess/history';
import { type Move, NULL_MOVE } from '../../../../src/chess/move';
import { makeNumberedLine } from '../../../../src/chess/notation/san';
import { Position } from '../../../../src/chess/position';
import type { EngineLine } from '../../../../src/engine/engine';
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

  it('knows zugzwang', () => {
    const trebuchet = explained('8/8/8/3pK3/2kP4/8/8/8 w - - 0 1', [[-900, 'Kf4 Kxd4 Kf3']], [900, 'Kb5 Kxd5']);
    expect(trebuchet.text).toContain('White is in zugzwang');
  });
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
