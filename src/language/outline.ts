import { makeMoveNumber } from '../chess/notation/san';
import type { Comment, Game, Line, Problem } from '../pgn/game';
import { type GameTitle, titleOf } from '../pgn/title';
import type { Range } from '../text/edit';
import { STEP_SIZE, type Steps } from '../text/steps';
import { type Document, dialectOf, inBackground } from './document';
import { type DocumentGames, gamesOf } from './document-games';

export interface Variation extends Range {
  /** Its first move, such as `12... Nf6`. */
  readonly name: string;
  /** 1 for an alternative to a move of the main line. */
  readonly depth: number;
}

/** What the editor shows of a game without its tree, which is too large to keep for every game of a file. */
export interface GameOutline {
  readonly title: GameTitle;
  /** The game without the blank lines around it. */
  readonly body: Range;
  /** In the order of the text, so each follows the one that holds it. */
  readonly variations: readonly Variation[];
  /** The comments that run over several lines. */
  readonly longComments: readonly Range[];
  readonly problems: readonly Problem[];
}

/** An outline, and the offset in its document from which its ranges count. */
export interface PlacedOutline {
  readonly offset: number;
  readonly outline: GameOutline;
}

function bodyOf({ text, tags }: Game): Range {
  const end = text.trimEnd().length;
  return { start: tags[0]?.start ?? Math.min(end, text.length - text.trimStart().length), end };
}

export function* outlineOf(game: Game): Steps<GameOutline> {
  const variations: Variation[] = [];
  const longComments: Range[] = [];
  const noteComments = (comments: readonly Comment[]): void => {
    for (const { start, end, text } of comments) if (text.includes('\n')) longComments.push({ start, end });
  };
  const lines: [Line, number][] = [[game.mainLine, 0]];
  let seen = 0;
  for (const [{ start, end, comments, moves }, depth] of lines) {
    const [first] = moves;
    if (first && depth > 0) {
      const name = `${makeMoveNumber(first.before)} ${game.text.slice(first.start, first.end)}`;
      variations.push({ start, end, depth, name });
    }
    noteComments(comments);
    for (const move of moves) {
      noteComments(move.comments);
      for (const variation of move.variations) lines.push([variation, depth + 1]);
      if (++seen % STEP_SIZE === 0) yield;
    }
  }
  variations.sort((a, b) => a.start - b.start);
  return { title: titleOf(game), body: bodyOf(game), variations, longComments, problems: game.problems };
}

const outlines = new WeakMap<Range, GameOutline>();

/** Outlines every game, parsing only those that are new since the last time. */
export function* outlineGames(games: DocumentGames): Steps<PlacedOutline[]> {
  // Scanning is quick, and doing it first spares a hover far down the file from doing it all at once.
  yield* games.scanPast();
  const placed: PlacedOutline[] = [];
  for (let span = games.findSpan(0); span; span = games.findSpan(placed.length)) {
    let outline = outlines.get(span);
    if (!outline) {
      outline = yield* outlineOf((yield* games.read(placed.length)).game);
      outlines.set(span, outline);
    }
    placed.push({ offset: span.start, outline });
    yield;
  }
  return placed;
}

interface Pass {
  readonly key: string;
  readonly result: Promise<PlacedOutline[] | undefined>;
}

const passes = new WeakMap<Document, Pass>();
const keyOf = (document: Document): string => `${document.version} ${dialectOf(document)}`;

/** The outline of each game of the present text, from one pass that all callers share. It starts again after an edit. */
export async function currentOutlines(document: Document): Promise<readonly PlacedOutline[]> {
  while (!document.isClosed) {
    let pass = passes.get(document);
    if (pass?.key !== keyOf(document)) {
      pass = { key: keyOf(document), result: inBackground(document, outlineGames(gamesOf(document))) };
      passes.set(document, pass);
    }
    const placed = await pass.result;
    if (placed && pass.key === keyOf(document)) return placed;
    if (passes.get(document) === pass) passes.delete(document);
  }
  return [];
}

/** VS Code converts and sends all symbols in one piece after every edit, and walks them recursively. */
const MAX_SYMBOLS = 2000;
const MAX_DEPTH = 12;

/** The deepest level of variations that can be listed in full. */
export function depthThatFits(outlines: readonly PlacedOutline[]): number {
  const counts = new Array<number>(MAX_DEPTH + 1).fill(0);
  for (const { outline } of outlines) {
    for (const { depth } of outline.variations) if (depth <= MAX_DEPTH) counts[depth] = (counts[depth] ?? 0) + 1;
  }
  let total = outlines.length;
  for (const [depth, count] of counts.entries()) {
    total += count;
    if (total > MAX_SYMBOLS) return depth - 1;
  }
  return MAX_DEPTH;
}

/** Where each game's body begins, or null if it has no position to act on. This spares parsing it again. */
const heads = new WeakMap<Range, number | null>();

/** The offsets at which the playable games that touch one of the ranges begin. */
export function* gameHeads(document: Document, ranges: readonly Range[]): Steps<number[]> {
  const games = gamesOf(document);
  const found: number[] = [];
  const last = Math.max(...ranges.map(({ end }) => end));
  yield* games.scanPast(last);
  for (let index = 0, span = games.findSpan(0); span && span.start <= last; span = games.findSpan(++index)) {
    yield;
    const { start, end } = span;
    if (!ranges.some((range) => start <= range.end && end >= range.start)) continue;
    let head = heads.get(span);
    if (head === undefined) {
      const { game } = yield* games.read(index);
      head = game.start && (game.tags.length > 0 || game.mainLine.moves.length > 0) ? bodyOf(game).start : null;
      heads.set(span, head);
    }
    if (head !== null) found.push(start + head);
  }
  return found;
}
