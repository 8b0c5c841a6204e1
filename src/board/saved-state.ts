import { makeFen, parseFen } from '../chess/fen/fen';
import type { Position } from '../chess/position';
import { MAX_TREE_DEPTH } from '../engine/textbook/search-tree';
import { makeShapes, parseShapes, type Shape } from '../pgn/commands';
import type { Game, MoveNode } from '../pgn/game';
import { moveAt } from '../pgn/tree';
import { parseExercise, type SavedExercise } from './exercise/saved';
import { goToExplored, type Place } from './place';
import type { Preferences } from './protocol';
import { fieldsOf, isCount, isText } from './saved-fields';
import { makeUciLine, parseUciLine } from './view/notation';

const MAX_LINES = 5;

export const DEFAULT_PREFERENCES: Preferences = {
  orientation: 'white',
  tab: 'moves',
  engine: 'on',
  lines: 3,
  treeDepth: 3,
  player: '',
  side: 'both',
  notation: 'book',
  graph: 'score',
};

/** A position, and where in its game's text the move that leads to it starts. */
interface SavedPosition {
  readonly fen: string;
  readonly move?: number;
}

export interface SavedPlace {
  readonly at: SavedPosition;
  readonly explored?: { readonly from: SavedPosition; readonly moves: readonly string[]; readonly ply: number };
}

/** A comment that was typed and not saved. */
export interface SavedDraft {
  /** The document, and an offset in the game. For a position from no game, the first is empty. */
  readonly uri: string;
  readonly offset: number;
  /** The values of the game's tags, or that position's FEN. */
  readonly tags: string;
  /** The moves that lead to the comment, in UCI. */
  readonly line: string;
  readonly text: string;
}

/**
 * What VS Code keeps for the panel across reloads and updates. Every version must stay readable for ever. Version 1
 * has no `shapes`, no `drafts`, and none of the Explorer's preferences. Version 2 has no `exercise`.
 */
export interface SavedState extends SavedPlace {
  readonly version: 3;
  readonly preferences: Preferences;
  /** The document, and where the game starts in it. */
  readonly source?: { readonly uri: string; readonly offset: number };
  /** By FEN, what is drawn on positions that are in no text, as PGN writes it. */
  readonly shapes: Readonly<Record<string, string>>;
  readonly drafts: readonly SavedDraft[];
  readonly exercise?: SavedExercise;
}

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

/** Takes each valid field of `value`, and the rest from `fallback`. */
export function parsePreferences(value: unknown, fallback: Preferences): Preferences {
  const { player } = fieldsOf(value);
  const pick = <Name extends keyof Preferences>(name: Name, allowed: readonly Preferences[Name][]) =>
    allowed.find((each) => each === fieldsOf(value)[name]) ?? fallback[name];
  return {
    orientation: pick('orientation', ['white', 'black']),
    tab: pick('tab', ['moves', 'explanation', 'explorer', 'depths', 'tree', 'games']),
    engine: pick('engine', ['on', 'paused', 'hidden']),
    lines: pick('lines', upTo(MAX_LINES)),
    treeDepth: pick('treeDepth', upTo(MAX_TREE_DEPTH)),
    player: isText(player) ? player : fallback.player,
    side: pick('side', ['both', 'white', 'black']),
    notation: pick('notation', ['book', 'columns']),
    graph: pick('graph', ['score', 'time']),
  };
}

function parsePosition(value: unknown): SavedPosition | undefined {
  const { fen, move } = fieldsOf(value);
  return typeof fen === 'string' && 'position' in parseFen(fen)
    ? { fen, move: isCount(move) ? move : undefined }
    : undefined;
}

function parseExplored(value: unknown): SavedState['explored'] {
  const { from, moves, ply } = fieldsOf(value);
  const position = parsePosition(from);
  const words = Array.isArray(moves) && moves.every((move) => typeof move === 'string');
  return position && words && isCount(ply) ? { from: position, moves, ply } : undefined;
}

function parseDraft(value: unknown): SavedDraft[] {
  const { uri, offset, tags, line, text } = fieldsOf(value);
  const isWhole = isText(uri) && isCount(offset) && isText(tags) && isText(line) && isText(text);
  return isWhole ? [{ uri, offset, tags, line, text }] : [];
}

/** Nothing for a state of an unknown version or with no position. Any other damaged part is left out. */
export function parseSavedState(value: unknown): SavedState | undefined {
  const { version, preferences, source, at, explored, shapes, drafts, exercise } = fieldsOf(value);
  const { uri, offset } = fieldsOf(source);
  const position = parsePosition(at);
  if (![1, 2, 3].includes(version as number) || !position) return undefined;
  return {
    version: 3,
    preferences: parsePreferences(preferences, DEFAULT_PREFERENCES),
    source: isText(uri) && isCount(offset) ? { uri, offset } : undefined,
    at: position,
    explored: parseExplored(explored),
    shapes: Object.fromEntries(
      Object.entries(fieldsOf(shapes)).filter((entry): entry is [string, string] => isText(entry[1])),
    ),
    drafts: Array.isArray(drafts) ? drafts.flatMap(parseDraft) : [],
    exercise: parseExercise(exercise),
  };
}

export function savePlace({ start, node, explored }: Place): SavedPlace {
  const after = (move: MoveNode | undefined): SavedPosition => ({
    fen: makeFen(move?.after ?? start),
    move: move?.start,
  });
  return {
    at: after(node),
    explored: explored && { from: after(explored.anchor), moves: makeUciLine(explored.moves), ply: explored.ply },
  };
}

export function makeSavedState(
  place: Place,
  looseShapes: ReadonlyMap<string, readonly Shape[]>,
  rest: Pick<SavedState, 'preferences' | 'source' | 'drafts' | 'exercise'>,
): SavedState {
  const shapes = Object.fromEntries([...looseShapes].map(([fen, drawn]) => [fen, makeShapes(drawn)]));
  return { version: 3, ...savePlace(place), shapes, ...rest };
}

export const restoreShapes = ({ shapes }: SavedState): Map<string, readonly Shape[]> =>
  new Map(Object.entries(shapes).map(([fen, text]) => [fen, parseShapes(text)]));

/** Where the game no longer holds the saved position, the board shows that position by itself. */
export function restorePlace({ at, explored }: SavedPlace, game: Game | undefined): Place {
  const find = ({ fen, move }: SavedPosition): Place | undefined => {
    const node = game && move !== undefined ? moveAt(game, move) : undefined;
    return game?.start && makeFen(node?.after ?? game.start) === fen ? { start: game.start, game, node } : undefined;
  };
  const place = find(at) ?? { start: (parseFen(at.fen) as { position: Position }).position };
  const from = explored && (place.game ? find(explored.from) : explored.from.fen === at.fen ? place : undefined);
  const moves = explored && from && parseUciLine(from.node?.after ?? from.start, explored.moves);
  if (!explored || !moves?.length) return place;
  const restored = { ...place, explored: { anchor: from?.node, moves, ply: 0 } };
  return explored.ply > 0 ? goToExplored(restored, explored.ply) : restored;
}
