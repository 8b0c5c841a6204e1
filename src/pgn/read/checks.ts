import { type Move, moveFrom } from '../../chess/move';
import type { MoveStyle } from '../../chess/notation/read-move';
import { makeSan } from '../../chess/notation/san';
import type { WrittenMove } from '../../chess/notation/syntax';
import { opposite, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { excerpt } from '../../text/words';
import type { Game, MoveNode, Result } from '../game';
import { parseResult } from '../result';
import { findTag } from '../tree';
import type { Problems } from './problems';

/** What a move fails to do that its marks promise. A mark that is left out is no fault. */
function falseMark({ capture, check }: WrittenMove, before: Position, move: Move, after: Position): string | undefined {
  if (capture && !before.isCapture(move)) return 'captures nothing';
  if (check && !after.inCheck) return 'gives no check';
  return check === '#' && after.legalMoves().length > 0 ? 'is not mate' : undefined;
}

/** A legal move whose marks promise something else is often a different move, wrongly copied. */
export function checkMarks(
  text: string,
  node: MoveNode,
  written: WrittenMove,
  { letters, trustsCase }: Required<MoveStyle>,
  problems: Problems,
): void {
  const { before, after, move } = node;
  const role = before.pieceAt(moveFrom(move))?.role;
  const isPawnAsWritten = written.kind === 'move' && written.capture && written.exact?.role === 'pawn';
  const looksLikePawn = isPawnAsWritten && role !== 'pawn' && trustsCase(written.initial);
  const remark = looksLikePawn
    ? `was read as a ${role}'s move, since no pawn can make it`
    : falseMark(written, before, move, after);
  if (!remark) return;
  const san = makeSan(before, move, letters);
  const message = `${excerpt(text.slice(node.start, node.end))} ${remark}. Write ${san}, if that is the move.`;
  const isAboutCapture = looksLikePawn || (written.capture && !before.isCapture(move));
  problems.add(isAboutCapture ? 'warning' : 'info', 'wrong-move-mark', node, message, [san]);
}

/** The result that a position leaves no choice about. */
function forcedResult(position: Position): { result: Result; cause: string } | undefined {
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
  // A list of moves needs no result, and stays one when annotation gives it a tag.
  if (!result && last && tags.some(({ name }) => !/^Plyline[A-Z]*$/.test(name))) {
    const message = `The moves end with no result, so the game may be cut short. Add ${tagged ?? '*'} if it is whole.`;
    problems.add('info', 'missing-result', last, message);
  }
}
