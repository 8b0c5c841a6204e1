import { describe, expect, test } from 'vitest';
import { parseGame } from '../../../src/pgn/read/parse';
import { allMoves, tagValue } from '../../../src/pgn/tree';
import { outline, problemsOf, readGames } from './reading';

function expectReads(text: string, moves: string): void {
  expect(readGames(text).map((game) => [outline(game.mainLine), problemsOf(game)])).toEqual([[moves, []]]);
}

describe('the same game in another form', () => {
  const moves = 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O';
  const forms = {
    'no spaces after numbers': '1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6 dxc6 5.O-O',
    'no numbers': moves,
    'no dots': '1 e4 e5 2 Nf3 Nc6 3 Bb5 a6 4 Bxc6 dxc6 5 0-0',
    'numbers glued on': '1e4 e5 2Nf3 Nc6 3Bb5 a6 4Bxc6 dxc6 5O-O',
    'a list': '1) e4 e5\n2) Nf3 Nc6\n3) Bb5 a6\n4) Bxc6 dxc6\n5) O-O',
    'padded numbers': '01. e4 e5 02. Nf3 Nc6 03. Bb5 a6 004. Bxc6 dxc6 05. O-O',
    'a number for every move': '1. e4 1. e5 2. Nf3 2.. Nc6 3. Bb5 3 ... a6 4. Bxc6 4. . . dxc6 5 . O-O',
    'dots alone': '1. e4 ... e5 2. Nf3 …Nc6 3. Bb5 3.\n... a6 4. Bxc6 4. … dxc6 5. O-O',
    'a dash for the move before': '1. e4 1. - e5 2. Nf3 2. – Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O',
    'a table from a web page': '1.\ne4\ne5\n2.\nNf3\nNc6\n3.\nBb5\na6\n4.\nBxc6\ndxc6\n5.\nO-O',
    'a spreadsheet': '1\te4\te5\r2\tNf3\tNc6\r3\tBb5\ta6\r4\tBxc6\tdxc6\r5\tO-O\t\r',
    commas: '1. e4, e5, 2. Nf3, Nc6, 3. Bb5,a6 4. Bxc6,dxc6 5. O-O.',
    'dashes between moves': '1. e4 - e5 2. Nf3 – Nc6 3. Bb5 - a6 4. Bxc6 - dxc6 5. O-O',
    'lost spaces': '1.e4 e52.Nf3Nc63.Bb5 a64.Bxc6 dxc65.O-O',
    'lower case': '1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. o-o',
    'upper case': '1. E4 E5 2. NF3 NC6 3. BB5 A6 4. BXC6 DXC6 5. O-O',
    "Word's capitals and dashes": '1. E4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O–O',
    'long algebraic': '1. e2–e4 e7-e5 2. Ng1-f3 Nb8c6 3. Bf1-b5 a7a6 4. Bb5xc6 d7:c6 5. Ke1-g1',
    'long algebraic with spaces': '1. e2 - e4 e7 - e5 2. Ng1 - f3 Nb8 – c6 3. Bb5 a6 4. Bb5 x c6 d7 x c6 5. 0 - 0',
    UCI: 'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1h1',
    'pawn letters': '1. Pe4 ♟e5 2. ♘\ufe0ef3 ♞ c6 3. ♗b5 Pa6 4. ♗xc6 Pdxc6 5. OO',
    'other capture signs': '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. B×c6 dc6: 5. 00',
    'files alone': '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bc6 dc 5. O-O',
    'spaced piece letters': '1. e4 e5 2. N f3 N c6 3. B b5 a6 4. B x c6 dxc6 5. O-O',
    'Cyrillic look-alikes': '1. е4 е5 2. Nf3 Nс6 3. Bb5 а6 4. Bхс6 dxс6 5. О-О',
    'invisible characters':
      '\ufeff1.\u200be4\u200be5 2.\u00a0N\u200bf3\u2009Nc6\u200e 3. Bb5\u3000a6 4. B\u00adxc6 dxc6 5. O\u2011O\x1a',
    'HTML line breaks': '1.&nbsp;e4 e5<br>2. Nf3 Nc6<br />3. Bb5 a6<BR/>4. Bxc6 dxc6<p>5. O-O</p>',
    'thinking times': '1. e4 (0:00) e5 (0:01.5) 2. Nf3 (1:05) Nc6 3. Bb5 a6 (1:00:00) 4. Bxc6 dxc6 5. O-O',
    'a comment over two lines': 'e4 {a {nested}\nremark} e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O',
    'escape lines': '%made by hand\n1. e4 e5 2. Nf3\n% 2... d6 {\nNc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O',
  };
  test.each(Object.entries(forms))('%s, with and without tags', (_, text) => {
    expectReads(text, moves);
    expectReads(`[Event "?"]\n\n${text} *\n`, moves);
  });

  test.each(['a8=Q', 'a8Q', 'a8=q', 'a8(Q)', 'a8/Q', 'a8 = Q', 'a8 Q', 'a8=♕', 'a7a8q', 'a7-a8=Q+', 'A8=Q', 'a8Q†'])(
    'the promotion %s',
    (move) => expectReads(`[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] 1. ${move} Kh7 *`, 'a8=Q+ Kh7'),
  );

  test.each([
    'exd6 e.p.',
    'exd6ep',
    'exd6 ep',
    'exd6 e. p.',
    'exd6(e.p.)',
    'exd6 E.P.',
    'exd6! e.p.',
    'exd6\ne.p.',
    'exd',
  ])('the en passant capture %j', (move) => expectReads(`1. e4 a6 2. e5 d5 3. ${move} e5 *`, 'e4 a6 e5 d5 exd6 e5'));

  test.each(['--', 'Z0', '0000', '@@@@', 'null', '––', '—'])('the null move %s', (move) =>
    expectReads(`1. e4 ${move} 2. d4 d5 3. ${move} c5 *`, 'e4 -- d4 d5 -- c5'),
  );

  test.each([
    ['1–0', '1-0'],
    ['1 - 0', '1-0'],
    ['1:0', '1-0'],
    ['O-1', '0-1'],
    ['0−1', '0-1'],
    ['½-½', '1/2-1/2'],
    ['½ – ½', '1/2-1/2'],
    ['1/2', '1/2-1/2'],
    ['0.5-0.5', '1/2-1/2'],
    ['(1-0)', '1-0'],
  ])('the result %s', (written, value) => {
    const games = readGames(`[Result "${value}"]\n1. e4 e5 ${written}\n\n1. d4 ${written}`);
    expect(games.map((game) => [game.result?.value, outline(game.mainLine), game.problems])).toEqual([
      [value, 'e4 e5', []],
      [value, 'd4', []],
    ]);
  });

  test('bb5 is a bishop, even where a pawn can go there too', () => {
    expectReads('1. b4 a6 2. e3 a5 3. bb5 *', 'b4 a6 e3 a5 Bb5');
  });

  test('a double forfeit is not castling', () => {
    expectReads('[Result "0-0"]\n\n0-0\n', '');
  });
});

