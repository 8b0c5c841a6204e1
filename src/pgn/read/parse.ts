import type { Letters } from '../../chess/notation/letters';
import type { Range } from '../../text/edit';
import { skipSpaces, skipSpacesBack } from '../../text/spacing';
import { finish, STEP_SIZE, type Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import {
  type Comment,
  type Game,
  MAX_GAME_LENGTH,
  type Problem,
  type ProblemCode,
  type ReadOptions,
  type Tag,
} from '../game';
import { Lexer } from '../lex/lexer';
import { fenIndexIn, jsonFormAt } from '../lex/pasted';
import { blameMarkers } from '../merge/markers';
import { findTag } from '../tree';
import { checkResult } from './checks';
import { readComment, reportInnerBrace } from './comments';
import { blameFenTag } from './fen-fit';
import { addTag, checkDuplicateTags, readStart } from './header';
import { type ReadIn, readInBestLetters } from './letters';
import { type MovetextContext, MovetextReader } from './movetext';
import { type Moves, readPlainMoves } from './plain';
import { Problems } from './problems';

/** Everything before the first token of movetext. */
interface Head {
  readonly tags: Tag[];
  readonly outerComments: Comment[];
  /** Those after the last tag, which introduce the moves. */
  readonly introduction: Comment[];
  readonly prose: Range[];
  /** The lexer stands on the first token of the movetext. */
  readonly hasMoves: boolean;
}

const TAGS_OF_LARGE_GAME = 10_000;
const TOO_LARGE = `This game is larger than ${MAX_GAME_LENGTH / 2 ** 20} MB, which is the limit. Split it into several games.`;
const IN_JSON = {
  json: 'This is JSON, not PGN.',
  escaped: 'This game still has the escapes of a JSON string, such as \\n and \\".',
};
const CONVERT = 'Turn it into PGN with `plyline convert`, or with Convert to Standard PGN in the editor.';

/** Joins lines of prose into one range, so that a paragraph is one note. */
function addProse(prose: Range[], { text, start, end }: Lexer): void {
  const last = prose.at(-1);
  if (last && skipSpaces(text, last.end) === start) prose[prose.length - 1] = { start: last.start, end };
  else prose.push({ start, end });
}

function readHead(lexer: Lexer, problems: Problems): Head {
  const head: Head = { tags: [], outerComments: [], introduction: [], prose: [], hasMoves: false };
  while (lexer.next()) {
    const { kind, phase } = lexer;
    if (kind === 'tag') {
      if (head.introduction.length > 0)
        for (const comment of head.introduction.splice(0)) head.outerComments.push(comment);
      addTag(head.tags, lexer.text, lexer.start, lexer.end, problems);
    } else if (kind === 'comment' && phase !== 'moves') {
      const comment = readComment(lexer, problems);
      if (comment) head.introduction.push(comment);
      if (lexer.commentState === 'open-brace') reportInnerBrace(lexer.start, problems);
    } else if (kind === 'prose') addProse(head.prose, lexer);
    else if (kind !== 'escape' && kind !== 'filler') return { ...head, hasMoves: true };
  }
  return head;
}

/** One step of the movetext. False once there is no more. */
function readSomeMoves(lexer: Lexer, reader: MovetextReader, { prose }: Head, problems: Problems): boolean {
  for (let count = 0; count < STEP_SIZE; count++) {
    if (lexer.kind === 'tag') return false;
    if (lexer.kind === 'prose') addProse(prose, lexer);
    else if (lexer.kind !== 'escape' && !(lexer.kind === 'filler' && lexer.phase === 'outside')) reader.read();
    if (lexer.phase === 'outside' || problems.isFull || !lexer.next()) return false;
  }
  return true;
}

/** What follows the result. Another game there means that the caller did not split the text. */
function readTail(lexer: Lexer, { outerComments, prose }: Head, problems: Problems): void {
  let isOwn = lexer.kind !== 'tag';
  while (isOwn && lexer.next()) {
    const comment = lexer.kind === 'comment' ? readComment(lexer, problems) : undefined;
    if (comment) outerComments.push(comment);
    else if (lexer.kind === 'prose') addProse(prose, lexer);
    else isOwn = lexer.kind === 'escape' || lexer.kind === 'comment' || lexer.kind === 'filler';
  }
  if (!isOwn) prose.push({ start: lexer.start, end: skipSpacesBack(lexer.text, lexer.text.length) });
}

function* readAnyMoves(lexer: Lexer, head: Head, context: MovetextContext, problems: Problems): Steps<Moves> {
  const reader = new MovetextReader(lexer, problems, context);
  for (const comment of head.introduction) reader.introduce(comment);
  while (head.hasMoves && readSomeMoves(lexer, reader, head, problems)) yield;
  reader.finish();
  if (head.hasMoves && !problems.isFull) readTail(lexer, head, problems);
  return { mainLine: reader.main.line, result: reader.result };
}

/** A program's data in braces, or moves inside a comment, must not pass for a file that is still empty. */
function reportLoneComment({ tags, introduction, prose, hasMoves }: Head, problems: Problems): void {
  if (tags.length > 0 || hasMoves || prose.length > 0) return;
  const comment = introduction.find(({ kind, text }) => kind === 'brace' && /["'] ?:|1\. ?[a-hN]/.test(text));
  if (comment) problems.add('error', 'no-game', comment, 'No game was found: all that stands in braces is a comment.');
}

function reportProse(
  text: string,
  { tags, prose, hasMoves }: Head,
  body: Range,
  hasNoMove: boolean,
  problems: Problems,
): void {
  for (const range of prose) {
    const words = `"${excerpt(text.slice(range.start, range.end))}"`;
    if (tags.length === 0 && !hasMoves) {
      const message = `No game was found: ${words} is neither a tag, such as [Event "?"], nor moves, such as 1. e4 e5.`;
      problems.add('error', 'no-game', range, message);
      return;
    }
    const isInside = range.start > body.start && range.start < body.end;
    const message = `${words} is ${isInside ? 'neither a move nor a comment' : 'outside any game'}, and was passed over.`;
    if (fenIndexIn(text.slice(range.start, range.end)) >= 0) {
      problems.add('warning', 'stray-text', range, `${message} To play from it, put it just above the moves.`);
    } else {
      const isInGame = isInside || (hasNoMove && range.start > body.start);
      problems.add(isInGame ? 'warning' : 'info', 'stray-text', range, message);
    }
  }
}

/** A game's tags, without the cost of reading its moves. */
export const parseTags = (text: string): Tag[] => readHead(new Lexer(text), new Problems()).tags;

/** A game of which no move is read, with the one error that says why. */
function refuse(text: string, tags: Tag[], code: ProblemCode, message: string): Game {
  const start = Math.min(skipSpaces(text, 0), text.length - 1);
  return {
    text,
    tags,
    letters: 'english',
    mainLine: { start, end: text.length, comments: [], moves: [], unread: { start, end: text.length } },
    outerComments: [],
    problems: [{ severity: 'error', code, start, end: start + 1, message }],
  };
}

/** Reads one stretch that `splitGames` found. It never throws: what can't be read becomes a problem. */
export const parseGame = (text: string, options?: ReadOptions): Game => finish(parseGameInSteps(text, options));

export function* parseGameInSteps(text: string, options?: ReadOptions): Steps<Game> {
  const form = jsonFormAt(text, 0);
  if (form) return refuse(text, [], 'json', `${IN_JSON[form]} ${CONVERT}`);
  if (text.length > MAX_GAME_LENGTH) {
    return refuse(text, parseTags(text.slice(0, TAGS_OF_LARGE_GAME)), 'game-too-large', TOO_LARGE);
  }
  const readIn: ReadIn = (letters, doubt) => readGame(text, letters, doubt);
  return blameMarkers(blameFenTag(yield* readInBestLetters(text, readIn, options?.letters)));
}

function* readGame(text: string, letters: Letters, doubt?: Problem): Steps<Game> {
  const lexer = new Lexer(text);
  const problems = new Problems();
  const head = readHead(lexer, problems);
  const { tags, outerComments, introduction, hasMoves } = head;
  checkDuplicateTags(tags, problems);
  const { start, unsupported } = readStart(tags, problems);

  const movesStart = introduction[0]?.start ?? (hasMoves ? lexer.start : lexer.end);
  if (doubt) problems.add(doubt.severity, doubt.code, doubt, doubt.message, doubt.suggestions);
  const context = {
    at: movesStart,
    start,
    hasOwnNumbering: findTag(tags, 'FEN') !== undefined,
    letters,
    stopAt: doubt?.severity === 'error' ? doubt.start : undefined,
  };
  const plain = start && hasMoves && letters === 'english' && !doubt && readPlainMoves(text, movesStart, start);
  const { mainLine, result, hasStandardSan }: Moves = plain || (yield* readAnyMoves(lexer, head, context, problems));
  const body = { start: tags[0]?.start ?? movesStart, end: result?.end ?? mainLine.end };
  reportProse(text, head, body, mainLine.moves.length === 0, problems);
  reportLoneComment(head, problems);
  checkResult({ tags, mainLine, result }, problems);
  return {
    text,
    tags,
    start,
    unsupported,
    letters,
    mainLine,
    hasStandardSan,
    result,
    outerComments,
    problems: problems.sorted(),
  };
}
