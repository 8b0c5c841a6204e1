// From a game's review to the text that is inserted into it.

import type { Move } from '../../chess/move';
import { makeMoveNumber, makeNumberedLine, makeSan } from '../../chess/notation/san';
import { COLORS, type Color } from '../../chess/piece';
import { commandsIn, commandsOf, makeEval } from '../../pgn/commands';
import { wordsOf } from '../../pgn/edit/comments';
import { confirmedByChessJs } from '../../pgn/edit/replay';
import { variationPlace } from '../../pgn/edit/variations';
import type { Comment, Game, MoveNode, Problem } from '../../pgn/game';
import { tokens } from '../../pgn/lex/lexer';
import { opensGame } from '../../pgn/lex/pasted';
import { allMoves, extentStart, nextMove } from '../../pgn/tree';
import { applyEdits, type Edit } from '../../text/edit';
import { indentStart, lineEnd } from '../../text/spacing';
import { bestCitedIn } from '../assess/cited-verdicts';
import { describeError, hasPraise } from '../explain/comment';
import { asNumbered } from '../explain/numbering';
import { PRAISE_GLYPHS } from '../explain/reason';
import { packPoint } from '../explain/token';
import { reportGame } from '../report';
import { type GameReview, keyOf, type MoveReview, reviewOf } from '../review';
import { briefSummaryOf } from '../summary';
import { isUsualStart, judgesMove, VERDICT_GLYPHS } from '../verdict';
import { insideOf, spaceAfter, spaceBefore, withoutSpaces } from './entries';
import { type Insertion, layOut, type RowBreak } from './layout';
import { writtenMarks } from './mark-tags';
import { readMarked } from './notes';
import { recognize } from './recognize';
import { BLANK_MARK, fillMark } from './record';
import { removalsOf, stripped } from './strip';

export const EVALUATIONS = ['all', 'mistakes'] as const;

export interface WriteOptions {
  /** Which moves get an `[%eval]`. Default `all`. */
  readonly evaluations?: (typeof EVALUATIONS)[number];
  readonly variations?: boolean;
  /** For a game that has no line end of its own to copy. Default LF. */
  readonly lineEnd?: string;
}

/** What goes into one comment. Either may be empty. */
interface Remarks {
  readonly evaluation: string;
  readonly note: string;
}

/** A shorter game has no story to tell. */
const SUMMARY_FROM_PLIES = 20;
const SIGNATURE = 'Plyline: ';

/** White's first move number would start a new game, and a number that ends its row would stand alone. */
const BAD_ROW_START = /^1\.(?!\.)|^\d+\.+ ?[\r\n]/;

/** The insertions that annotate a game, for both sides or `only` one. The game must hold no text of Plyline's own. */
export function annotationEdits(
  game: Game,
  review: GameReview,
  only: Color | undefined,
  options: WriteOptions,
): Edit[] {
  const report = reportGame(game, review);
  const summary = game.mainLine.moves.length >= SUMMARY_FROM_PLIES ? briefSummaryOf(game, report, only) : '';
  const { breaksRow, ...mark } = markInsertion(game);
  const nodes = options.variations ? allMoves(game) : game.mainLine.moves;
  const items = [
    ...introduce(game, review, summary, mark.at, options),
    ...nodes.flatMap((node) => annotateMove(game, node, review, options)),
  ];
  if (!items.some((item) => 'text' in item)) return [];
  const judged = Object.fromEntries(
    (only ? [only] : COLORS).map((side) => [side, { accuracy: report[side].accuracy }]),
  );
  const tokenOf = (node: MoveNode): string => {
    const { citedReason, reason, praise, verdict, better: [best] = [] } = reviewOf(review, node) ?? {};
    const point = citedReason ?? reason ?? praise;
    const judgement = verdict && best !== undefined && !citedReason ? { verdict, best } : undefined;
    return point ? packPoint(node.before, point, judgement) : '';
  };
  return fillMark(game, layOut(game.text, [mark, ...items], options.lineEnd), { breaksRow, judged, tokenOf });
}

