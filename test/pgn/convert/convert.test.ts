import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { convertMarkdown } from '../../../src/language/convert-markdown';
import { convertText } from '../../../src/pgn/convert/convert';
import { JsonReader } from '../../../src/pgn/convert/json-values';
import { splitGamesInSteps } from '../../../src/pgn/read/split';
import { storedScores } from '../../../src/pgn/stored-scores';
import { allMoves, tagValue } from '../../../src/pgn/tree';
import { finish } from '../../../src/text/steps';
import { Random } from '../../../tools/random';
import { describeShared, sharedPath } from '../../shared-data';
import { expectedOutline, NOTATIONS, randomLine, writeLine } from '../random-games';
import { outline, problemsOf, readGames } from '../read/reading';

function convert(text: string, convertIt = convertText) {
  const results = finish(convertIt(text));
  return {
    text: results.map((result) => result.text).join(''),
    games: results.filter(({ outcome }) => outcome === 'converted').length,
    problems: results.flatMap(({ problems }) => problems),
  };
}
const tagsOf = (text: string, ...names: string[]) =>
  readGames(convert(text).text).map((game) => names.map((name) => tagValue(game, name)));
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
  ['% one\n[Event "?"]\n\n1. e4\n% two\ne5 *', '{one} 1. e4 {two} 1... e5 *'],
  ['% one\n[Event "?"]\n\n1. e4 e5 *\n% two', '{one} 1. e4 e5 {two} *'],
  ['1. e4 (1. d4 d5 1-0) e5 *', '1. e4 (1. d4 d5 {1-0}) 1... e5 *'],
  ['Hi!\n1. e4 e5 2. Nf3\nWhat should I play?', '{Hi!} 1. e4 e5 2. Nf3 {What should I play?} *'],
  ['I played 1. e4 e5 2. Qh5 and lost :( Why?', '{I played} 1. e4 e5 2. Qh5 {and lost :( Why?} *'],
  ['1. e4 e5 2. Qh5, I think. Is 2. Nf3 better?', '1. e4 e5 2. Qh5 {, I think. Is 2. Nf3 better?} *'],
  ['1. e4 e5\n2 days later I saw it', '1. e4 e5 {2 days later I saw it} *'],
  ['One: 1. e4 e5 and so on.\n\nTwo: 1. d4 d5 1-0', '{One:} 1. e4 e5 *\n\n\n{and so on.\n\nTwo:} 1. d4 d5 1-0'],
  ['[White "A"]\n1. e4 e5\nThanks for any help', '1. e4 e5 {Thanks for any help} *'],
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

test.each([
  '1. e4 e5 2. Nf3 Ncx 3. Bb5 a6',
  '1. e4 e5 2. Nf3 Nc9 and so on',
  '1. e4 e5 2. Ke3 is odd',
  '1. e4 e5 2. Nf3 Ncx Bb5',
])('a mistyped move does not pass for prose in %s', (text) =>
  expect(convert(text)).toMatchObject({ text: `${text}\n\n`, games: 0, problems: [{ severity: 'error' }] }),
);

test('a suite gives a game for each line, under its id, and a bad line costs no other', () => {
  const suite = readFileSync('samples/tactics.epd', 'utf8');
  const { text, games, problems } = convert(
    `# Tactics\n8/8/8/8/8/8/8/8 w - - bm Kd1;\n${suite}`.replaceAll('\n', '\r\n'),
  );
  expect([games, problems.map(({ line, code }) => `${line} ${code}`)]).toEqual([5, ['2 bad-fen']]);
  expect(text).toContain('{bm Ra8#; id "Back rank";} *');
  expect(tagsOf(suite, 'Event')[1]).toEqual(['Morphy 1858']);
});

