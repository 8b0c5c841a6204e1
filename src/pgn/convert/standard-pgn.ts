// Writes a game in the export format of the PGN standard, which every program reads.

import { makeFen } from '../../chess/fen/fen';
import { makeSan } from '../../chess/notation/san';
import { Position } from '../../chess/position';
import { withoutInvisibles } from '../../text/characters';
import { forEachInSteps, type Steps } from '../../text/steps';
import { type Word, wrap } from '../edit/wrap';
import type { Comment, Game, MoveNode, Result } from '../game';
import { tokens } from '../lex/lexer';
import { makeTag } from '../lex/tag';
import { bookNumberShift } from '../read/numbering';
import { parseResult } from '../result';
import { allLines, tagValue } from '../tree';

const WIDTH = 79;

/** The Seven Tag Roster in its order, with what stands for an unknown value. */
const ROSTER = { Event: '?', Site: '?', Date: '????.??.??', Round: '?', White: '?', Black: '?', Result: '*' };

/** Something to write, and where it stood in the text. */
type Item = { readonly at: number } & (
  | { readonly node: MoveNode }
  | { readonly remark: string }
  | { readonly bracket: '(' | ')' }
);

/** The Result tag and the marker after the moves. Where only one of them is decided, both say so. */
function resultsOf(game: Game): { tag: string; marker: Result } {
  const written = tagValue(game, 'Result') ?? '';
  const tagged = parseResult(written);
  const marker = [game.result?.value, tagged].find((value) => value && value !== '*') ?? '*';
  return { marker, tag: /^[\s?*]*$/.test(written) ? marker : (tagged ?? written) };
}

function tagLines(game: Game, start: Position): string[] {
  const roster = Object.entries(ROSTER).map(([name, unknown]) => {
    return { name, value: name === 'Result' ? resultsOf(game).tag : tagValue(game, name) || unknown };
  });
  const rewritten = new Set([...Object.keys(ROSTER), 'SetUp', 'FEN'].map((name) => name.toLowerCase()));
  // Only the first tag of each name is rewritten, so that no value is lost.
  const others = game.tags.filter(({ name }) => !rewritten.delete(name.toLowerCase()));
  const setup = start.toSetup();
  const numbered = Position.fromSetup({ ...setup, fullmoves: setup.fullmoves + bookNumberShift(game) });
  const position = /\//.test(tagValue(game, 'FEN') ?? '')
    ? [
        ...(start.isChess960 && tagValue(game, 'Variant') === undefined
          ? [{ name: 'Variant', value: 'Chess960' }]
          : []),
        { name: 'SetUp', value: '1' },
        { name: 'FEN', value: makeFen(numbered) },
      ]
    : [];
  return [...roster, ...others, ...position].map(({ name, value }) => makeTag(name, value));
}

/** Prose and escape lines become comments, and a server's `(0:12)` the command for it. Ruled lines are dropped. */
function remarkOf(kind: string, text: string): string | undefined {
  if (kind === 'prose' || kind === 'escape') return /[\p{L}\d]/u.test(text) ? text.replace(/^%/, '') : undefined;
  const time = kind === 'filler' && /^\((.*)\)$/.exec(text)?.[1]?.split(':');
  if (!time) return undefined;
  const [hours, minutes = '', seconds] = time.length === 2 ? ['0', ...time] : time;
  return `[%emt ${hours}:${minutes.padStart(2, '0')}:${seconds}]`;
}

function* itemsOf(game: Game): Steps<Item[]> {
  const items: Item[] = [];
  const addComments = (comments: readonly Comment[]): void => {
    for (const { start, text } of comments) items.push({ at: start, remark: text });
  };
  addComments(game.outerComments);
  for (const { start, end, parent, moves, comments } of allLines(game)) {
    if (parent && moves.length > 0) items.push({ at: start, bracket: '(' }, { at: end - 1, bracket: ')' });
    addComments(comments);
    yield* forEachInSteps(moves, (node) => {
      items.push({ at: node.start, node });
      addComments(node.comments);
    });
  }
  yield* forEachInSteps(tokens(game.text), ({ kind, start, end }) => {
    const remark = remarkOf(kind, game.text.slice(start, end));
    if (remark) items.push({ at: start, remark });
  });
  return items.sort((a, b) => a.at - b.at);
}

/** A short command whole, or else a word, with the white space before it. */
const COMMENT_WORD = /([ \t\n]*)(\[%[^[\]]{0,50}\]|[^ \t\n]+?(?=[ \t\n]|\[%|$))/g;
/** At the start of a row, other readers take these for a tag, an escape or a new game. */
const UNFIT_TO_LEAD = /^(?:\[(?!%)|%|1\.)/;
/** Leaves room for the braces, and for a word that must not lead a row. */
const LONGEST_WORD = 64;
const PART_OF_LONG_WORD = new RegExp(`.{1,${LONGEST_WORD - 1}}(?:[,;。，、]|$)|.{1,${LONGEST_WORD}}`, 'gsu');

function* commentWords(remark: string, gap: Word['gap']): Generator<Word> {
  const text = withoutInvisibles(remark).replace(/\r\n?/g, '\n').replaceAll('{', '(').replace(/\\?\}/g, ')').trim();
  let isFirst = true;
  for (const { 1: space = '', 2: word = '', index } of `{${text}}`.matchAll(COMMENT_WORD)) {
    const whole = word.replaceAll(',\n', ',').replaceAll('\n', ' ');
    // A link is of no use in two parts.
    const [first = '', ...rest] = whole.includes('://') ? [whole] : (whole.match(PART_OF_LONG_WORD) ?? []);
    if (isFirst) yield { gap, text: first };
    else if (!space) yield { gap: word.startsWith('[%') && index > 1 ? 'space' : 'none', text: first };
    else if (UNFIT_TO_LEAD.test(first)) yield { gap: 'none', text: ` ${first}` };
    else yield { gap: /\n\s*\n/.test(space) ? 'paragraph' : 'space', text: first };
    for (const part of rest) yield { gap: 'line', text: part };
    isFirst = false;
  }
}

function* wordsOf(game: Game, items: readonly Item[]): Generator<Word> {
  const shift = bookNumberShift(game);
  let previous: Item | undefined;
  for (const item of items) {
    const gap = previous && 'bracket' in previous && previous.bracket === '(' ? 'none' : 'space';
    if ('remark' in item) yield* commentWords(item.remark, gap);
    else if ('bracket' in item) yield { gap: item.bracket === ')' ? 'none' : gap, text: item.bracket };
    else {
      const { before, move, glyphs } = item.node;
      const dots = before.turn === 'white' ? '.' : previous && 'node' in previous ? '' : '...';
      yield { gap, text: (dots && `${before.fullmoves + shift}${dots} `) + makeSan(before, move) };
      for (const { nag } of glyphs) yield { gap: 'space', text: `$${nag}` };
    }
    previous = item;
  }
  yield { gap: 'space', text: resultsOf(game).marker };
}

/**
 * The game with the Seven Tag Roster, English SAN, `$` glyphs and rows of at most 79 columns, then a blank line. All
 * its words are kept. It must have been read to its end from `start`.
 */
export function* makeStandardPgn(game: Game, start: Position): Steps<string> {
  let movetext = '';
  yield* forEachInSteps(wrap(wordsOf(game, yield* itemsOf(game)), WIDTH), (part) => {
    movetext += part;
  });
  return `${tagLines(game, start).join('\n')}\n\n${movetext}\n\n`;
}
