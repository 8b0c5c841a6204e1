// A review from what a game's text already says, with no search.

import { NULL_MOVE } from '../chess/move';
import { evalOf } from '../pgn/commands';
import type { Game, MoveNode } from '../pgn/game';
import { type Phase, phaseOf } from './phase';
import { type GameReview, keyOf, type MoveReview } from './review';
import { isUsualStart, judge, START_SCORE } from './verdict';

/** Judges the main line by the scores in its comments. A bad move's first variation is taken for its better line. */
export function readReview(game: Game): GameReview {
  const start = game.start && isUsualStart(game.start) ? START_SCORE : evalOf(game.mainLine);
  let score = start;
  let phase: Phase | undefined;
  const moves = game.mainLine.moves.map((node): MoveReview => {
    const color = node.before.turn;
    const before = score;
    score = isMate(node) ? undefined : evalOf(node);
    phase = phaseOf(node.before, phase);
    const verdict = before && score && judge(before, score, color);
    const move = { key: keyOf(node), color, phase, before, score };
    if (!verdict || !wasChoice(node)) return move;
    const better = node.variations.find(({ moves: [first] }) => first && first.move !== node.move);
    return { ...move, verdict, better: better?.moves.map((each) => each.move) };
  });
  return { source: 'text', start, moves, variations: [] };
}

const isMate = ({ after }: MoveNode): boolean => after.inCheck && after.legalMoves().length === 0;

const wasChoice = ({ move, before }: MoveNode): boolean => move !== NULL_MOVE && before.legalMoves().length > 1;
