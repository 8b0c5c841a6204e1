import { describe, expect, test } from 'vitest';
import { makeSanLine } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { parseGame } from '../../../src/pgn/read/parse';
import { fixesFor } from '../../../src/pgn/repair/quick-fixes';
import { applyEdits } from '../../../src/text/edit';
import { finish } from '../../../src/text/steps';
import { Random } from '../../../tools/random';
import { outline, problemsOf, readGames } from './reading';

/** Each game's moves, then its errors and warnings. */
const read = (text: string): string[] =>
  readGames(text).flatMap((game) => [
    outline(game.mainLine),
    ...problemsOf(game).filter((each) => !/^info/.test(each)),
  ]);

describe('moves with no spaces between them', () => {
  test.each([
    ['1.d4d52.c4c63.Nf3Nf64.Nc3dxc45.a4Bf5', 'd4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5'],
    ['1. e4e5 2. Nf3d6 3. d4exd4 1-0', 'e4 e5 Nf3 d6 d4 exd4'],
    ['1e4e52Nf3Nc63Bb5a6', 'e4 e5 Nf3 Nc6 Bb5 a6'],
    ['1.e4e52.Bc4Nc63.b3d5', 'e4 e5 Bc4 Nc6 b3 d5'],
    ['1.e4e52.Bc4Nc63.b4d5', 'e4 e5 Bc4 Nc6 b4 d5'],
    ['1.e4Nf62.Be2g63.a3Bg74.Bf1O-O', 'e4 Nf6 Be2 g6 a3 Bg7 Bf1 O-O'],
    ['[FEN "8/7P/8/1p6/8/k7/8/7K w"]1.h8=Db4*', 'h8=Q b4'],
    ['1.e2e4e7e52.g1f3b8c6', 'e4 e5 Nf3 Nc6'],
    ['1.e4e52.Sf3Sc63.Lb5a60-1', 'e4 e5 Nf3 Nc6 Bb5 a6'],
    ['1.f3e52.g4??Qh4#0-1', 'f3 e5 g4 Qh4#'],
    ['[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"]1.0-00-0-02.Rf3*', 'O-O O-O-O Rf3'],
  ])('%s', (text, moves) => {
    expect(read(text)).toEqual([moves]);
  });

  test('random games read back, with or without numbers', () => {
    const random = new Random(1);
    let promotions = 0;
    for (let count = 0; count < 60; count++) {
      const moves = [];
      for (let position = Position.start(); moves.length < 200 && position.legalMoves().length > 0; ) {
        moves.push(random.pick(position.legalMoves()));
        position = position.play(moves.at(-1));
      }
      const sans = makeSanLine(Position.start(), moves);
      const glued = sans.map((san, ply) => (ply % 2 === 0 && count % 2 === 0 ? `${ply / 2 + 1}.${san}` : san)).join('');
      promotions += sans.filter((san) => san.includes('=')).length;
      expect(read(glued), glued).toEqual([sans.join(' ')]);
    }
    expect(promotions).toBeGreaterThan(20);
  });

  test('a fault is blamed on its own half', () => {
    expect(read('1.e4e52.Nf3d4')).toEqual(['e4 e5 Nf3', 'error illegal-move d4']);
    expect(read('1. e3e4')).toEqual(['', 'error illegal-move e3e4']);
  });
});

describe('a bare FEN above the moves', () => {
  const FEN = '4k3/8/8/8/8/8/4P3/4K3 w - - 0 3';
  test.each([
    `${FEN}\nKd2 Kd7 *`,
    `${FEN}\r\n\r\n3. Kd2 Kd7`,
    `${FEN} 3. Kd2 Kd7`,
    `${FEN.slice(0, -4)} 1.Kd2 Kd7`,
    `${FEN.slice(0, -10)}\n1. Kd2 Kd7`,
    `FEN: ${FEN}\nMoves: 1. Kd2 Kd7`,
    `"${FEN}"\ne1d2 e8d7`,
    `Puzzle 7\n${FEN}\n{Easy.} 3. Kd2 Kd7`,
    `[Event "?"]\n[Site "?"]\n\n${FEN}\n3. Kd2 Kd7 *`,
    `Position after 2...d5: ${FEN}\n3. Kd2 Kd7`,
    `7) ${FEN}\nKd2 Kd7`,
    `[${FEN}]\nKd2 Kd7`,
    `[fen]${FEN}[/fen]\n3. Kd2 Kd7`,
    `https://lichess.org/analysis/standard/${FEN.replaceAll(' ', '_')}\nKd2 Kd7`,
    `position fen ${FEN} moves e1d2 e8d7`,
  ])('%j', (text) => {
    expect(read(text)).toEqual(['Kd2 Kd7']);
  });

  test('may have a caption', () => {
    expect(read(`${FEN}\nWhite to play\n3. Kd2`)).toEqual(['Kd2', 'warning stray-text White to play']);
    expect(read(`${FEN} bm Kd2;\n3. Kd2`)).toEqual(['Kd2', 'warning stray-text bm Kd2;']);
  });

  test('starts a game of its own', () => {
    expect(read(`1. e4 e5\n${FEN}\nKd2\n\n${FEN}\n3. Kf2 Kf7 *\n${FEN}\n3. e3`)).toEqual([
      'e4 e5',
      'Kd2',
      'Kf2 Kf7',
      'e3',
    ]);
  });

  test('is not taken for the start of a game with tags below it, nor passed over in silence', () => {
    expect(read(`${FEN}\n[Event "?"]\n1. e4 *`)).toEqual(['e4', `warning stray-text ${FEN}`]);
  });
});

