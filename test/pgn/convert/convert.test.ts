import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { convertText } from '../../../src/pgn/convert/convert';
import { JsonSplitter } from '../../../src/pgn/convert/json';
import { storedScores } from '../../../src/pgn/stored-scores';
import { allMoves, tagValue } from '../../../src/pgn/tree';
import { finish } from '../../../src/text/steps';
import { Random } from '../../../tools/random';
import { describeShared, sharedPath } from '../../shared-data';
import { expectedOutline, NOTATIONS, randomLine, writeLine } from '../random-games';
import { outline, problemsOf, readGames } from '../read/reading';

const convert = (text: string) => finish(convertText(text));
const movetextOf = (text: string): string =>
  convert(text)
    .text.replace(/^\[\w+ ".*\n/gm, '')
    .trim();
const movesOf = (text: string): string[] => readGames(convert(text).text).map((game) => outline(game.mainLine));

test('a game gets the Seven Tag Roster, English SAN and numeric glyphs', () => {
  const text = '[eco “C60”]\r\n[black "Bö"][Result "½-½"]\r\n1.e2-e4! e5?! +- 2.Sf3 (2.Lc4 ; quiet }\r\n) Sc6';
  expect(convert(text).text).toBe(
    '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "Bö"]\n[Result "1/2-1/2"]\n' +
      '[eco "C60"]\n\n1. e4 $1 e5 $6 $18 2. Nf3 (2. Bc4 {quiet )}) 2... Nc6 1/2-1/2\n\n',
  );
});

test.each([
  ['Round 1\n1. e4 e5 2. Nf3 Black resigns 1-0 {Short.}', '{Round 1} 1. e4 e5 2. Nf3 {Black resigns} {Short.} 1-0'],
  [
    '[pgn]1. e4 (0:05) e5 ({Nothing else.}) {a {b} c}[/pgn]',
    '1. e4 {[%emt 0:00:05]} 1... e5 {Nothing else.} {a (b) c} *',
  ],
  ['1. e4 Z0 2. d4 {[%clk 0:01:00][%eval 0.3]}', '1. e4 -- 2. d4 {[%clk 0:01:00] [%eval 0.3]} *'],
  ['4k3/8/8/8/8/8/4P3/4K3 b\n41... Kd7 42. e4', '41... Kd7 42. e4 *'],
])('%j keeps all its words', (text, movetext) => {
  expect(movetextOf(text)).toBe(movetext);
});

test('a position gets its tags, and a list of positions a game each', () => {
  const { text } = convert('4k3/8/8/8/8/8/8/5K1R w H\n4k3/8/8/8/8/8/4P3/4K3 b - - bm Kd7;\nstartpos moves e2e4\n');
  expect(readGames(text).map((game) => ['Variant', 'SetUp', 'FEN'].map((tag) => tagValue(game, tag)))).toEqual([
    ['Chess960', '1', '4k3/8/8/8/8/8/8/5K1R w H - 0 1'],
    [undefined, '1', '4k3/8/8/8/8/8/4P3/4K3 b - - 0 1'],
    [undefined, undefined, undefined],
  ]);
  expect(text).toMatch(/bm Kd7;.*1\. e4 \*/s);
});

test('sections of tags with no moves become a game each', () => {
  const { text, problems } = convert('[Event "A"]\n[White "a"]\n\n[Event "B"]\n[White "b"]\n');
  expect([readGames(text).map((game) => tagValue(game, 'White')), problems]).toEqual([['a', 'b'], []]);
});

test('a game with an error or in another variant is copied, between converted ones', () => {
  const kept = ['[Event "?"]\n1. e4 Ke3 {why}', '[Variant "Atomic"]\n1. Nf3 *'];
  const { text, games, problems } = convert(`1. Sf3 *\n${kept.join('\n')}\n1. Cc3 *`);
  expect([games, problems.map(({ code, line }) => `${code} ${line}`)]).toEqual([
    2,
    ['illegal-move 3', 'unsupported-variant 4'],
  ]);
  expect(text).toContain(`1. Nf3 *\n\n${kept.join('\n\n')}\n\n[Event`);
});

test('a generated game in any notation keeps its tree, is stable, and is read by chess.js', () => {
  const random = new Random(1);
  for (const notation of NOTATIONS) {
    const tree = randomLine(random, 60, 0.1);
    const { text } = convert(`${writeLine(tree, notation, random)}*`);
    expect(readGames(text).map((game) => [outline(game.mainLine), problemsOf(game)])).toEqual([
      [expectedOutline(tree), []],
    ]);
    expect(convert(text).text).toBe(text);
    const chess = new Chess();
    chess.loadPgn(text.replace(/\{[^}]*\}/g, ''), { strict: true });
    expect(chess.history()).toHaveLength(tree.length);
  }
});

test('a list of scores and text without spaces are broken to fit', () => {
  const { text } = convert(`{[%evp 0,99${',-123'.repeat(100)}]} 1. e4 {${'中央'.repeat(99)}} *`);
  expect(text.split('\n').filter((row) => row.length > 79)).toEqual([]);
  expect(storedScores(readGames(text)[0])).toMatchObject({ start: { cp: -123 }, problems: [] });
});

describe('games inside JSON', () => {
  const games = ['[White "Zoë \\"Z\\""]\n\n1. e4 {[%clk 0:01:00]} e5 *', '[White "B"]\n\n1. d4 *'];
  const objects = games.map((pgn) => ({ url: 'https://example.org', pgn, white: { rating: 1 }, rules: 'chess' }));

  test.each([
    ['an archive', JSON.stringify({ games: objects })],
    ['an indented list', `\ufeff${JSON.stringify(objects, null, 2).replaceAll('\n', '\r\n')}`],
    ['a value a line', objects.map((game) => JSON.stringify({ game })).join('\n')],
    ['a fence and a comment', `\`\`\`json\n// my games\n${JSON.stringify(objects)}\n\`\`\`\n`],
    ['a list of strings', JSON.stringify(games)],
    ['one string', JSON.stringify(games.join('\n\n')).replace('ë', '\\u00eb')],
    ['fields', games.map((pgn) => `  "pgn": ${JSON.stringify(pgn)},`).join('\n')],
    ['escapes alone', games.map((pgn) => JSON.stringify(pgn).slice(1, -1)).join('\n')],
  ])('%s', (_, text) => {
    expect(convert(text)).toEqual(convert(games.join('\n\n')));
    expect(movesOf(text)).toEqual(['e4 e5', 'd4']);
  });

  test("Lichess's fields become tags and comments", () => {
    const players = { white: { user: { name: 'ann' }, rating: 1500 }, black: { aiLevel: 3 } };
    const game = {
      id: 'abcd1234',
      variant: 'standard',
      createdAt: 86_400_000,
      status: 'resign',
      winner: 'black',
      players,
    };
    const { text } = convert(
      JSON.stringify({ ...game, moves: 'f3 e5', clocks: [18003, 17500], analysis: [{ eval: -50 }] }),
    );
    expect(text).toContain(
      '[Date "1970.01.02"]\n[Round "?"]\n[White "ann"]\n[Black "lichess AI level 3"]\n[Result "0-1"]',
    );
    expect(text).toContain('1. f3 {[%eval -0.50] [%clk 0:03:00]} 1... e5 {[%clk 0:02:55]} 0-1');
  });

  test('a line that is cut short, a game without moves and JSON without games are reported at their lines', () => {
    const lines = [
      '{"moves":"e4"}',
      '{"moves":"d4 d',
      '{"players":{},"status":"mate"}',
      '{"error":"x"}',
      '{"moves":"c4 c4"}',
    ];
    const { games, problems } = convert(lines.join('\n'));
    expect([games, ...problems.map(({ line, severity, code }) => `${line} ${severity} ${code}`)]).toEqual([
      1,
      '2 error json',
      '3 warning json',
      '4 error json',
      '5 error illegal-move',
    ]);
  });

  test('values are found wherever the chunks end', () => {
    const values = ['{"a":"}\\"\\\\"}', '\n[{"b":[1]}]'];
    const splitter = new JsonSplitter();
    expect([...values.join('')].flatMap((char) => splitter.push(char))).toEqual(values);
  });
});

describeShared('real files', () => {
  const contentOf = (text: string) =>
    readGames(text).map((game) => [
      outline(game.mainLine),
      allMoves(game).map(({ glyphs }) => glyphs.map(({ nag }) => nag)),
    ]);

  test.each(['chessbase/MultiGrunfeld.pgn', 'annotated/linares_2002.pgn', 'engine-matches/cutechess-basic.pgn'])(
    '%s keeps its moves and glyphs, in rows that fit',
    (file) => {
      const original = readFileSync(sharedPath('corpus', 'pgn', file), 'latin1');
      const { text } = convert(original);
      expect(contentOf(text)).toEqual(contentOf(original));
      expect(text.split('\n').filter((row) => row.length > 79 && !row.startsWith('['))).toEqual([]);
    },
  );

  test("Lichess's fields give the same games as its own PGN", () => {
    const lines = readFileSync(sharedPath('corpus', 'lichess', 'puzzle-games.ndjson'), 'utf8').split('\n', 10);
    const factsOf = (text: string) =>
      readGames(convert(text).text).map((game) => [
        game.mainLine.moves.map((node) => [node.move, storedScores(game).byMove.get(node)?.score]).slice(0, 30),
        ['Site', 'White', 'Black', 'Result', 'WhiteElo', 'TimeControl', 'ECO'].map((tag) => tagValue(game, tag)),
      ]);
    const withoutPgn = lines.map((line) => JSON.stringify({ ...JSON.parse(line).game, pgn: undefined }));
    expect(factsOf(withoutPgn.join('\n'))).toEqual(factsOf(lines.join('\n')));
    expect(factsOf(lines.join('\n'))).toHaveLength(10);
  });
});
