import { type MoveStyle, readMove } from '../../chess/notation/read-move';
import { sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Range } from '../../text/edit';
import { excerpt } from '../../text/words';
import type { Game } from '../game';
import { tagValue } from '../tree';
import type { LineBuilder } from './line-builder';
import type { Problems } from './problems';

/** The number in `12.`, or NaN for dots alone. */
export function numberValue(text: string, { start, end }: Range): number {
  let value = Number.NaN;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) break;
    value = (value || 0) * 10 + digit;
  }
  return value;
}

/** The written move numbers minus the FEN's. A game from a FEN may be numbered as in the book that it came from. */
export function bookNumberShift(game: Game): number {
  const [first] = game.mainLine.moves;
  if (!first?.number || tagValue(game, 'FEN') === undefined) return 0;
  const written = numberValue(game.text, first.number);
  return written > 1 ? written - first.before.fullmoves : 0;
}

export const numberSaysBlack = (text: string, { start, end }: Range): boolean =>
  (end - start > 3 || text[end - 1] === '…') && /…|\.\s*\.\s*\./.test(text.slice(start, end));

/** Whether the number is that of the line's next move, by the true count or by the line's own. */
export function numberFits(text: string, number: Range, position: Position, { numberShift }: LineBuilder): boolean {
  const shift = numberValue(text, number) - position.fullmoves;
  if (!shift) return position.turn === 'black' || Number.isNaN(shift) || !numberSaysBlack(text, number);
  return shift === (numberShift ?? shift) && (position.turn === 'black' || !numberSaysBlack(text, number));
}

/** A number that is out of step is often the only trace of moves that were skipped. */
export function checkNumber(
  text: string,
  number: Range,
  position: Position,
  line: LineBuilder,
  problems: Problems,
): void {
  if (!numberFits(text, number, position, line)) {
    const right = `${position.fullmoves + (line.numberShift ?? 0)}${position.turn === 'white' ? '.' : '...'}`;
    const written = excerpt(text.slice(number.start, number.end));
    const message = `This move is numbered "${written}" where "${right}" is due. A move may be missing or written twice.`;
    problems.add('warning', 'wrong-move-number', number, message, [right]);
  }
  const shift = numberValue(text, number) - position.fullmoves;
  if (!Number.isNaN(shift)) line.numberShift = shift;
}

/** A sentence to add about an illegal move, where its writer evidently thought that it was another turn. */
export function turnHint(
  text: string,
  move: string,
  number: Range | undefined,
  builder: LineBuilder,
  style: MoveStyle,
): string {
  const { line, last, position, numberShift = 0 } = builder;
  if (!position) return '';
  const turn = `${sideName(position.turn)}'s move ${position.fullmoves + numberShift}`;
  if (!last && line.parent && 'move' in readMove(line.parent.after, move, style)) {
    return ` A variation replaces the move before it, so this is ${turn}.`;
  }
  if (!number) return '';
  const isSameSide = numberSaysBlack(text, number) === (position.turn === 'black');
  if (isSameSide && numberFits(text, number, position, builder)) return '';
  const cause = last || line.parent ? 'a move may be missing' : 'a game from another position needs a FEN tag';
  return ` This is ${turn}, whatever its number says: ${cause}.`;
}
