import { describe, expect, test } from 'vitest';
import { ALL_LETTERS } from '../../../src/chess/notation/letters';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import { parseGame } from '../../../src/pgn/read/parse';
import { outline, problemsOf, readGames } from './reading';

const ENGLISH = 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Qd6 Re1 Bg4 Kh1';
const read = (text, letters?) => {
  const game = parseGame(text, { letters });
  return [game.letters, outline(game.mainLine), ...problemsOf(game)];
};

describe('a game is read in the letters that make it legal', () => {
  test.each([
    ['german', '1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. Lxc6 dxc6 5. 0-0 Dd6 6. Te1 Lg4 7. Kh1'],
    [
      'german',
      '1. e2-e4 e7-e5 2. Sg1-f3 Sb8-c6 3. Lf1-b5 a7-a6 4. Lb5:c6 d7:c6 5. 0-0 Dd8-d6 6. Tf1-e1 Lc8-g4 7. Kg1-h1',
    ],
    ['german', '1. e4 e5 2. sf3 sc6 3. lb5 a6 4. lxc6 dxc6 5. o-o dd6 6. te1 lg4 7. kh1'],
    ['german', '1. E4 E5 2. SF3 SC6 3. LB5 A6 4. LXC6 D7XC6 5. O-O DD6 6. TE1 LG4 7. KH1'],
    ['german', '1. e4 e5 2. ♘f3 Sc6 3. Lb5 ♟a6 4. Lxc6 dxc6 5. 0-0 Dd6 6. Te1 Lg4 7. Kh1'],
    ['german', '1.e4 e52.Sf3Sc63.Lb5 a64.Lxc6 dxc65.O-ODd66.Te1Lg47.Kh1'],
    ['french', '1. e4 e5 2. Cf3 Cc6 3. Fb5 a6 4. Fxc6 dxc6 5. O-O Dd6 6. Te1 Fg4 7. Rh1'],
    ['spanish', '1. e4 e5 2. Cf3 Cc6 3. Ab5 a6 4. Axc6 dxc6 5. O-O Dd6 6. Te1 Ag4 7. Rh1'],
    ['portuguese', '1. e4 e5 2. Cf3 Cc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Dd6 6. Te1 Bg4 7. Rh1'],
    ['dutch', '1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. O-O Dd6 6. Te1 Lg4 7. Kh1'],
    ['russian', '1. e4 e5 2. Кf3 Кc6 3. Сb5 a6 4. С:c6 dc 5. 0-0 Фd6 6. Лe1 Сg4 7. Крh1'],
    ['russian', '1. е4 е5 2. Kf3 Kс6 3. Cb5 а6 4. Cхс6 dxc6 5. О-О Фd6 6. Ле1 Cg4 7. Kph1'],
    ['polish', '1. e4 e5 2. Sf3 Sc6 3. Gb5 a6 4. G:c6 d:c6 5. O-O Hd6 6. We1 Gg4 7. Kh1'],
    ['hungarian', '1. e4 e5 2. Hf3 Hc6 3. Fb5 a6 4. Fxc6 dxc6 5. O-O Vd6 6. Be1 Fg4 7. Kh1'],
  ])('%s: %s', (letters, text) => {
    for (const whole of [text, `[Event "?"]\n\n${text} *\n`]) {
      const games = readGames(whole).map((game) => [game.letters, outline(game.mainLine), ...problemsOf(game)]);
      expect(games).toEqual([[letters, ENGLISH]]);
    }
  });

  test.each(ALL_LETTERS)('%s, as Plyline writes it', (letters) => {
    const { start, mainLine } = parseGame(ENGLISH);
    const moves = mainLine.moves.map(({ move }) => move);
    const errors = read(makeNumberedLine(start, moves, letters)).filter((each) => !each.startsWith('warning'));
    expect(errors.slice(1)).toEqual([ENGLISH]);
  });

  test.each(['a8=D', 'a8D', 'a8(D)', 'a8Ф', 'a8=Q'])('the promotion %s', (move) => {
    expect(read(`[FEN "7k/P7/8/8/8/8/8/K7 w"] 1. ${move} *`).slice(1)).toEqual(['a8=Q+']);
  });

  test.each(['Dh4 matt', 'Dh4 mat', 'Фh4х', 'Фh4X'])('the mate %s', (move) => {
    const [, moves, ...problems] = read(`1. f3 e5 2. g4 ${move} 0-1`);
    expect([moves, problems.filter((each) => each.startsWith('error'))]).toEqual(['f3 e5 g4 Qh4#', []]);
  });

  test('a Dutch promotion is to a knight', () => {
    expect(read('[FEN "7k/P7/8/8/8/8/8/K7 w"] 1. a8=P *')).toEqual(['dutch', 'a8=N']);
  });

  test('P is a knight where pawn moves have no letter, though a pawn could make each move', () => {
    expect(read('1. e4 e5 2. Pf3 Pc6')).toEqual(['dutch', 'e4 e5 Nf3 Nc6']);
    expect(read('1. Pe4 Pe5 2. Pf3 Pc6')).toEqual(['english', 'e4 e5 f3 c6']);
    expect(read('1. e4 e5 2. Pf3 Nc6')).toEqual(['english', 'e4 e5 f3 Nc6', 'warning doubtful-letters Pf3']);
  });

  test('French with king moves alone is read, with a warning, but one stray R is a slip', () => {
    const ending = '[FEN "4k3/8/8/8/8/8/4P3/4K3 w"] 1. Rd2 Rd7 2. e4 *';
    expect(read(ending)).toEqual(['french', 'Kd2 Kd7 e4', 'warning doubtful-letters Rd2']);
    expect(read(ending, 'french')).toEqual(['french', 'Kd2 Kd7 e4']);
    expect(read('1. e4 e5 2. Rf3 d6')).toEqual(['english', 'e4 e5', 'error illegal-move Rf3']);
  });
});

