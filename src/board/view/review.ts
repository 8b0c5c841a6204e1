import type { GameReport, MoveReport, PlayerReport } from '../../analysis/report';
import { VERDICT_GLYPHS } from '../../analysis/verdict';
import { makeNumberedLine } from '../../chess/notation/san';
import { outcomeOf } from '../../chess/outcome';
import { makeScore, winPercent } from '../../chess/score';
import type { GraphPoint, ReviewView, SideReview } from '../protocol';

/** More points than the graph has pixels. A longer game is sampled. */
const MAX_POINTS = 800;

function pointOf({ ply, node, score, verdict }: MoveReport): GraphPoint[] {
  const winner = score ? undefined : outcomeOf(node.after)?.winner;
  if (!score && !winner) return [];
  const move = makeNumberedLine(node.before, [node.move]) + (verdict ? VERDICT_GLYPHS[verdict].symbol : '');
  const white = score ? winPercent(score) : winner === 'white' ? 100 : 0;
  return [
    {
      id: node.start,
      ply,
      color: node.before.turn,
      label: score ? `${move}: ${makeScore(score)}` : move,
      white,
      tone: verdict,
    },
  ];
}

function sideOf({ accuracy, acpl, counts }: PlayerReport): SideReview {
  return { accuracy: accuracy && Math.round(accuracy), acpl: acpl && Math.round(acpl), ...counts };
}

/** Nothing for a game too short to have a graph. */
export function reviewView(report: GameReport): ReviewView | null {
  const { moves } = report;
  if (moves.length < 2) return null;
  const stride = Math.ceil(moves.length / MAX_POINTS);
  const scored = moves.filter(({ score }) => score).length >= 2;
  return {
    plies: moves.length,
    points: scored ? moves.filter((_, index) => index % stride === 0).flatMap(pointOf) : [],
    sides: { white: sideOf(report.white), black: sideOf(report.black) },
  };
}
