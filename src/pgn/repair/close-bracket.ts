import { applyEdits } from '../../text/edit';
import { skipSpaces, skipSpacesBack } from '../../text/spacing';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Fix, Game, Problem } from '../game';
import { scanComment } from '../lex/comment';
import { tokens } from '../lex/lexer';
import { scanWord } from '../lex/word';
import { parseGameInSteps } from '../read/parse';
import { allLines, allMoves } from '../tree';

/** Each try reads the whole game again, so a long game gets fewer. */
const MAX_TRIES = 100;
const MAX_CHARACTERS_READ = 4_000_000;

/** What a problem costs, counted in moves read. */
const PENALTIES = { error: 3, warning: 1, info: 0 };

/** Puts the missing `}` or `)` where the most of the game can then be read. */
export function* closeBracket(game: Game, problem: Problem): Steps<Fix[]> {
  const { text } = game;
  const isComment = text[problem.start] === '{';
  const places = isComment ? commentEnds(text, problem.start) : variationEnds(game, problem.start);
  const tries = Math.min(MAX_TRIES, Math.ceil(MAX_CHARACTERS_READ / text.length));
  // English may only be the default, where the open comment has swallowed every piece letter.
  const reading = game.letters === 'english' ? undefined : game;
  let best: { fix: Fix; score: number } | undefined;
  for (const place of places.slice(0, tries)) {
    const at = skipSpacesBack(text, place);
    // A line comment would swallow the bracket.
    const start = !isComment && text.lastIndexOf(';', at) > text.lastIndexOf('\n', at - 1) ? place : at;
    const padding = text[problem.end] === ' ' && start === at ? ' ' : '';
    const edits = [{ start, end: start, text: padding + (isComment ? '}' : ')') }];
    const score = readability(yield* parseGameInSteps(applyEdits(text, edits), reading));
    const lastWords = /(?:\S+\s+)?\S+$/.exec(text.slice(Math.max(problem.start, at - 30), at))?.[0] ?? '';
    const title = `Close the ${isComment ? 'comment' : 'variation'} after "${excerpt(lastWords)}"`;
    if (!best || score > best.score) best = { fix: { title, edits }, score };
    yield;
  }
  return best ? [best.fix] : [];
}

function readability(game: Game): number {
  return game.problems.reduce((score, { severity }) => score - PENALTIES[severity], allMoves(game).length);
}

/** Wherever movetext may go on, up to the next comment or the end of what this one swallowed. */
function commentEnds(text: string, open: number): number[] {
  const { end } = scanComment(text, open);
  const places: number[] = [];
  for (let at = skipSpaces(text, open + 1); at < end && places.length < MAX_TRIES - 1; ) {
    if (text[at] === '{') return [...places, at];
    const isBracket = '()'.includes(text.charAt(at));
    const word = scanWord(text, at);
    if (isBracket || ['number', 'move', 'result'].includes(word.kind)) places.push(at);
    at = skipSpaces(text, isBracket ? at + 1 : word.end);
  }
  return [...places, end];
}

/** Reading breaks down at, or soon after, the place where the outer line went on. So try backwards from there. */
function variationEnds(game: Game, open: number): number[] {
  const breakdown = allLines(game).reduce(
    (first, { unread }) => (unread && unread.start > open ? Math.min(first, unread.start) : first),
    game.text.length,
  );
  const places: number[] = [];
  let previous = 'open';
  for (const { kind, start } of tokens(game.text)) {
    const beginsMove = kind === 'number' || (kind === 'move' && previous !== 'number');
    if (start > open && start <= breakdown && previous !== 'open') {
      if (beginsMove || kind === 'result' || kind === 'open') places.push(start);
    }
    previous = kind;
  }
  if (breakdown === game.text.length && previous !== 'result') places.push(breakdown);
  return places.reverse();
}
