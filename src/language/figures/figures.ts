import { arrowOf, type DiagramOptions } from '../../chess/diagram';
import { makeFen } from '../../chess/fen/fen';
import { parsePositionText } from '../../chess/fen/position-text';
import { type Opening, openingOf } from '../../chess/openings';
import type { Position } from '../../chess/position';
import { shapesOf } from '../../pgn/commands';
import type { Game } from '../../pgn/game';
import { makeTag } from '../../pgn/lex/tag';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import { type GameTitle, titleOf } from '../../pgn/title';
import { tagValue } from '../../pgn/tree';
import { FIELD_LINE, type Fields, FigureError, optionsOf, parseFields } from './options';

/** A diagram in a Markdown fence, with what is printed beside it. */
export interface Figure {
  readonly position: Position;
  readonly options: DiagramOptions;
  readonly title?: GameTitle;
  readonly opening?: Opening;
  /** As the author wrote it, with its comments. */
  readonly movetext?: string;
}

export type FigureResult = Figure | { readonly error: string; readonly source: string };

export const FIGURE_LANGUAGES = ['fen', 'chess', 'pgn'];

/** The preview draws them all again on each key press. */
const MAX_FIGURES = 50;

/** The figures of a fence: one for each FEN or game in it, or the one that its `key: value` lines describe. */
export function figuresIn(language: string, text: string): FigureResult[] {
  const lines = text.split('\n').filter((line) => line.trim());
  const [first] = lines;
  if (!first) return [{ error: 'This fence is empty. Put a FEN or a game in it.', source: '' }];
  if (language !== 'pgn' || /^\s*(?:pgn|fen|orientation)\s*:/i.test(first)) {
    if (FIELD_LINE.test(first)) return [attempt(text, fieldsFigure)];
    if (FIELD_LINE.test(lines[1] ?? '')) return [attempt(text, () => fieldsFigure(`fen: ${text.trimStart()}`))];
    if (language === 'fen' || /^\s*(?:[^\s[{]*\/|startpos|position )/.test(first)) return each(lines, positionFigure);
  }
  const games = splitGames(text).map(({ start, end }) => text.slice(start, end));
  return each(games, (game) => gameFigure(parseGame(game)));
}

function each(sources: readonly string[], read: (source: string) => Figure): FigureResult[] {
  const figures = sources.slice(0, MAX_FIGURES).map((source) => attempt(source, read));
  const error = `One fence shows at most ${MAX_FIGURES} diagrams, and this one holds ${sources.length}.`;
  return sources.length > MAX_FIGURES ? [...figures, { error, source: '' }] : figures;
}

function attempt(source: string, read: (source: string) => Figure): FigureResult {
  try {
    return read(source);
  } catch (error) {
    if (error instanceof FigureError) return { error: error.message, source };
    throw error;
  }
}

function positionFigure(text: string): Figure {
  const read = parsePositionText(text);
  if ('error' in read) throw new FigureError(read.error);
  return { position: read.start.playAll(read.moves), options: { lastMove: arrowOf(read.moves.at(-1)) } };
}

/** The end of the main line, with the arrows and squares of the last move's comment. */
function gameFigure(game: Game): Figure {
  const { start, mainLine, tags, text, problems } = game;
  const fault = problems.find(({ severity, code }) => severity === 'error' || code === 'unsupported-variant');
  if (fault || !start) throw new FigureError(fault?.message);
  const last = mainLine.moves.at(-1);
  const shapes = shapesOf(last ?? mainLine);
  return {
    position: last?.after ?? start,
    options: {
      orientation: tagValue(game, 'Orientation')?.toLowerCase() === 'black' ? 'black' : 'white',
      lastMove: arrowOf(last?.move),
      arrows: shapes.map(({ from, to = from, brush }) => ({ from, to, color: brush })),
    },
    title: tags.some(({ name }) => ['White', 'Black', 'Event'].includes(name)) ? titleOf(game) : undefined,
    opening: openingOf(
      start,
      mainLine.moves.map(({ move }) => move),
    ),
    movetext: text.slice(mainLine.start, game.result?.end ?? mainLine.end),
  };
}

function fieldsFigure(text: string): Figure {
  const fields = parseFields(text);
  const figure = contentOf(fields);
  return { ...figure, options: { ...figure.options, ...optionsOf(fields) } };
}

function contentOf({ fen, pgn, moves }: Fields): Figure {
  if (pgn && moves) throw new FigureError('Give either "pgn" or "moves", not both.');
  const start = positionFigure(fen ?? 'startpos');
  const movetext = pgn ?? moves;
  if (!movetext) return start;
  if (splitGames(movetext).length > 1) throw new FigureError('One diagram shows one game. Put several in a pgn fence.');
  const tag = fen ? makeTag('FEN', makeFen(start.position)) : '';
  const figure = gameFigure(parseGame(`${tag}\n${movetext}`));
  return pgn ? figure : { position: figure.position, options: figure.options };
}
