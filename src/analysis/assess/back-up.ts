// From what the searches found to the scores that are shown. A verdict is only ever the difference of two neighbouring
// scores, so that whoever reads those from the text comes to the same verdicts. To clear a move is therefore to correct
// the score before it.

import { NULL_MOVE } from '../../chess/move';
import { openingAt } from '../../chess/openings';
import type { Color } from '../../chess/piece';
import { type Score, scoreBefore, scoreFor } from '../../chess/score';
import { rankOfScore } from '../../engine/engine';
import type { MoveNode } from '../../pgn/game';
import { isUsualStart, judge } from '../verdict';
import type { SearchedLine } from './searches';

/** What the searches have found about one position of a line. */
export interface Searched {
  /** From the line's start. */
  readonly ply: number;
  /** The move that was played here. The last position has none. */
  readonly node?: MoveNode;
  level: number;
  /** As the engine gave it. Absent after checkmate. */
  line?: SearchedLine;
  /** Whether the second search has moved the score so far that a third is likely to move it on. */
  isUnsettled?: boolean;
  /** What came of comparing the played move with the best one in this position, at this level. */
  comparison?: 'worse' | 'equal';
}

/** Not every position of a named line has a name. */
const PLIES_TO_A_NAME = 3;

/** In moves. */
const LONGEST_PLAIN_MATE = 5;

/** The scores of consecutive positions, each corrected by what the game went on to show. Checkmate has none. O(n). */
export function backUp(positions: readonly Searched[]): (Score | undefined)[] {
  const scores = positions.map(({ line }) => line?.score);
  for (let index = positions.length - 2; index >= 0; index--) {
    scores[index] = corrected(positions[index] as Searched, scores[index + 1]);
  }
  // A far mate shows from one move later, so that nobody is blamed for bringing it into sight.
  return scores.map((score, index) => {
    const [earlier, mover] = [scores[index - 1], positions[index - 1]?.node?.before.turn];
    return score && earlier && mover && 'mate' in score && isFarMate(earlier, score, mover) ? earlier : score;
  });
}

/** A position is worth what its best move leads to. Where the played move is as good, the `next` score says that too. */
function corrected({ node, line, comparison }: Searched, next: Score | undefined): Score | undefined {
  if (!line || !node || node.move === NULL_MOVE || isUsualStart(node.before)) return line?.score;
  const [own, mover] = [line.score, node.before.turn];
  if (!next) return scoreFor(mover, { mate: 1 });
  if (isFarMate(own, next, mover)) return 'cp' in own ? own : next;

  const verdict = judge(own, next, mover);
  const isExcused = comparison === 'equal' || line.moves.length === 0 || (verdict === 'inaccuracy' && isTheory(node));
  const isAsGoodAsBest = line.moves[0] === node.move || isGain(own, next, mover) || (verdict && isExcused);
  return isAsGoodAsBest ? merged(own, next, mover) : own;
}

/** One score from two measures of one value: the position's `own`, and the `next` one after a best move. */
function merged(own: Score, next: Score, mover: Color): Score {
  if ('mate' in next) {
    const isSlowerMate = 'mate' in own && !isGain(own, next, mover) && !judge(own, next, mover);
    return isSlowerMate ? own : scoreBefore(mover, next);
  }
  // Being mated is proved, and stands although the next search did not get as far.
  if ('mate' in own) return isGain(own, next, mover) ? own : next;
  return between(own.cp, next.cp);
}

/** The mean, or nearer the `later` one if that would still leave a verdict between them. */
function between(earlier: number, later: number): Score {
  const cp = later + Math.trunc((earlier - later) / 2);
  return judge({ cp }, { cp: later }, cp > later ? 'white' : 'black') ? between(cp, later) : { cp };
}

const isGain = (before: Score, after: Score, mover: Color): boolean =>
  rankOfScore(scoreFor(mover, after)) > rankOfScore(scoreFor(mover, before));

/** Whether a won game shows as a long mate or as a huge lead depends on the search's reach, and not on the move. */
export const isFarMate = (before: Score, after: Score, mover: Color): boolean =>
  [before, after].some((score) => 'mate' in score && Math.abs(score.mate) > LONGEST_PLAIN_MATE) &&
  judge(before, after, mover) === 'inaccuracy';

export const isTheory = ({ line, index }: MoveNode): boolean =>
  line.moves.slice(index, index + PLIES_TO_A_NAME).some(({ after }) => openingAt(after));
