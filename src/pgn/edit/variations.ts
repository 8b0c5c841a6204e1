import type { Move } from '../../chess/move';
import { makeMoveNumber, makeNumberedLine } from '../../chess/notation/san';
import type { Range } from '../../text/edit';
import type { Comment, Game, Line, MoveNode, Problem } from '../game';
import { extentEnd, extentStart, followMoves, nextMove } from '../tree';
import { confirmedByChessJs } from './replay';
import {
  type Change,
  endsLineComment,
  insertAfter,
  insertFirst,
  lineBreakOf,
  numberReply,
  remove,
  replace,
  unnumberReply,
} from './splice';

const UNREAD = { error: 'This line has a move that could not be read. Correct it in the text first.' };

const UNCONFIRMED = { error: 'chess.js, which checks every line, does not accept this one. It was not written.' };

/**
 * Where a move's next variation goes: straight after its last one, as Lichess stops at a variation that follows a
 * variation's comment. Absent where a bracket is missing, or the text after the move is not understood.
 */
export function variationPlace({ text, problems }: Game, node: MoveNode): number | undefined {
  const last = node.variations.at(-1);
  const { moves, unread, end: lineEnd } = node.line;
  if (last)
    return problems.some(({ code, start }) => code === 'unclosed-variation' && start <= last.start)
      ? undefined
      : last.end;
  const next = moves[node.index + 1];
  const isMove = ({ code, start }: Problem): boolean =>
    start === unread?.start && /^(?:illegal|ambiguous)-move/.test(code);
  if (!next && unread && !problems.some(isMove)) return undefined;
  // In a double-byte encoding that was misread, a comment seems to end early, and its real end follows.
  const end = extentEnd(node);
  return end + text.slice(end, next?.start ?? unread?.start ?? lineEnd).lastIndexOf('}') + 1;
}

function addVariation(game: Game, node: MoveNode, moves: readonly Move[]): Change {
  const at = variationPlace(game, node);
  if (at === undefined) return UNREAD;
  const variation = `(${makeNumberedLine(node.before, moves, game.letters)})`;
  return { edits: [insertAfter(game, node, at, variation), ...numberReply(node)] };
}

/**
 * Writes `moves`, which follow `from` (or the start), from where they leave the game. At the end of a line they
 * continue it, unless that would add moves to a finished game: then its last move is repeated in a variation.
 */
export function insertLine(game: Game, from: MoveNode | undefined, moves: readonly Move[]): Change {
  const { node, count } = followMoves(game, moves, from);
  const fresh = moves.slice(count);
  const next = nextMove(game, node);
  if (fresh.length === 0) return { edits: [] };
  if (!game.start) return UNREAD;
  if (!confirmedByChessJs(node?.after ?? game.start, fresh)) return UNCONFIRMED;
  if (next) return addVariation(game, next, fresh);
  if ((node?.line ?? game.mainLine).unread) return UNREAD;
  if (!node) return { edits: [insertFirst(game, makeNumberedLine(game.start, fresh, game.letters))] };
  if (!node.line.parent && game.result && game.result.value !== '*')
    return addVariation(game, node, [node.move, ...fresh]);

  const line = makeNumberedLine(node.after, fresh, game.letters);
  const interrupted = node.comments.length + node.variations.length > 0;
  return { edits: [insertAfter(game, node, extentEnd(node), interrupted ? line : line.replace(/^\d+\.\.\. /, ''))] };
}

export function deleteVariation(game: Game, variation: Line): Change {
  if (!variation.parent) return { error: 'The main line is not a variation.' };
  return { edits: [remove(game, variation), ...unnumberReply(game, variation.parent, 1)] };
}

/** Removes the rest of the node's line, with the variations in it. */
export function deleteContinuation(game: Game, node: MoveNode): Change {
  const { moves, unread } = node.line;
  const [next, last] = [moves[node.index + 1], moves.at(-1)];
  if (unread) return UNREAD;
  return { edits: next && last ? [remove(game, { start: extentStart(next), end: extentEnd(last) })] : [] };
}

/** The text of a range. One that ends in a `;` comment takes a line break along. */
function cut(game: Game, owner: { comments: readonly Comment[] }, { start, end }: Range): string {
  return game.text.slice(start, end) + (endsLineComment(owner, end) ? lineBreakOf(game) : '');
}

/** The text from a move up to `end`. Black's move has a number only if something interrupts the line before it. */
function textFrom(game: Game, node: MoveNode, last: MoveNode, end: number, interrupted: boolean): string {
  const { number, before } = node;
  const wanted = interrupted || before.turn === 'white';
  const isSpare = number && !wanted && !game.text.slice(number.end, node.start).trim();
  const text = cut(game, last, { start: isSpare ? node.start : extentStart(node), end });
  return interrupted && !number ? `${makeMoveNumber(before)} ${text}` : text;
}

/** A move with its glyphs and comments, and without its variations. */
function moveText(game: Game, node: MoveNode, interrupted: boolean): string[] {
  const notes = [...node.glyphs, ...node.comments].sort((a, b) => a.start - b.start);
  const limit = node.variations[0]?.start ?? Number.POSITIVE_INFINITY;
  const isAdjacent = (note: Range) => note.start >= node.end && note.end <= limit;
  const { end } = notes.findLast(isAdjacent) ?? node;
  const strays = notes.filter((note) => !isAdjacent(note)).map((note) => cut(game, node, note));
  return [textFrom(game, node, node, end, interrupted), ...strays];
}

/** The moves of its line that follow `node`, as they are written. */
function restText(game: Game, node: MoveNode, interrupted: boolean): string {
  const [next, last] = [node.line.moves[node.index + 1], node.line.moves.at(-1)];
  return next && last ? textFrom(game, next, last, extentEnd(last), interrupted) : '';
}

const join = (parts: readonly string[]): string => parts.filter(Boolean).join(' ');

const weightOf = (text: string): number => text.replace(/[\s\d.]/g, '').length;

/** Makes a variation the line that it branches from, and the rest of that line its first variation. */
export function promoteVariation(game: Game, variation: Line): Change {
  const { parent } = variation;
  const first = variation.moves[0];
  const last = parent?.line.moves.at(-1);
  if (!parent || !first || !last) return { error: 'The main line is not a variation.' };
  if (variation.unread || parent.line.unread) return UNREAD;

  const introduction = (line: Line) => line.comments.map((comment) => cut(game, line, comment));
  const opensVariation = parent.index === 0 && parent.line.parent !== undefined;
  const demoted = [
    ...(opensVariation ? introduction(parent.line) : []),
    ...moveText(game, parent, true),
    restText(game, parent, parent.comments.length > 0),
  ];
  const others = [...parent.variations.filter((other) => other !== variation), ...first.variations];
  const text = join([
    ...introduction(variation),
    ...moveText(game, first, parent.number !== undefined || variation.comments.length > 0),
    `(${join(demoted)})`,
    ...others.map(({ start, end }) => game.text.slice(start, end)),
    restText(game, first, true),
  ]);
  const start = opensVariation
    ? parent.line.start + 1
    : Math.min(extentStart(parent), parent.glyphs[0]?.start ?? parent.start);
  const range = { start, end: extentEnd(last) };
  // Only move numbers may come or go. Anything else is text that belongs to no move, such as a result.
  if (weightOf(text) !== weightOf(game.text.slice(range.start, range.end))) {
    return { error: 'These lines hold text that is neither a move nor a comment. Put it in braces first.' };
  }
  return { edits: [replace(game, range, text)] };
}