/** The edits that add the better line alone, and list it in the mark. None when the game offers its first move. */
export function betterLineEdits(game: Game, node: MoveNode, better: readonly Move[]): Edit[] {
  const { text } = game;
  const line = isOffered(node, better) || !confirmedByChessJs(node.before, better) ? [] : addLine(game, node, better);
  if (line.length === 0) return [];
  const items = [...line, ...numberReply(game, node)];
  const plain = layOut(text, items);
  const old = recognize(text, writtenMarks(text), game);
  let edits: Edit[];
  if (old) {
    const { notes, judged = {} } = readMarked(game) ?? {};
    const tokens = new Map([...(notes ?? [])].map(([marked, { token }]) => [keyOf(marked), token]));
    const tokenOf = (each: MoveNode): string => tokens.get(keyOf(each)) ?? '';
    const blanks = old.tags.map(({ start, end }, index) => ({ start, end, text: index === 0 ? BLANK_MARK : '' }));
    edits = fillMark(game, [...blanks, ...plain], { breaksRow: old.breaksRow, judged, tokenOf }, removalsOf(text, old));
  } else {
    const { breaksRow, ...mark } = markInsertion(game);
    edits = fillMark(game, layOut(text, [mark, ...items]), { breaksRow, judged: {}, tokenOf: () => '' });
  }
  // A new mark lists only what is on legal moves, and must not forget the rest. Then the line is the user's.
  const keepsAll = withoutSpaces(stripped(applyEdits(text, edits))) === withoutSpaces(stripped(text));
  return old?.doubt === undefined && keepsAll ? edits : plain;
}

/** After the last tag. In a game with none it comes before the moves and their introduction, and after any title. */
function markInsertion({ text, tags, mainLine }: Game): Insertion & { breaksRow: boolean } {
  // A bare FEN counts as a tag, but must stay just above its moves.
  const written = tags.filter(({ start }) => text[start] === '[');
  // Other readers take all that follows a `<br>` for moves, and would find some among the mark's digits.
  const last = written.find(({ end }) => text[end] === '<') ?? written.at(-1);
  if (last) {
    const endsRow = text.slice(last.end, lineEnd(text, last.end)).trim() === '';
    return { at: last.end, text: (endsRow ? '\n' : ' ') + BLANK_MARK, breaksRow: false };
  }
  let at = tags[0]?.start ?? mainLine.start;
  let followsTitle = false;
  for (const { kind, start, end } of tokens(text)) {
    if (kind === 'number' || kind === 'move' || kind === 'tag') break;
    if (kind === 'filler' && opensGame(text, start)) {
      // Other readers take `[pgn]` for the start of the moves, and a tag after it for another game.
      at = start;
      break;
    }
    if (kind !== 'prose') continue;
    at = Math.max(at, spaceAfter(text, end).end);
    followsTitle = start < at;
  }
  const breaksRow = followsTitle && indentStart(text, at) === undefined;
  return { at, text: `${breaksRow ? '\n' : ''}${BLANK_MARK}\n\n`, breaksRow };
}

/** The score of a set-up position, without which no reader can judge the first move, and the game's summary. */
function introduce(game: Game, review: GameReview, summary: string, from: number, options: WriteOptions): Insertion[] {
  const { mainLine } = game;
  const [first] = mainLine.moves;
  if (!first) return [];
  const wantsScore = options.evaluations !== 'mistakes' || reviewOf(review, first)?.verdict;
  const lacksScore = !isUsualStart(first.before) && commandsOf(mainLine, 'eval').length === 0;
  const evaluation = review.start && wantsScore && lacksScore ? makeEval(review.start) : '';
  const note = /% accuracy|Plyline: /.test(wordsOf(mainLine)) ? '' : inAscii(summary);
  if (!evaluation && !note) return [];
  const hosts = mainLine.comments.filter(({ start }) => start >= from);
  const host = hosts.at(-1);
  if (host && note && wordsOf({ comments: hosts })) {
    return [...join(game, host, { evaluation, note: '' }), signSummary(game, host, note)];
  }
  if (host) return join(game, host, { evaluation, note });
  const at = Math.min(extentStart(first), first.glyphs[0]?.start ?? Infinity);
  return [{ at, text: `${makeComment({ evaluation, note })}\n`, wraps: true }];
}