test('each fence of Markdown gives its games, with the prose as comments', () => {
  const fence = (name: string, text: string) => `\`\`\`${name}\n${text}\n\`\`\`\n`;
  const fen = '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1';
  const parts = [
    'One',
    fence('fen', fen),
    'Two',
    fence('chess', '1. d4 d5'),
    fence('chess', 'moves: e4\narrows: e7->e5'),
  ];
  const { text, problems } = convert(`${parts.join('\n')}\nThe end.`, convertMarkdown);
  expect(problems).toEqual([]);
  expect(text.match(/^(?:\[FEN|[{1]).*/gm)).toEqual([
    `[FEN "${fen}"]`,
    '{One} *',
    '{Two} 1. d4 d5 *',
    '1. e4 {[%cal Ge7e5] The end.} *',
  ]);
});

test('the other games of a file say whether R is its rook or its king', () => {
  const doubtful = '[FEN "7r/5k2/8/8/8/8/8/R3K3 w"]\n1. Rd1 Rg8 *\n';
  for (const [other, moves] of [
    ['[Event "?"]\n1. Cf3 *\n', '1. Kd1 Kg8'],
    ['[Event "?"]\n1. Nf3 *\n', '1. Rd1 Rg8'],
  ]) {
    for (const text of [doubtful + other, other + doubtful]) {
      expect(convert(text)).toMatchObject({ text: expect.stringContaining(moves), games: 2, problems: [] });
    }
  }
  expect(convert(doubtful).problems).toMatchObject([{ code: 'doubtful-letters' }]);
});

test('comments keep their words and commands whole, start no row badly, and come out the same again', () => {
  const words = [
    ...[
      'a',
      '-',
      'word',
      '1.',
      '%',
      '[note]',
      'می\u200cخواهم',
      '👨\u200d👩',
      '❤\ufe0f',
      'x'.repeat(90),
      '中央'.repeat(50),
    ],
    ...['[%clk 0:01:00]', `[%cal ${Array(15).fill('Ge2e4')}]`, `[%evp 0,99${',-123'.repeat(100)}]`, '[%tqu "a b c"]'],
  ];
  const random = new Random(1);
  for (let round = 0; round < 500; round++) {
    const chosen = Array.from({ length: random.between(1, 12) }, () => random.pick(words));
    const comment = chosen.map((word) => word + random.pick([' ', ' ', '  ', '\n', '\r\n\r\n', '\n \n'])).join('');
    const { text } = convert(`1. e4 {${comment}} e5 *`);
    const written = /\{(.*)\}/s.exec(text)?.[1] ?? '';
    expect(written.match(/\[%[^\]\n]*\]|\S+/g)).toEqual(chosen);
    expect(written).not.toMatch(/\n\n\[|\n\s*\n\s*\[%|\n%/);
    expect(convert(text).text).toBe(text);
  }
});

test('a paragraph and a list in a comment stay', () => {
  const list = '{Plans:\n- e5\n- c5\n- e6\n- c6}';
  expect(movetextOf(`1. e4 ${list} e5 {One.\n\n[%cal Ge2e4] Two.} *`)).toBe(
    `1. e4 ${list} 1... e5 {One. [%cal Ge2e4]\n\nTwo.} *`,
  );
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

  test('a line that is cut anywhere costs no other', () => {
    const line = JSON.stringify({ id: 'a"\\', players: { white: { name: 'A' } }, clocks: [1, 2], moves: 'd4' });
    for (let length = 1; length < line.length; length++) {
      const { games, problems } = convert([line, line.slice(0, length), line, line, ''].join('\n'));
      expect([games, problems.map((problem) => problem.line)], `${length}`).toEqual([3, [2]]);
      expect(convert([line.slice(0, length), line, line].join('\n')).games, `first ${length}`).toBe(2);
    }
  });

  test.each([
    [{ status: 'finished', result: '1-0' }, '1-0', undefined],
    [{ status: 'finished' }, '*', undefined],
    [{ status: 'draw' }, '1/2-1/2', 'Normal'],
    [{ players: {}, status: 'outoftime', winner: 'black' }, '0-1', 'Time forfeit'],
    [{ players: {}, status: 'outoftime' }, '1/2-1/2', 'Time forfeit'],
    [{ players: {}, status: 'aborted' }, '*', 'Abandoned'],
  ])('%j is %s', (fields, ...tags) => {
    expect(tagsOf(JSON.stringify({ ...fields, moves: 'e4 e5' }), 'Result', 'Termination')).toEqual([tags]);
  });

  test.each([
    { Event: 'Open', White: 'Ann', Result: '1-0', WhiteElo: 1500, moves: '1. e4 e5' },
    { event: 'Open', white: 'Ann', result: '1-0', white_elo: 1500, moves: '1. e4 e5 1-0' },
    { headers: { Event: 'Open', White: 'Ann', Result: '1-0', WhiteElo: '1500' }, moves: ['e4', 'e5'] },
    { Event: 'Open', White: 'other', Result: '1-0', WhiteElo: 1500, pgn: '[White "Ann"]\n\n1. e4 e5' },
    { Event: 'Open', games: [{ white: { name: 'Ann', rating: 1500 }, winner: 'white', moves: 'e4 e5' }] },
  ])('the fields of %j become tags', (game) => {
    const text = JSON.stringify(game);
    expect(tagsOf(text, 'Event', 'White', 'Result', 'WhiteElo')).toEqual([['Open', 'Ann', '1-0', '1500']]);
    expect([movetextOf(text), convert(text).problems]).toEqual(['1. e4 e5 1-0', []]);
  });

  test('values are found wherever the chunks end', () => {
    const values = [{ a: '}"\\' }, [{ b: [1] }]];
    const reader = new JsonReader({ line: 1, column: 1 });
    const text = values.map((value) => JSON.stringify(value)).join('\n');
    expect([...text].flatMap((char) => [...reader.push(char)]).map(({ value }) => value)).toEqual(values);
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
      expect(text.split('\n').filter((row) => row.length > 79 && !/^\[|^\S*(?:\[%[^\]]*\]\S*)?$/.test(row))).toEqual(
        [],
      );
    },
  );

  test.each(['suites/wacnew.epd', 'suites/eet.epd', 'mates/mates-1-to-5.epd', 'perft/standard.epd'])('%s', (file) => {
    const text = readFileSync(sharedPath('corpus', file), 'utf8');
    expect(convert(text).games).toBe(text.match(/^\w+\//gm)?.length);
  });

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

test('converting pauses for each game, however short, also inside one JSON value', () => {
  const pausesIn = (text: string): number => [...convertText(text)].length;
  const games = Array.from({ length: 100 }, () => ({ moves: 'e4 e5' }));
  const text = '1. e4 e5 *\n\n'.repeat(100);
  expect(pausesIn(text) - [...splitGamesInSteps(text)].length).toBeGreaterThanOrEqual(100);
  expect(pausesIn(JSON.stringify(games))).toBeGreaterThanOrEqual(100);
});
