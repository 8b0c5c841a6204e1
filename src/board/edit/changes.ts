import { composeEdits } from '../../analysis/annotate/compose';
import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Shape, shapesOf } from '../../pgn/commands';
import { setComment, setShapes } from '../../pgn/edit/comments';
import { toggleGlyph } from '../../pgn/edit/glyphs';
import { confirmedByChessJs } from '../../pgn/edit/replay';
import type { Change } from '../../pgn/edit/splice';
import { deleteContinuation, deleteVariation, insertLine, promoteVariation } from '../../pgn/edit/variations';
import type { Game, MoveNode } from '../../pgn/game';
import { makeTags } from '../../pgn/lex/tag';
import { startTags } from '../../pgn/read/header';
import { parseGame, parseGameInSteps } from '../../pgn/read/parse';
import { errorsOf, followMoves, movesTo, pathTo } from '../../pgn/tree';
import { applyEdits, type Edit } from '../../text/edit';
import { finish, type Steps } from '../../text/steps';
import type { LooseShapes } from '../mode';
import { exploredMoves, isExploring, movesOf, type Place } from '../place';

/** Something that the user wants written into the game, at the board's place. */
export type GameEdit =
  | { readonly type: 'line'; readonly moves: readonly Move[] }
  | { readonly type: 'shapes'; readonly shapes: readonly Shape[] }
  | { readonly type: 'glyph'; readonly nag: number }
  | { readonly type: 'comment'; readonly text: string }
  | { readonly type: 'keep-explored' | 'promote' | 'delete-variation' | 'delete-continuation' };

function propose(game: Game, node: MoveNode | undefined, edit: GameEdit): Change {
  const nothing = { edits: [] };
  switch (edit.type) {
    case 'line':
    case 'keep-explored':
      return nothing;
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

/** One pass over a game. Each gets the game that the one before it left. */
type Pass = (game: Game) => Change;

/** Each pass is read back, and all are refused if the game would gain an error. */
function* runPasses(original: Game, passes: readonly Pass[]): Steps<Change> {
  let game = original;
  let edits: readonly Edit[] = [];
  for (const pass of passes) {
    const change = pass(game);
    if ('error' in change) return change;
    if (change.edits.length === 0) continue;
    edits = composeEdits(original.text, edits, change.edits);
    game = yield* parseGameInSteps(applyEdits(game.text, change.edits), game);
    const errors = errorsOf(game);
    if (errors.length > errorsOf(original).length)
      return { error: `The game was left as it is, since the change would break it: ${errors.at(-1)?.message}` };
  }
  return { edits };
}

/** Writes what was drawn along `line`, from its position number `from` on, beside what the text has there. */
function keepShapes(line: readonly Move[], from: number, drawn: LooseShapes): Pass {
  return (game) => {
    const { node } = followMoves(game, line);
    const edits = [undefined, ...(node ? pathTo(node) : [])].slice(from).flatMap((each) => {
      const position = each?.after ?? game.start;
      const written = shapesOf(each ?? game.mainLine);
      const isNew = (shape: Shape) => !written.some(({ from, to }) => from === shape.from && to === shape.to);
      const added = ((position && drawn.get(makeFen(position))) ?? []).filter(isNew);
      return added.length > 0 ? setShapes(game, each, [...written, ...added]) : [];
    });
    return { edits };
  };
}

/** The moves that an edit adds after `anchor`. An edit to an explored move adds that line first. */
function addedBy(place: Place, edit: GameEdit): { anchor?: MoveNode; moves: readonly Move[] } | undefined {
  if (edit.type === 'line') return { anchor: place.node, moves: exploredMoves(place).concat(edit.moves) };
  return edit.type === 'keep-explored' || isExploring(place) ? place.explored : undefined;
}

const editAt =
  (place: Place, edit: GameEdit): Pass =>
  (game) =>
    propose(game, followMoves(game, movesOf(place)).node, edit);

/** The edits for `edit`. A line that goes into the text takes along what was `drawn` on it. */
export function changeFor(place: Place, game: Game, edit: GameEdit, drawn: LooseShapes): Steps<Change> {
  const added = addedBy(place, edit);
  if (!added) return runPasses(game, [() => propose(game, place.node, edit)]);
  const before = movesTo(added.anchor);
  const insert: Pass = () => {
    const change = insertLine(game, added.anchor, added.moves);
    const isKnown = 'edits' in change && change.edits.length === 0;
    return isKnown && (edit.type === 'line' || edit.type === 'keep-explored')
      ? { error: 'The game already has this line.' }
      : change;
  };
  return runPasses(game, [
    insert,
    keepShapes(before.concat(added.moves), before.length + 1, drawn),
    editAt(place, edit),
  ]);
}

/** As `changeFor`, for a position from no game, which becomes a game of its own. */
export function makeGame(place: Place, edit: GameEdit, drawn: LooseShapes): { text: string } | { error: string } {
  const { start } = place;
  const { moves = [] } = addedBy(place, edit) ?? place.explored ?? {};
  if (!confirmedByChessJs(start, moves)) return { error: 'chess.js does not agree that these moves are legal.' };
  const tags = makeTags({ Event: 'Analysis', Result: '*', ...startTags(start) });
  const text = `${tags}\n${`${makeNumberedLine(start, moves)} *`.trimStart()}\n`;
  const change = finish(runPasses(parseGame(text), [keepShapes(moves, 0, drawn), editAt(place, edit)]));
  return 'error' in change ? change : { text: applyEdits(text, change.edits) };
}