describe('glyphs', () => {
  test.each([
    ['e4!!', [3]],
    ['e4 ?! $14$36', [6, 14, 36]],
    ['e4+-', [18]],
    ['e4+–', [18]],
    ['e4-+', [19]],
    ['e4+/-', [16]],
    ['e4=+', [15]],
    ['e4⩲', [14]],
    ['e4!N', [1, 146]],
    ['e4 =/∞ □', [44, 7]],
    ['e4 \\$14', [14]],
    ['e4 (!)', [1]],
    ['e4 {so} ⁉', [5]],
    ['⌓e4', [142]],
  ])('%s', (written, nags) => {
    const game = parseGame(`1. ${written} e5 *`);
    expect([outline(game.mainLine), game.problems]).toEqual(['e4 e5', []]);
    expect(game.mainLine.moves[0]?.glyphs.map(({ nag }) => nag)).toEqual(nags);
  });

  test('a check mark stays with its move', () => {
    const game = parseGame('1. e4 f5 2. Qh5++- g6 *');
    const queen = game.mainLine.moves[2];
    expect([game.text.slice(queen?.start, queen?.end), queen?.glyphs[0]?.nag]).toEqual(['Qh5+', 18]);
  });
});

describe('tags', () => {
  test.each([
    ['[White "A \\"B\\" \\\\ C"]', 'A "B" \\ C'],
    ['[White "A "B" C"]', 'A "B" C'],
    ['[White "A "B""]', 'A "B"'],
    ['[White "Team ["B"] two"]', 'Team ["B"] two'],
    ['[White "C:\\games\\"]', 'C:\\games\\'],
    ['[White "a ] b"]', 'a ] b'],
    ['[White “O’Hara”]', 'O’Hara'],
    ['[White „Jörg“]', 'Jörg'],
    ["[White 'Ann']", 'Ann'],
    ['[ white\t"Ann" ]', 'Ann'],
    ['[White"Ann"]', 'Ann'],
    ['[White\u00a0"Ann"]', 'Ann'],
    ['[White\n"Ann"]', 'Ann'],
    ['[White "Ann\r\nLee"]', 'Ann Lee'],
    ['[White ""]', ''],
  ])('%j', (tag, value) => {
    for (const gap of ['\n', ' ', '']) {
      const games = readGames(['[Event "?"]', tag, '[Black "Bo"]', '1. e4 {"]} *'].join(gap));
      expect(games.map((game) => [tagValue(game, 'White'), tagValue(game, 'Black'), game.problems])).toEqual([
        [value, 'Bo', []],
      ]);
    }
  });

  test.each(['[White "Ann]', '[White Ann"]', '[White Ann]', '[White "Ann"', '[White "Ann'])(
    '%s is read, with a warning',
    (tag) => {
      const game = parseGame(`[Event "?"]\n${tag}\n[Black "Bo"]\n\n1. e4 *`);
      expect([tagValue(game, 'White'), tagValue(game, 'Black'), outline(game.mainLine)]).toEqual(['Ann', 'Bo', 'e4']);
      expect(game.problems).toMatchObject([{ code: 'malformed-tag', suggestions: ['[White "Ann"]'] }]);
    },
  );

  test.each(['Chess960', 'chess 960', 'Fischerandom', 'Fischer Random', 'FRC', 'Freestyle', 'wild/fr'])(
    'the variant %s castles from any file',
    (name) => expectReads(`[Variant "${name}"][FEN "4k3/8/8/8/8/8/8/R4K1R w KQ - 0 1"] 1. O-O *`, 'O-O'),
  );

  test.each(['Standard', 'From Position', 'normal', 'Chess', '', '?'])('the variant "%s" is standard chess', (name) =>
    expectReads(`[Variant "${name}"] 1. e4 *`, 'e4'),
  );

  test.each(['Atomic', 'King of the Hill', 'Three-check', 'Crazyhouse 960'])('%s is named and left alone', (name) => {
    const game = parseGame(`[Variant "${name}"][FEN "nonsense"] 1. e4 N@e5 (1... Kxx {b}) *`);
    expect([game.unsupported, game.mainLine.moves, problemsOf(game)]).toEqual([
      name,
      [],
      [`info unsupported-variant ${name}`],
    ]);
  });

  test('a game from a FEN may keep the numbers of its book', () => {
    expectReads('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"] 41... Kd7 (41... Ke7 42. e3) 42. e4 *', 'Kd7 (Ke7 e3) e4');
  });
});

