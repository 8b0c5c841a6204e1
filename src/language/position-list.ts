import type { Problem } from '../pgn/game';
import { checkPositionLine } from '../pgn/read/position-line';
import { shifted } from '../text/edit';
import type { Steps } from '../text/steps';

/** The problems of a FEN or EPD file. `checkLine` may stand for `checkPositionLine` with a cache. */
export function* positionListProblems(text: string, checkLine = checkPositionLine): Steps<Problem[]> {
  const found: Problem[] = [];
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    for (const problem of checkLine(line)) found.push(shifted(problem, index));
    yield;
  }
  return found;
}
