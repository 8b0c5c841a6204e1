import { opposite } from '../chess/piece';
import type { Position } from '../chess/position';
import { excerpt, sideName } from '../chess/words';
import type { Game, Result } from './game';
import type { Problems } from './problems';
import { parseResult } from './result';
import { findTag } from './tree';

/** The result that a position leaves no choice about. */
export function forcedResult(position: Position): { result: Result; cause: string } | undefined {
  if (position.legalMoves().length > 0) return undefined;
  if (!position.inCheck) return { result: '1/2-1/2', cause: 'the game ends in stalemate' };
  const winner = opposite(position.turn);
  return { result: winner === 'white' ? '1-0' : '0-1', cause: `${sideName(winner)} has given mate` };
}

/** Compares the result after the moves, the Result tag and the final position. */
export function checkResult(
  { tags, mainLine, result }: Pick<Game, 'tags' | 'mainLine' | 'result'>,
  problems: Problems,
): void {
  const tag = findTag(tags, 'Result');
  const tagged = tag && parseResult(tag.value);
  const last = mainLine.unread ? undefined : mainLine.moves.at(-1);
  const forced = last && forcedResult(last.after);
  const claims = [result, tagged && { ...tag.valueRange, value: tagged }];
  let isExplained = false;
  for (const claim of claims) {
    if (!forced || !claim || claim.value === '*' || claim.value === forced.result) continue;
    const message = `The result is given as ${claim.value}, but ${forced.cause}. Write ${forced.result}.`;
    problems.add('warning', 'impossible-result', claim, message, [forced.result]);
    isExplained = true;
  }
  if (result && tagged && result.value !== tagged && !isExplained) {
    const message = `The moves end in ${result.value}, but the Result tag says ${excerpt(tag.value)}. Make them agree.`;
    problems.add('warning', 'result-mismatch', result, message, [tagged]);
  }
  if (!result && last && tags.length > 0) {
    const message = `The moves end with no result, so the game may be cut short. Add ${tagged ?? '*'} if it is whole.`;
    problems.add('info', 'missing-result', last, message);
  }
}