describe('comments and variations', () => {
  test.each([
    'a {nested} comment',
    'an escaped \\} brace',
    'a path\\',
    'compare\n1. d4 d5 1-0\n1. c4 c5 0-1\n1. f4 f5 *\n1. g3',
    'ends 1-0\n\n[Event "Quoted"]\n[Site "?"]\n\n1. d4 d5 1-0',
    '; ( % [%clk\n0:01:00]\n% not an escape',
  ])('%j stays one comment', (text) => {
    const games = readGames(`[Event "?"]\n1. e4 {${text}} e5 {next} *\n\n[Event "?"]\n1. d4 {last} *`);
    expect(games.map((game) => allMoves(game).map(({ comments }) => comments[0]?.text))).toEqual([
      [text, 'next'],
      ['last'],
    ]);
    expect(games.flatMap(problemsOf)).toEqual([]);
  });

  test('a result may end a variation', () => {
    expectReads('1. f3 e5 2. e4 (2. g4 Qh4# 0-1) (2. d4 *) 2... d5 *', 'f3 e5 e4 (g4 Qh4#) (d4) d5');
  });

  test('comments are sorted by where they stand', () => {
    const game = parseGame('; above\n[Event "?"] {among} [Site "?"] {first} 1. e4 ({inner} 1. d4) {after} * {last}');
    const texts = ({ comments }: { comments: readonly { text: string }[] }) => comments.map(({ text }) => text);
    const [e4, d4] = allMoves(game);
    expect(texts({ comments: game.outerComments })).toEqual([' above', 'among', 'last']);
    expect([game.mainLine, d4?.line, e4].map((owner) => owner && texts(owner))).toEqual([
      ['first'],
      ['inner'],
      ['after'],
    ]);
  });
});