describe('forum markers', () => {
  test.each([
    '[pgn]1. d4 d5[/pgn]',
    '[PGN]\n1. d4 d5\n[/PGN]\n',
    '[pgn height=500 autoplay="none"][Event "?"]\n\n1. d4 d5 *[/pgn]',
    '[pgn]\n[Event "?"]\nd4 d5[/pgn]',
    'Here is my game: [pgn]1. d4 d5[/pgn] What went wrong?',
    '\\[pgn\\]1. d4 d5\\[/pgn\\]',
    '<pgn>1. d4 d5</pgn>',
    '[code]1. [b]d4[/b] d5[/code]',
    '```pgn\n1. d4 d5\n```\nAny ideas?',
  ])('%j', (text) => {
    expect(read(text)).toEqual(['d4 d5']);
    expect(read(`${text} \n${text}`)).toEqual(['d4 d5', 'd4 d5']);
  });
});

describe('what holds no moves is never an empty game without a word', () => {
  test.each([
    ['1. 5254 5755 2. 7163 *', 'error foreign-notation 5254'],
    ['5254 5755 7163', 'error foreign-notation 5254'],
    ['1. 52-54 57-55 *', 'error not-a-move 52-54'],
    ['1. 2. 3. *', 'error not-a-move 2.'],
    ['1. 90 14 *', 'error not-a-move 90'],
    ['?? !! *', 'error not-a-move ??'],
    ['Moves were lost.\n*', 'warning stray-text Moves were lost.'],
  ])('%s', (text, problem) => {
    expect(read(`[Event "?"]\n\n${text}`)).toEqual(['', problem]);
  });

  test.each([
    '{"games":[{"pgn":"[Event \\"?\\"]\\n\\n1. e4 {[%clk 0:01:00]} *"}]}',
    '{"id":"a","moves":"e4 e5"}\n{"id":"b","moves":"d4 d5"}\n',
    '[\n  {\n    "pgn": "1. e4 *"\n  }\n]',
    '{"error": {"code": 404}}',
    '"[Event \\"?\\"]\\n\\n1. e4 *"',
    '[Event "?"]\\n[Site "?"]\\n\\n1. e4 *',
    '1. e4 e5\\n2. Nf3 *',
  ])('%j points to convert, and costs no game after it', (text) => {
    const [first, ...others] = readGames(`${text}\n[Event "Next"]\n1. c4 *`);
    expect(first.problems).toMatchObject([{ code: 'json', message: expect.stringContaining('plyline convert') }]);
    expect(others.map((game) => outline(game.mainLine))).toEqual(['c4']);
  });

  test("nor is a program's data in braces", () => {
    expect(read("{'pgn': 'e4'}")).toEqual(['', "error no-game {'pgn': 'e4'}"]);
  });

  test('a comment in JSON above a game is a comment', () => {
    expect(read('{"source": 5}\n[Event "?"]\n1. e4 {"eval": 3} *')).toEqual(['e4']);
  });
});

describe('a FEN tag that does not fit the moves is named', () => {
  test.each([
    ['rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2', 'e4 e5', 'holds the final position'],
    ['rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2', 'Nf3 Nf6 e3', 'holds another position'],
    ['4k3/8/8/8/8/8/4P3/4K3 w - - 0 1', 'Kd7 e4', 'only with Black to move'],
    ['4k3/8/8/8/8/8/4P3/4K2R w - - 0 1', 'e4 Kd7 O-O', 'castling rights'],
  ])('%s %s', (fen, moves, cause) => {
    const game = parseGame(`[Event "?"]\n[SetUp "1"]\n[FEN "${fen}"]\n\n${moves} *`);
    expect(game.problems).toMatchObject([{ code: 'illegal-move', message: expect.stringContaining(cause) }]);
    const [fix] = finish(fixesFor(game, game.problems[0]));
    expect(read(applyEdits(game.text, fix.edits))).toEqual([moves]);
  });

  test('where nothing else fits, only at the first move', () => {
    const messageOf = (moves: string) => parseGame(`[FEN "4k3/8/8/8/8/8/4P3/4K3 w"] ${moves}`).problems[0].message;
    expect([messageOf('Qa4'), messageOf('e4 Kd7 Qa4')].map((message) => message.includes('FEN'))).toEqual([
      true,
      false,
    ]);
  });
});

describe('a semicolon', () => {
  test.each([
    '1. e4 e5; 2. Qh5 Nc6',
    '1. e4 e5; 2. Qh5 *',
    '1. e4 e5; Nf3; Nc6',
    '1. e4 e5; 2. Nf3 Nc6 is usual\n3. Bc4',
  ])('that hides moves is reported: %j', (text) =>
    expect(read(text)).toContainEqual(expect.stringContaining('warning moves-in-comment')),
  );

  test.each(['1. e4 e5; 2. Nf3 is next', '1. e4 e5; 2. Nf3 Nc6\n2. Bc4', '1. e4 e5; 1-0 on time', '1. e4 e5; Nc6'])(
    'that starts a remark is not: %j',
    (text) => expect(read(text)).toHaveLength(1),
  );
});
