// Annotation keeps the evaluations that a game already has, and they may tell another story than its verdicts.

import type { Color } from '../chess/piece';
import { commandsOf } from '../pgn/commands';
import type { Game, Line, MoveNode } from '../pgn/game';
import { storedScores } from '../pgn/stored-scores';
import { counted } from '../text/words';
import { type GameReview, reviewOf } from './review';
import { isUsualStart, judgeMove } from './verdict';

/** The moves of the main line, or of one `side`, to which the game's own `[%eval]`s give another verdict. */
export function countContradictions(game: Game, review: GameReview, side?: Color): number {
  const stored = storedScores(game);
  const hasEval = (owner: Line | MoveNode): boolean => commandsOf(owner, 'eval').length > 0;
  let oldBefore = game.start && !isUsualStart(game.start) && hasEval(game.mainLine) ? stored.start : undefined;
  return game.mainLine.moves.filter((node) => {
    const { before, score, verdict, color } = reviewOf(review, node) ?? {};
    const [from, to] = [oldBefore, hasEval(node) ? stored.byMove.get(node)?.score : undefined];
    oldBefore = to;
    if (!(from ?? to) || !before || !score || (side ?? color) !== color) return false;
    return judgeMove(node, from ?? before, to ?? score) !== verdict;
  }).length;
}

export const describeContradictions = (count: number): string =>
  `The evaluations that were already there contradict the new verdicts on ${counted(count, 'move')}.`;