describe('where two sets are legal and differ', () => {
  test.each([
    ['1. e4 e5 2. Se2 d5', 'e4 e5', 'Se2', { german: 'e4 e5 Ne2 d5', czech: 'e4 e5 Be2 d5' }],
    ['1. Pf3 Pf6', '', 'Pf3', { dutch: 'Nf3 Nf6', english: 'f3 f6' }],
  ])('%s asks for the language', (text, common, token, readings) => {
    expect(read(text).slice(1)).toEqual([common, `error ambiguous-letters ${token}`]);
    expect(parseGame(text).problems[0].message).toContain('--letters');
    for (const [letters, moves] of Object.entries(readings)) expect(read(text, letters)).toEqual([letters, moves]);
  });

  test.each([
    ['1. Rd1 Rg8', ['Rd1 Rg8', 'warning doubtful-letters Rd1']],
    ['1. Rd1 Rg8 2. Kf1', ['Rd1 Rg8 Kf1']],
    ['1. Rd1 Rh2', ['Rd1 Rh2']],
  ])('standard English stands in %s, with a warning if R could be the king', (moves, reading) => {
    const text = `[FEN "7r/5k2/8/8/8/8/8/R3K3 w"] ${moves} *`;
    expect(read(text)).toEqual(['english', ...reading]);
    expect(read(text, 'english')).toEqual(['english', reading[0]]);
  });

  test('R is the king where French is named', () => {
    expect(read('[FEN "7r/5k2/8/8/8/8/8/R3K3 w"] 1. Rd1 Rg8 *', 'french')).toEqual(['french', 'Kd1 Kg8']);
  });

  test('English games are still read where another language is named, but no third', () => {
    expect(read('1. Nf3 Nf6', 'german')).toEqual(['english', 'Nf3 Nf6']);
    expect(read('1. Cf3 Cf6', 'german')).toEqual(['german', '', 'error foreign-notation Cf3']);
    expect(read('1. Sf3 Sf6', 'english')).toEqual(['english', '', 'error foreign-notation Sf3']);
  });
});

test("a fault is blamed on its own move, and put right in the game's letters", () => {
  const game = parseGame('1. d4 d5 2. Sf3 Sf6 3. Sd2 Lf5');
  expect(game.problems).toMatchObject([{ code: 'ambiguous-move', suggestions: ['Sbd2', 'Sfd2'] }]);
  const mixed = parseGame('1. e4 e5 2. Nf3 Sc6 3. Lb5');
  expect(mixed.problems).toMatchObject([{ code: 'foreign-notation', suggestions: ['Sf3'] }]);
  expect(read('1. e4 e5 2. Sf3 (2. Nc3 Nf6 3. Bc4 Bc5) Sc6').slice(0, 2)).toEqual(['german', 'e4 e5 Nf3 () Nc6']);
});
