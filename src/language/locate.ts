import { findPosition, REACH } from '../chess/find-position';
import type { Move } from '../chess/move';
import type { Position } from '../chess/position';
import type { Game, MoveNode } from '../pgn/game';
import { moveAt, movesTo, pathTo, placeAt } from '../pgn/tree';
import { type Range, shifted } from '../text/edit';
import { type Document, lineAround, wholeText } from './document';
import { gameAtOffset, type IndexedGame } from './document-games';
import { chessFences, fenceForm } from './embedded';
import { readFields } from './figures/fields';

/** The position after `moves` from `start`. */
export interface Located {
  readonly start: Position;
  readonly moves: readonly Move[];
  /** The text that stands for it, in offsets of the document. */
  readonly range: Range;
  /** What was repaired in a FEN to read it. */
  readonly warnings: readonly string[];
  /** Set when the position belongs to a game. With no `node` it is the game's start. */
  readonly game?: IndexedGame & { readonly node?: MoveNode };
}

/** Text that is meant as a position, and why it is none. */
export interface Unreadable {
  readonly error: string;
  readonly range: Range;
}

/** The position that a cursor at `offset` means: the one under it, else the game's at that point, else the line's. */
export function locate(document: Document, offset: number): Located | Unreadable | undefined {
  const exact = locateExactly(document, offset);
  if (exact) return exact;
  const place = gameAtOffset(document, offset);
  if (!place) return findInLine(document, offset, false);
  const node = lastMoveBefore(place.game, offset - place.offset);
  return inGame(place, node ?? { start: 0, end: 0 }, node);
}

/** The position of the move or FEN that lies under `offset`. */
export function locateExactly(document: Document, offset: number): Located | Unreadable | undefined {
  // A FEN is looked for first, since that never needs more than a part of one line.
  const written = findInLine(document, offset, true);
  if (written && !isInTag(document, written.range.start)) return written;

  const place = gameAtOffset(document, offset);
  if (!place) return written ?? findInFields(document, offset);
  const at = offset - place.offset;
  const tag = place.game.tags.find(({ name, start, end }) => /^fen$/i.test(name) && start <= at && at <= end);
  if (tag && written) return place.game.start ? inGame(place, tag.valueRange) : written;
  const node = moveAt(place.game, at);
  return node ? inGame(place, node, node) : written;
}

/** A quick guess at whether the screenful from `offset` holds a game or a FEN. */
export const seemsToShowChess = (document: Document, offset: number): boolean =>
  document.layout === 'pgn' || /(?:\/[1-8pnbrqk]{1,8}){7} [wb]\b/i.test(document.slice(offset, offset + REACH));

/** Before the first move of a variation, that is the move from which the variation branches. */
function lastMoveBefore(game: Game, offset: number): MoveNode | undefined {
  const { line, node } = placeAt(game, offset);
  return node ?? (line.parent && pathTo(line.parent).at(-2));
}

function inGame(place: IndexedGame, { start, end }: Range, node?: MoveNode): Located | Unreadable {
  const { game, offset } = place;
  const range = { start: offset + start, end: offset + end };
  if (game.start) {
    const moves = movesTo(node);
    return { start: game.start, moves, range, warnings: [], game: { ...place, node } };
  }
  const error = game.unsupported
    ? `This is a game of ${game.unsupported}, a variant that is not supported.`
    : (game.problems.find(({ severity }) => severity === 'error')?.message ?? 'This game has no start position.');
  return { error, range };
}

/** A move after `moves:` or `pgn:` in a fence. It is no game to write to, as its start is given outside it. */
function findInFields(document: Document, offset: number): Located | undefined {
  const text = document.layout === 'markdown' ? wholeText(document) : '';
  const fence = [...chessFences(text)].find(({ start, end }) => start <= offset && offset <= end);
  const contents = text.slice(fence?.start, fence?.end);
  if (!fence || fenceForm(fence.language, contents) !== 'fields') return undefined;
  const fields = readFields(contents, document);
  if ('problem' in fields || !fields.movetext) return undefined;
  const { game } = fields.movetext;
  const base = fence.start + fields.movetext.offset;
  const node = moveAt(game, offset - base);
  if (!node || !game.start) return undefined;
  const range = shifted({ start: node.start, end: node.end }, base);
  return { start: game.start, moves: movesTo(node), range, warnings: fields.start.warnings };
}

function findInLine(document: Document, offset: number, touching: boolean): Located | Unreadable | undefined {
  const { before, after } = lineAround(document, offset, REACH);
  const found = findPosition(before + after, before.length, { touching });
  const base = offset - before.length;
  return found && { ...found, range: { start: base + found.range.start, end: base + found.range.end } };
}

const isInTag = (document: Document, offset: number): boolean =>
  /\[\s*FEN\s*["“]\s*$/i.test(document.slice(Math.max(0, offset - 20), offset));
