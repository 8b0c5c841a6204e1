import { arrowOf, type DiagramOptions } from '../../chess/diagram';
import { isRemarkLine } from '../../chess/fen/epd';
import { makeFen } from '../../chess/fen/fen';
import { type PositionText, parsePositionText } from '../../chess/fen/position-text';
import { type Opening, openingAlong } from '../../chess/openings';
import type { Position } from '../../chess/position';
import { shapesOf } from '../../pgn/commands';
import type { Game, Line, MoveNode, Problem, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import { type GameTitle, titleOf } from '../../pgn/title';
import { knownTag, tagValue } from '../../pgn/tree';
import { type FenceLanguage, fenceForm } from '../embedded';
import { readFields } from './fields';

export interface Diagram {
  readonly position: Position;
  readonly options: DiagramOptions;
}

/** A diagram in a Markdown fence, with what is printed beside it. */
export interface Figure extends Diagram {
  readonly title?: GameTitle;
  readonly opening?: Opening;
  /** Its moves are printed as the author wrote them, with their comments. */
  readonly game?: Game;
  /** The diagram is of the game's start, and the moves are the answer. */
  readonly isPuzzle?: boolean;
}

export type FigureResult = Figure | { readonly error: string; readonly source: string };

/** The preview draws them all again on each key press. */
export const MAX_DIAGRAMS = 50;

/** The figures of a fence: one for each FEN or game in it, or the one that its `key: value` lines describe. */
export function figuresIn(language: FenceLanguage, text: string, reading?: ReadOptions): FigureResult[] {
  if (!text.trim()) return [{ error: 'This fence is empty. Put a FEN or a game in it.', source: '' }];
  const form = fenceForm(language, text);
  if (form === 'fields') return each([text], () => fieldsFigure(text, reading));
  if (form === 'positions') {
    const lines = text.split('\n').filter((line) => !isRemarkLine(line.trim()));
    return each(lines, (line) => {
      const read = parsePositionText(line);
      return 'error' in read ? read : positionFigure(read);
    });
  }
  const games = splitGames(text).map(({ start, end }) => text.slice(start, end));
  return each(games, (source) => {
    const game = parseGame(source, reading);
    return gameFigure(game, isSetUp(game));
  });
}

type Attempt = Figure | { readonly error: string };

function each(sources: readonly string[], read: (source: string) => Attempt): FigureResult[] {
  const figures = sources.slice(0, MAX_DIAGRAMS).map((source) => ({ ...read(source), source }));
  const error = `One fence shows at most ${MAX_DIAGRAMS} diagrams, and this one holds ${sources.length}.`;
  return sources.length > MAX_DIAGRAMS ? [...figures, { error, source: '' }] : figures;
}

const positionFigure = ({ start, moves }: PositionText): Figure => ({
  position: start.playAll(moves),
  options: { lastMove: arrowOf(moves.at(-1)) },
});

/** A game of Chess960 has a FEN tag too, but nothing to give away. */
const isSetUp = ({ start }: Game): boolean => !!start && !makeFen(start).includes('/pppppppp/8/8/8/8/PPPPPPPP/');

/** The position after a move, or else before a line, with the arrows and squares of the comments there. */
export function diagramAt(start: Position, line: Line, node?: MoveNode): Diagram {
  const arrows = shapesOf(node ?? line).map(({ from, to = from, brush }) => ({ from, to, color: brush }));
  return { position: node?.after ?? line.parent?.before ?? start, options: { lastMove: arrowOf(node?.move), arrows } };
}

function gameFigure(game: Game, isPuzzle: boolean): Attempt {
  const fault = faultOf(game);
  return (!fault && figureOfGame(game, isPuzzle)) || { error: fault?.message ?? 'This game has no start position.' };
}

/** The first problem that keeps a game from being shown whole. */
export const faultOf = ({ problems }: Game): Problem | undefined =>
  problems.find(({ severity, code }) => severity === 'error' || code === 'unsupported-variant');

/** Absent where no tag names the game. */
export const ownTitle = (game: Game): GameTitle | undefined =>
  ['White', 'Black', 'Event', 'ChapterName'].some((name) => knownTag(game, name)) ? titleOf(game) : undefined;

/** As far as the game is legal. Absent where it has no start position. */
export function figureOfGame(game: Game, isPuzzle = isSetUp(game)): Figure | undefined {
  const { start, mainLine } = game;
  if (!start) return undefined;
  const { position, options } = diagramAt(start, mainLine, isPuzzle ? undefined : mainLine.moves.at(-1));
  const orientation = tagValue(game, 'Orientation')?.toLowerCase() === 'black' ? 'black' : 'white';
  const withoutResult = { ...game, result: undefined, tags: game.tags.filter(({ name }) => !/^result$/i.test(name)) };

  return {
    position,
    options: { ...options, orientation },
    title: ownTitle(isPuzzle ? withoutResult : game),
    opening: openingAlong(start, isPuzzle ? [] : mainLine.moves),
    game,
    isPuzzle,
  };
}

function fieldsFigure(text: string, reading?: ReadOptions): Attempt {
  const fields = readFields(text, reading);
  if ('problem' in fields) return { error: fields.problem.message };
  const { start, movetext } = fields;
  const figure = movetext ? gameFigure(movetext.game, false) : positionFigure(start);
  if ('error' in figure) return figure;
  const options = { ...figure.options, ...fields.options };
  return movetext?.isPrinted ? { ...figure, options } : { position: figure.position, options };
}
