// A review laid beside the game as it stands now, with each player's figures.

import type { Color } from '../chess/piece';
import type { Game } from '../pgn/game';
import { Lexer } from '../pgn/lex/lexer';
import { holdsScore } from '../pgn/stored-scores';
import { type Figures, FiguresTally, lossOf, weightsOf } from './accuracy';
import { PRAISE_GLYPHS } from './explain/reason';
import { type Phase, phaseOf } from './phase';
import { type CurrentReview, type MoveReport, readReview } from './read-review';
import { type GameReview, reviewOf } from './review';
import { VERDICT_GLYPHS } from './verdict';

export type { MoveReport };

export interface PlayerReport extends Figures {
  readonly phases: Readonly<Record<Phase, Figures>>;
}

/** On the main line. */
export interface GameReport extends CurrentReview, Readonly<Record<Color, PlayerReport>> {}

/** With no review, from the scores in the game's comments. A move that the review has not seen has no score. */
export const reportGame = (game: Game, review?: GameReview): GameReport =>
  withFigures(review ? layBeside(game, review) : readReview(game));

function layBeside(game: Game, review: GameReview): CurrentReview {
  let phase: Phase | undefined;
  const moves = game.mainLine.moves.map((node, index): MoveReport => {
    const known = reviewOf(review, node);
    phase = known?.phase ?? phaseOf(node.before, phase);
    return { color: node.before.turn, phase, ...known, ply: index + 1, node };
  });
  return { source: review.source, isEngineMatch: review.isEngineMatch, start: review.start, moves };
}

function reportPlayer(moves: readonly MoveReport[], weights: Float64Array, player: Color): PlayerReport {
  const whole = new FiguresTally();
  const byPhase = { opening: new FiguresTally(), middlegame: new FiguresTally(), endgame: new FiguresTally() };
  for (const { ply, color, phase, verdict, before, score, rivalScore } of moves) {
    if (color !== player) continue;
    const after = rivalScore ?? score;
    const loss = before && after && lossOf(player, before, after);
    whole.add(verdict, loss, weights[ply - 1] ?? 1);
    byPhase[phase].add(verdict, loss, weights[ply - 1] ?? 1);
  }
  const { accuracy, acpl, counts } = whole.figures;
  const { opening, middlegame, endgame } = byPhase;
  const phases = { opening: opening.figures, middlegame: middlegame.figures, endgame: endgame.figures };
  return { accuracy, acpl, counts, phases };
}

export function withFigures({ source, isEngineMatch, start, moves }: CurrentReview): GameReport {
  const weights = weightsOf([start].concat(moves.map(({ score }) => score)));
  const [white, black] = [reportPlayer(moves, weights, 'white'), reportPlayer(moves, weights, 'black')];
  return { source, isEngineMatch, start, moves, white, black };
}

/** Rules out most games unread, those with only clocks among them. */
const SIGN_OF_A_SCORE = /%ev|wv=|[{)]\s*(?:[-+\u2212M#]|\d+[.,]\d)/;

/** Whether most moves of the main line have a score. It costs far less than reading the game. */
export function isEvaluated(text: string): boolean {
  if (!SIGN_OF_A_SCORE.test(text)) return false;
  if (text.includes('[%evp')) return true;
  let surplus = 0;
  for (const lexer = new Lexer(text); lexer.next(); ) {
    if (lexer.depth > 0) continue;
    if (lexer.kind === 'move') surplus -= 1;
    else if (lexer.kind === 'comment' && holdsScore(text.slice(lexer.start + 1, lexer.end - 1))) surplus += 2;
  }
  return surplus > 0;
}

/** A game's tree and its report take about 500 bytes a move, and its page several times that. */
const MOST_MOVES = 200_000;

/** Why a game gets no report and no page, if so. It stops counting at the limit. */
export function whyTooLong(text: string): string | undefined {
  let moves = 0;
  for (const lexer = new Lexer(text); text.length > MOST_MOVES && lexer.next(); ) {
    if (lexer.kind === 'move' && ++moves > MOST_MOVES) return `A game may have at most ${MOST_MOVES} moves for this.`;
  }
  return undefined;
}

/** The glyph of a move's verdict or praise. */
export const glyphOf = ({
  verdict,
  praise,
}: Pick<MoveReport, 'verdict' | 'praise'>): { symbol: string; nag: number } | undefined =>
  verdict ? VERDICT_GLYPHS[verdict] : praise && PRAISE_GLYPHS[praise.kind];
