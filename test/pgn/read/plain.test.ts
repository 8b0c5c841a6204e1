import { expect, test } from 'vitest';
import { makeSan } from '../../../src/chess/notation/san';
import type { Game } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { findPlainGame } from '../../../src/pgn/read/plain';
import { splitGames } from '../../../src/pgn/read/split';
import { allLines, allMoves } from '../../../src/pgn/tree';
import { Random } from '../../../tools/random';
import { mutate, type RandomLine, randomLine } from '../random-games';

const random = new Random(Number(process.env.SEED ?? 1));
const EXTRAS = ['!', '?!', ' $14', ' !!', ' {[%eval 0.31] Ça va.}', '{[#]}', ' { a\r\n1. e4 (b) 1-0 } $1'];

function writeMoves(line: RandomLine): string {
  const words = line.map(({ move, variations }) => {
    const dots = move.color === 'w' ? '.' : '...';
    const number = random.chance(0.6) ? `${move.before.split(' ')[5]}${dots}${random.pick(['', ' ', '\n'])}` : '';
    const extra = random.chance(0.2) ? random.pick(EXTRAS) : '';
    return number + move.san + extra + variations.map((variation) => ` (${writeMoves(variation)})`).join('');
  });
  return words.join(random.pick([' ', ' ', '\n', '\r\n']));
}

const trees = Array.from({ length: 10 }, () => randomLine(random, 120, 0.1));
const annotated = (plies: number): string =>
  `[Event "?"]\n[White "Ann"]\n\n${random.pick(['', '{Before.} '])}${writeMoves(random.pick(trees).slice(0, plies))} *`;

/** Only the core sets this field. A tab at the end keeps it from a game, and changes nothing else. */
const isPlain = (game: Game): boolean => game.hasStandardSan !== undefined;

function contentOf(game: Game): string {
  const lines = allLines(game).map(({ parent, moves, ...line }) => ({
    ...line,
    parent: parent?.start,
    moves: moves.map(({ line, variations, ...node }) => ({ ...node, variations: variations.length })),
  }));
  return JSON.stringify({ ...game, text: 0, hasStandardSan: 0, mainLine: lines });
}

function expectReadAsByLexer(text: string): boolean {
  const game = parseGame(`${text}\n`);
  if (!isPlain(game)) return false;
  const byLexer = parseGame(`${text}\t`);
  expect(isPlain(byLexer)).toBe(false);
  expect(contentOf(game), text).toBe(contentOf(byLexer));
  const isSan = allMoves(game).every(
    ({ start, end, before, move }) => text.slice(start, end) === makeSan(before, move),
  );
  expect(game.hasStandardSan, text).toBe(isSan);
  return true;
}

test('the core reads comments, glyphs and variations into the tree that the lexer gives', () => {
  for (let count = 0; count < 20; count++) expect(expectReadAsByLexer(annotated(120))).toBe(true);
});

test.each([
  '1. e4 e5 2. Ngf3 *',
  '1. d4 d5 2. Nf3 Nf6 3. N1d2 *',
  '1. f3 e5 2. g4 Qh4+ 0-1',
  '1. f3 e5 2. g4 Qh4# 1-0',
  '1. e4 f5 2. Qh5 *',
  '[FEN "4k3/P7/8/R7/8/8/8/R3K3 b Q - 0 7"]\n7... Kd7 8. R1a3 (8. O-O-O+) (8. a8=N) *',
])('and %s', (moves) => expect(expectReadAsByLexer(`[Event "?"]\n${moves}`)).toBe(true));

test('a damaged game is read and split as by the lexer, or left to it', () => {
  const next = '\n[Event "Next"]\n\n1. e4 *';
  let [read, split] = [0, 0];
  for (let count = 0; count < 4000; count++) {
    const text = mutate(annotated(random.between(1, 20)), random, 1);
    if (expectReadAsByLexer(text)) read++;
    const plain = findPlainGame(`${text}\n${next}`, 0);
    if (!plain || plain.end < text.length) continue;
    split++;
    expect(plain.end, text).toBe(splitGames(`${text}\t${next}`)[0]?.end);
  }
  expect(Math.min(read, split)).toBeGreaterThan(300);
});

test('a game of more tokens than the core holds is read whole', () => {
  const game = parseGame(`[Event "?"]\n\n${'Nf3 Nf6 Ng1 Ng8 '.repeat(1500)}*`);
  expect([isPlain(game), game.mainLine.moves.length]).toEqual([false, 6000]);
});