/** After the author's words, as a paragraph with a name to it. Some readers refuse two comments in a row. */
function signSummary({ text }: Game, host: Comment, summary: string): Insertion {
  const { start, end } = insideOf(text, host);
  const at = Math.max(start, spaceBefore(text, end).start);
  const wraps = host.kind === 'brace';
  return { at, text: `${at === start ? '' : wraps ? '\n\n' : ' '}${SIGNATURE}${summary}`, wraps };
}

function annotateMove(game: Game, node: MoveNode, review: GameReview, options: WriteOptions): (Insertion | RowBreak)[] {
  const move = reviewOf(review, node);
  const [host] = node.comments;
  // Moves behind a semicolon are waiting for a fix, which would turn all of that comment into movetext.
  const hidesMoves = ({ code, start }: Problem): boolean => code === 'moves-in-comment' && start === host?.start;
  if (!move || (host?.kind === 'line' && game.problems.some(hidesMoves))) return [];
  const [hasScore, writesAll] = [commandsOf(node, 'eval').length > 0, options.evaluations !== 'mistakes'];
  const evaluation = move.score && !hasScore && (writesAll || move.verdict) ? makeEval(move.score) : '';
  const { note = '', symbol, line = [] } = explain(game, node, move);
  const cited = addCitedReason(game, node, move);
  if (!evaluation && !note && line.length === 0) {
    return [...cited, ...(hasScore && writesAll ? breakRow(game, node, review) : [])];
  }

  const glyph = symbol && !node.glyphs.some(({ nag }) => judgesMove(nag)) ? [{ at: node.end, text: symbol }] : [];
  const remarks = { evaluation, note: inAscii(note) };
  const comment = host ? join(game, host, remarks) : [addComment(node, remarks)];
  return [...glyph, ...comment, ...cited, ...line, ...breakRow(game, node, review), ...numberReply(game, node)];
}

/** After Lichess's "Mistake. Rc8 was best.", which does not say why. */
function addCitedReason({ text }: Game, node: MoveNode, { citedReason }: MoveReview): Insertion[] {
  const host = citedReason && node.comments.find(bestCitedIn);
  if (!host) return [];
  const at = spaceBefore(text, insideOf(text, host).end).start;
  return [{ at, text: ` ${inAscii(citedReason.text)}`, wraps: host.kind === 'brace' }];
}

/** A full move fills a row, and a move with words starts one. Stripping can put back only a single space. */
function breakRow(game: Game, node: MoveNode, review: GameReview): RowBreak[] {
  const next = nextMove(game, node);
  if (!next) return [];
  const at = extentStart(next);
  if (!/^\S $/.test(game.text.slice(at - 2, at)) || BAD_ROW_START.test(game.text.slice(at, at + 10))) return [];
  const hasWords = [node, next].map((each) => reviewOf(review, each)).some((move) => move?.verdict ?? move?.praise);
  const endsFullMove = !node.line.parent && node.before.turn === 'black';
  return [{ at: at - 1, isOptional: !endsFullMove && !hasWords }];
}

/**
 * A game that has lost its mark still holds its verdicts, as does one that Lichess has analysed. They get no second.
 */
