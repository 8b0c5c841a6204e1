import { NULL_MOVE } from '../chess/move';
import type { Color } from '../chess/piece';
import type { Score } from '../chess/score';
import { evalOf } from '../pgn/commands';
import type { Game, MoveNode } from '../pgn/game';
import { Lexer } from '../pgn/lex/lexer';
import { type Accuracy, accuracyOf } from './accuracy';
import { type Assessments, assessmentOf } from './assess/assess';
import { isUsualStart, judge, START_SCORE, type Verdict } from './verdict';

export interface MoveReport {
  /** From 1, whichever side moves first. */
  readonly ply: number;
  readonly node: MoveNode;
  /** After the move. */
  readonly score?: Score;
  readonly verdict?: Verdict;
}

export interface PlayerReport extends Accuracy {
  readonly counts: Readonly<Record<Verdict, number>>;
}

/** On the main line. */
export interface GameReport extends Readonly<Record<Color, PlayerReport>> {
  readonly moves: readonly MoveReport[];
}

/** From the game's `[%eval]` comments, with no search. */
export function reportGame(game: Game): GameReport {
  let before = startScore(game);
  const moves = game.mainLine.moves.map((node, index): MoveReport => {
    const score = isMate(node) ? undefined : evalOf(node);
    const verdict = before && score && judge(before, score, node.before.turn);
    before = score;
    return { ply: index + 1, node, score, verdict: verdict && wasChoice(node) ? verdict : undefined };
  });
  return summarise(game, moves);
}

/** From what an engine made of the game. */
export function reportAssessments(game: Game, assessments: Assessments): GameReport {
  const moves = game.mainLine.moves.map((node, index): MoveReport => {
    const assessment = assessmentOf(assessments, node);
    return { ply: index + 1, node, score: assessment?.score, verdict: assessment?.fault?.verdict };
  });
  return summarise(game, moves);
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

const startScore = ({ start }: Game): Score | undefined => (start && isUsualStart(start) ? START_SCORE : undefined);

const isMate = ({ after }: MoveNode): boolean => after.inCheck && after.legalMoves().length === 0;

const wasChoice = ({ move, before }: MoveNode): boolean => move !== NULL_MOVE && before.legalMoves().length > 1;

function summarise(game: Game, moves: readonly MoveReport[]): GameReport {
  const scores = [startScore(game), ...moves.map(({ score }) => score)];
  const reportPlayer = (color: Color): PlayerReport => {
    const counts = { inaccuracy: 0, mistake: 0, blunder: 0 };
    for (const { node, verdict } of moves) if (verdict && node.before.turn === color) counts[verdict]++;
    return { ...accuracyOf(scores, game.start?.turn ?? 'white', color), counts };
  };
  return { white: reportPlayer('white'), black: reportPlayer('black'), moves };
}
