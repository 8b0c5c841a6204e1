import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { Position } from '../../chess/position';
import type { Shape } from '../../pgn/commands';
import { setComment, setShapes } from '../../pgn/edit/comments';
import { toggleGlyph } from '../../pgn/edit/glyphs';
import { confirmedByChessJs } from '../../pgn/edit/replay';
import type { Change } from '../../pgn/edit/splice';
import { deleteContinuation, deleteVariation, insertLine, promoteVariation } from '../../pgn/edit/variations';
import type { Game } from '../../pgn/game';
import { parseGameInSteps } from '../../pgn/read/parse';
import { applyEdits } from '../../text/edit';
import type { Steps } from '../../text/steps';
import { exploredMoves, type Place } from '../place';

/** Something that the user wants written into the game, at the board's place. */
export type GameEdit =
  | { readonly type: 'line'; readonly moves: readonly Move[] }
  | { readonly type: 'shapes'; readonly shapes: readonly Shape[] }
  | { readonly type: 'glyph'; readonly nag: number }
  | { readonly type: 'comment'; readonly text: string }
  | { readonly type: 'keep-explored' | 'promote' | 'delete-variation' | 'delete-continuation' };

function propose(place: Place, game: Game, edit: GameEdit): Change {
  const { node, explored } = place;
  const nothing = { edits: [] };
  switch (edit.type) {
    case 'line':
      return insertLine(game, node, exploredMoves(place).concat(edit.moves));
    case 'keep-explored':
      return explored ? insertLine(game, explored.anchor, explored.moves) : nothing;
    case 'shapes':
      return { edits: setShapes(game, node, edit.shapes) };
    case 'comment':
      return setComment(game, node, edit.text);
    case 'glyph':
      return node ? { edits: toggleGlyph(game, node, edit.nag) } : nothing;
    case 'promote':
      return node ? promoteVariation(game, node.line) : nothing;
    case 'delete-variation':
      return node ? deleteVariation(game, node.line) : nothing;
    case 'delete-continuation':
      return node ? deleteContinuation(game, node) : nothing;
  }
}

const errorsOf = ({ problems }: Game) => problems.filter(({ severity }) => severity === 'error');

/** The edits for `edit`. They are read back first, and refused if the game would gain an error. */
export function* changeFor(place: Place, game: Game, edit: GameEdit): Steps<Change> {
  const change = propose(place, game, edit);
  if ('error' in change) return change;
  if (change.edits.length === 0) {
    return edit.type === 'line' || edit.type === 'keep-explored'
      ? { error: 'The game already has this line.' }
      : change;
  }
  const errors = errorsOf(yield* parseGameInSteps(applyEdits(game.text, change.edits), game));
  if (errors.length <= errorsOf(game).length) return change;
  return { error: `The game was left as it is, since the change would break it: ${errors.at(-1)?.message}` };
}

/** A game of its own, for moves that were explored from a bare position. */
export function makeGame(start: Position, moves: readonly Move[]): string {
  if (!confirmedByChessJs(start, moves)) throw new Error('chess.js does not agree that these moves are legal.');
  const fen = makeFen(start);
  const setUp = fen === makeFen(Position.start()) ? [] : ['[SetUp "1"]', `[FEN "${fen}"]`];
  const tags = ['[Event "Analysis"]', '[Result "*"]', ...(start.isChess960 ? ['[Variant "Chess960"]'] : []), ...setUp];
  return `${tags.join('\n')}\n\n${makeNumberedLine(start, moves)} *\n`;
}
