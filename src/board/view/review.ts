import type { GameReport, MoveReport } from '../../analysis/report';
import { describePhases, turningPoints } from '../../analysis/summary';
import { makeNumberedLine } from '../../chess/notation/san';
import { outcomeOf } from '../../chess/outcome';
import { COLORS, type Color } from '../../chess/piece';
import { makeScore, winPercent } from '../../chess/score';
import { timesOf } from '../../collection/insights/clocks';
import type { Game } from '../../pgn/game';
import { capitalized } from '../../text/words';
import { mistakesToRetry } from '../exercise/retry';
import type { GraphPoint, Judgement, ReviewView, SideReview, TimePoint } from '../protocol';
import { judgedGlyph } from './move-list';
import { nameOf, shapeView, squaresOf } from './notation';

/** More points than the graph has pixels. A longer game is sampled, but keeps every move that has a glyph. */
const MAX_POINTS = 800;

const labelOf = (game: Game, move: MoveReport): string =>
  nameOf(move.node, game.letters) + (judgedGlyph(move)?.symbol ?? '');

/** Nothing for a move that has neither a verdict nor praise. */
export function judgementOf(game: Game, move: MoveReport): Judgement | undefined {
  const glyph = judgedGlyph(move);
  if (!glyph) return undefined;
  const { node, verdict, reason, praise, better, before, score } = move;
  const swing = before && score ? `From ${makeScore(before)} to ${makeScore(score)}.` : '';
  const point = verdict ? reason : praise;
  const shapes = point?.shapes.map(shapeView) ?? [];
  const betterSquares = better?.[0] === undefined ? undefined : squaresOf(better[0]);
  return {
    symbol: glyph.symbol,
    tone: glyph.tone,
    title: labelOf(game, move) + (verdict ? ` ${capitalized(verdict)}.` : ''),
    text: point?.text ?? swing,
    // Where nothing more is known, the point is the better move.
    shapes: shapes.length === 0 && betterSquares ? [{ ...betterSquares, brush: 'green' }] : shapes,
    better: better && makeNumberedLine(node.before, better.slice(0, 1), game.letters),
    hasReason: point !== undefined,
    hasPunishment: reason?.direction === 'allows' && reason.line.length > 1,
  };
}

function pointOf(game: Game, move: MoveReport): GraphPoint[] {
  const { ply, node, color, score } = move;
  const winner = score ? undefined : outcomeOf(node.after)?.winner;
  if (!score && !winner) return [];
  const label = score ? `${labelOf(game, move)}: ${makeScore(score)}` : labelOf(game, move);
  const white = score ? winPercent(score) : winner === 'white' ? 100 : 0;
  return [{ id: node.start, ply, color, label, white, tone: judgedGlyph(move)?.tone }];
}

function describeTime(seconds: number): string {
  if (seconds < 59.5) return `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s`;
  return `${Math.floor(Math.round(seconds) / 60)} min ${Math.round(seconds) % 60} s`;
}

function timePoints(game: Game, sampled: readonly MoveReport[]): TimePoint[] {
  const spent = new Map(
    COLORS.flatMap((color) => {
      const own = game.mainLine.moves.filter(({ before }) => before.turn === color);
      return timesOf(game, own).map((time, index) => [own[index], time.spent] as const);
    }),
  );
  const points = sampled.flatMap((move): TimePoint[] => {
    const { node, ply, color } = move;
    const seconds = spent.get(node);
    if (seconds === undefined) return [];
    const label = `${labelOf(game, move)}: ${describeTime(seconds)}`;
    return [{ id: node.start, ply, color, seconds, label, tone: judgedGlyph(move)?.tone }];
  });
  return points.some(({ seconds }) => seconds > 0) ? points : [];
}

function sideOf(report: GameReport, color: Color): SideReview {
  const { accuracy, acpl, counts } = report[color];
  return {
    ...counts,
    accuracy: accuracy && Math.round(accuracy),
    details: [describePhases(report[color]), acpl !== undefined && `Average centipawn loss: ${Math.round(acpl)}`]
      .filter(Boolean)
      .join('\n'),
    canRetry: mistakesToRetry(report, color).length > 0,
  };
}

/** Nothing for a game too short to have a graph. */
export function reviewView(game: Game, report: GameReport): ReviewView | null {
  const { moves } = report;
  if (moves.length < 2) return null;
  const stride = Math.ceil(moves.length / MAX_POINTS);
  const isScored = moves.filter(({ score }) => score).length >= 2;
  // In pairs, so that both engines of a match are sampled.
  const sampled = moves.filter((move, index) => (index >> 1) % stride === 0 || judgedGlyph(move));
  return {
    isEngineMatch: report.isEngineMatch ?? false,
    plies: moves.length,
    points: isScored ? sampled.flatMap((move) => pointOf(game, move)) : [],
    times: timePoints(game, sampled),
    sides: { white: sideOf(report, 'white'), black: sideOf(report, 'black') },
    turningPoints: turningPoints(game, report).map(({ ply, text }) => {
      const move = moves[ply - 1] as MoveReport;
      const [name = ''] = /^\S+ \S+/.exec(text) ?? [];
      return { id: move.node.start, move: name, tone: judgedGlyph(move)?.tone, text: text.slice(name.length + 1) };
    }),
  };
}
