// A review laid beside the game as it stands now, with each player's figures.

import type { Color } from '../chess/piece';
import type { Score } from '../chess/score';
import type { Game, MoveNode } from '../pgn/game';
import { Lexer } from '../pgn/lex/lexer';
import { type Accuracy, accuracyOf } from './accuracy';
import { type Assessments, assessmentOf } from './assess/assess';
import { PHASES, type Phase, phaseOf } from './phase';
import { readReview } from './read-review';
import { type GameReview, keyOf, type MoveReview, reviewOf } from './review';
import type { Verdict } from './verdict';

export interface MoveReport extends MoveReview {
  /** From 1, whichever side moves first. */
  readonly ply: number;
  readonly node: MoveNode;
}

export interface Figures extends Accuracy {
  readonly counts: Readonly<Record<Verdict, number>>;
}

export interface PlayerReport extends Figures {
  readonly phases: Readonly<Record<Phase, Figures>>;
}

/** On the main line. */
export interface GameReport extends Readonly<Record<Color, PlayerReport>> {
  readonly source: GameReview['source'];
  readonly start?: Score;
  readonly moves: readonly MoveReport[];
}

/** With no review, from the scores in the game's comments. A move that the review has not seen has no score. */
export function reportGame(game: Game, review: GameReview = readReview(game)): GameReport {
  let phase: Phase | undefined;
  const moves = game.mainLine.moves.map((node, index): MoveReport => {
    const known = reviewOf(review, node);
    phase = known?.phase ?? phaseOf(node.before, phase);
    return { key: keyOf(node), color: node.before.turn, phase, ...known, ply: index + 1, node };
  });
  const current = { source: review.source, start: review.start, moves };
  return { ...current, white: reportPlayer(current, 'white'), black: reportPlayer(current, 'black') };
}

export function reportPlayer(review: Pick<GameReview, 'start' | 'moves'>, color: Color): PlayerReport {
  const scores = [review.start, ...review.moves.map(({ score }) => score)];
  const figures = (phase?: Phase): Figures => {
    const counts = { inaccuracy: 0, mistake: 0, blunder: 0 };
    const plies: number[] = [];
    for (const [index, move] of review.moves.entries()) {
      if (move.color !== color || move.phase !== (phase ?? move.phase)) continue;
      plies.push(index + 1);
      if (move.verdict) counts[move.verdict]++;
    }
    return { ...accuracyOf(scores, color, plies), counts };
  };
  const phases = Object.fromEntries(PHASES.map((phase) => [phase, figures(phase)])) as Record<Phase, Figures>;
  return { ...figures(), phases };
}

export function reportAssessments(game: Game, assessments: Assessments): GameReport {
  const { start, moves } = readReview(game);
  const reviews = game.mainLine.moves.map((node, index) => {
    const assessment = assessmentOf(assessments, node);
    return { ...(moves[index] as MoveReview), score: assessment?.score, verdict: assessment?.fault?.verdict };
  });
  return reportGame(game, { source: 'search', start, moves: reviews, variations: [] });
}

/** Whether most moves of the main line have an `[%eval]`. It costs far less than reading the game. */
export function isEvaluated(text: string): boolean {
  if (!text.includes('[%eval')) return false;
  let surplus = 0;
  for (const lexer = new Lexer(text); lexer.next(); ) {
    if (lexer.depth > 0) continue;
    if (lexer.kind === 'move') surplus -= 1;
    else if (lexer.kind === 'comment' && text.slice(lexer.start, lexer.end).includes('[%eval')) surplus += 2;
  }
  return surplus > 0;
}