function explain(game: Game, node: MoveNode, move: MoveReview): { note?: string; symbol?: string; line?: Insertion[] } {
  const { verdict, reason, praise, citedReason, better = [] } = move;
  const words = wordsOf(node);
  const isJudged = /Inaccuracy|Mistake|Blunder/.test(words) || node.glyphs.some(({ nag }) => judgesMove(nag));
  const namedBest = isJudged ? /(\S*[1-8O]\S*) was best\./.exec(words)?.[1] : undefined;
  const hasNote = namedBest !== undefined || hasPraise(words);
  for (const moves of [better, reason?.line, praise?.line, citedReason?.line]) {
    if (moves && !confirmedByChessJs(node.before, moves)) throw new UnconfirmedLine();
  }
  if (!verdict || !reason || better[0] === undefined) {
    return praise && !hasNote ? { note: praise.text, symbol: PRAISE_GLYPHS[praise.kind].symbol } : {};
  }
  const best = makeSan(node.before, better[0], game.letters);
  const wantsLine = hasNote ? namedBest === best && node.variations.length === 0 : true;
  const line = wantsLine && !isOffered(node, better) ? addLine(game, node, better) : [];
  if (hasNote) return { line };
  const note = describeError(verdict, reason, best);
  return { note, symbol: VERDICT_GLYPHS[verdict].symbol, line };
}

/** chess.js does not accept a line that Plyline's own rules gave. */
export class UnconfirmedLine extends Error {}

/** Any encoding holds ASCII. Piece letters of other scripts come from the game itself, and stay. */
const inAscii = (text: string): string =>
  text
    .replace(/[\u00c0-\u024f]/g, (letter) => letter.normalize('NFD').charAt(0))
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u0080-\u036f]/g, '');

const together = ({ evaluation, note }: Remarks): string => [evaluation, note].filter(Boolean).join(' ');

const makeComment = (remarks: Remarks): string => `{${together(remarks)}}`;

function addComment(node: MoveNode, remarks: Remarks): Insertion {
  const limit = node.variations[0]?.start ?? Infinity;
  const at = node.glyphs.reduce((last, { end }) => (end <= limit ? Math.max(last, end) : last), node.end);
  return { at, text: ` ${makeComment(remarks)}`, wraps: true };
}

/** The evaluation comes first. The note follows the commands, as the author's words often run on into a variation. */
function join({ text }: Game, host: Comment, remarks: Remarks): Insertion[] {
  const { start, end } = insideOf(text, host);
  const wraps = host.kind === 'brace';
  const first = spaceAfter(text, start).end;
  if (first >= end) return [{ at: start, text: together(remarks), wraps }];
  let commandsEnd = first;
  for (const command of commandsIn(host))
    if (command.start === spaceAfter(text, commandsEnd).end) commandsEnd = command.end;
  const words = spaceAfter(text, commandsEnd).end;
  const note = words < end ? { at: words, text: `${remarks.note} ` } : { at: commandsEnd, text: ` ${remarks.note}` };
  return [
    ...(remarks.evaluation ? [{ at: first, text: `${remarks.evaluation} ` }] : []),
    ...(remarks.note ? [{ ...note, wraps }] : []),
  ];
}

function addLine(game: Game, node: MoveNode, moves: readonly Move[]): Insertion[] {
  const at = variationPlace(game, node);
  return at === undefined
    ? []
    : [{ at, text: `\n(${makeNumberedLine(asNumbered(game, node), moves, game.letters)})`, wraps: true }];
}

/** Black's move repeats its number after a comment or a variation. Where the author has not, nor does Plyline. */
function numberReply(game: Game, node: MoveNode): Insertion[] {
  const next = nextMove(game, node);
  if (!next || next.number || next.before.turn === 'white' || node.comments.length + node.variations.length > 0)
    return [];
  return [{ at: next.start, text: `${makeMoveNumber(asNumbered(game, next))} ` }];
}

/** Whether the line's first move already stands in the game as an alternative to `node`. */
function isOffered(node: MoveNode, [first]: readonly Move[]): boolean {
  let root = node;
  while (root.index === 0 && root.line.parent) root = root.line.parent;
  const rivals = [root, ...[...root.variations, ...node.variations].map((line) => line.moves[0])];
  return rivals.some((rival) => rival?.move === first);
}
