// An explanation in the form that the webview shows.
import type { PositionExplanation } from '../../analysis/explain/position/explanation/explain';
import type { Statement } from '../../analysis/explain/position/explanation/statement';
import type { MoveAnswer } from '../../analysis/explain/position/explanation/why-not';
import type { LineWriter } from '../../analysis/explain/reason';
import { VERDICT_GLYPHS } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import { describeScore } from '../../chess/score';
import type { ExplanationRow, Shape } from '../protocol';
import { makeUciLine, shapeView, squaresOf } from './notation';

const rowOf = (label: string, { text, shapes }: Omit<Statement, 'kind'>): ExplanationRow => ({
  label,
  text,
  shapes: shapes.map(shapeView),
});

export const waitingRow = (label: string): ExplanationRow => ({ label, shapes: [] });

export function positionRows({ score, text, facts, threat, best, plans }: PositionExplanation): ExplanationRow[] {
  const together = (statements: readonly Statement[]) => statements.flatMap(({ shapes }) => shapes);
  const plan = { text: plans.map((each) => each.text).join(' '), shapes: together(plans) };
  return [
    rowOf('Position', { text: `${describeScore(score)}. ${text}`, shapes: together(facts) }),
    ...(threat ? [{ ...rowOf('Threat', threat), isDrawn: true }] : []),
    { ...rowOf('Best', best), isDrawn: true, line: { label: 'Show the line', moves: makeUciLine(best.line) } },
    ...(plans.length > 0 ? [rowOf('Plans', plan)] : []),
  ];
}

/** A bad move is drawn with the reply that refutes it, or else with what it missed. */
export function moveRow(
  { before, move }: { before: Position; move: Move },
  { verdict, reason }: MoveAnswer,
  write: LineWriter,
): ExplanationRow {
  const isSound = reason.kind === 'best' || reason.kind === 'good';
  const refutation = !isSound && reason.line[0] === move ? reason.line.slice(1) : [];
  const reply = refutation[0] === undefined ? undefined : squaresOf(refutation[0]);
  const point = reason.shapes.map(shapeView);
  const isShown = point.some(({ from, to }) => from === reply?.from && to === reply.to);
  const shapes: Shape[] = reply && !isShown ? [{ ...reply, brush: 'red' }, ...point] : point;
  return {
    label: write(before, [move]) + (verdict ? VERDICT_GLYPHS[verdict].symbol : ''),
    tone: verdict,
    text: reason.text,
    shapes,
    isDrawn: shapes.length > 0,
    ...(refutation.length > 0 && { line: { label: 'Show the refutation', moves: makeUciLine(refutation) } }),
  };
}
