import { describe, expect, test } from 'vitest';
import { parseGame } from '../../../src/pgn/read/parse';
import { outline, problemsOf, readGames } from './reading';

describe('a fault is reported once, at its place', () => {
  test.each([
    ['1. e4 e5 2. Ke3 Nc6 3. Qq9 *', 'e4 e5', 'error illegal-move Ke3'],
    ['1. e4 (1. Ke2 e5 (1... d9)) e5 *', 'e4 () e5', 'error illegal-move Ke2'],
    ['1. e9 e5 2. Nf3 Nc6 *', '', 'error not-a-move e9'],
    ['1. e4 e5 2. Nf3 Sc6 *', 'e4 e5 Nf3', 'error foreign-notation Sc6'],
    ['1. P-K4 P-K4 2. N-KB3 N-QB3 1-0', '', 'error foreign-notation P-K4'],
    ['1. e4 e5 2. Nf3 good move Nc6 *', 'e4 e5 Nf3', 'error not-a-move good'],
    ['1. e4 d5 2. exd5 P@e4 *', 'e4 d5 exd5', 'error not-a-move P@e4'],
    ['1. e4 {open 1... e5 *', 'e4', 'error unclosed-comment {'],
    ['1. e4 {open 1... e5 {shut} 2. Nf3 *', 'e4', 'error unclosed-comment {'],
    ['1. e4 {open 1... e5 2. Nf3 {shut} Nc6 *', 'e4', 'error unclosed-comment {'],
    ['1. e4 (1. d4 {open) e5 *', 'e4 (d4)', 'error unclosed-comment {'],
    ['1. e4 {a { b} 1... e5 *', 'e4 e5', 'warning brace-in-comment {'],
    ['1. e4 e5 (1... c5 2. Nf3 2. Nf3 Nc6 *', 'e4 e5 (c5 Nf3)', 'error unclosed-variation ('],
    ['1. e4 e5) 2. Nf3 *', 'e4 e5 Nf3', 'error unmatched-bracket )'],
    ['1. e4 } e5 *', 'e4 e5', 'warning unmatched-bracket }'],
    ['(1. d4) 1. e4 *', 'e4', 'error misplaced-variation ('],
    ['1. e4 e5 3. Nf3 Nc6 4. Bb5 *', 'e4 e5 Nf3 Nc6 Bb5', 'warning wrong-move-number 3.'],
    ['1. e4 e5 2. Nxf3 *', 'e4 e5 Nf3', 'warning wrong-move-mark Nxf3'],
    ['1. e4 f5 2. Qh5# *', 'e4 f5 Qh5+', 'info wrong-move-mark Qh5#'],
    ['1. e4 d5 2. Bb5+ c6 3. bxc6+ *', 'e4 d5 Bb5+ c6 Bxc6+', 'warning wrong-move-mark bxc6+'],
    ['1. e4 e5; 2. Nf3 Nc6; 3. Bb5', 'e4 e5', 'warning moves-in-comment ; 2. Nf3 Nc6; 3. Bb5'],
    ['1. e4 e5\n\nAn open game.\n\n2. Nf3 *', 'e4 e5 Nf3', 'warning stray-text An open game.'],
    ['1. e4 e5 2. Nf3 Black resigns 1-0', 'e4 e5 Nf3', 'warning stray-text Black resigns'],
    ['1. e4 e5 1-0 (1... c5)', 'e4 e5', 'info stray-text (1... c5)'],
    ['[Result "1-0"] 1. e4 0-1', 'e4', 'warning result-mismatch 0-1'],
    ['[Result "0-1"] 1. f3 e5 2. g4 Qh4# 1-0', 'f3 e5 g4 Qh4#', 'warning impossible-result 1-0'],
    ['[FEN "k7/8/8/1Q6/8/8/8/K7 w"] 1. Qb6 1-0', 'Qb6', 'warning impossible-result 1-0'],
    ['[Result "1-0"] 1. e4 e5', 'e4 e5', 'info missing-result e5'],
    ['[FEN "8/8/8/8/8/8/8/K7 w"] 1. Kb1 *', '', 'error bad-fen 8/8/8/8/8/8/8/K7 w'],
    ['[FEN "k7/8/8/8/8/8/8/K7 w K"] 1. Kb1 *', 'Kb1', 'warning doubtful-fen k7/8/8/8/8/8/8/K7 w K'],
    ['[White "A"][Black "B"][Black "C"] 1. e4 *', 'e4', 'warning duplicate-tag [Black "C"]'],
    ['Dear Ann,\nno games today.\n', '', 'error no-game Dear Ann,\nno games today.'],
  ])('%j', (text, moves, problem) => {
    expect(readGames(text).map((game) => [outline(game.mainLine), problemsOf(game)])).toEqual([[moves, [problem]]]);
  });
});

describe('letter case is never guessed', () => {
  const opening = '1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Bd2 Bxc3';

  test.each([
    ['lower case', `${opening.toLowerCase()} 5. bxc3`],
    ['upper case', `${opening.toUpperCase()} 5. BXC3`],
    ['capitals after dots', `${opening.replace('d4', 'D4')} 5. Bxc3`],
  ])('in a game in %s, pawn or bishop is ambiguous', (_, text) => {
    expect(parseGame(text).problems).toMatchObject([{ code: 'ambiguous-move', suggestions: ['Bxc3', 'bxc3'] }]);
  });

  test('where case is kept, a bishop is not taken for a pawn', () => {
    const { problems } = parseGame('1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3 Bxc3+ 5. Bxc3');
    expect(problems).toMatchObject([{ code: 'illegal-move', suggestions: ['bxc3'] }]);
  });

  test("a German queen's capture is not taken for the d-pawn's", () => {
    const { problems } = parseGame('1. d4 e5 2. Qd2 a6 3. Qe3 a5 4. Dxe5');
    expect(problems).toMatchObject([{ code: 'foreign-notation', suggestions: ['Qxe5+'] }]);
  });
});

describe('an illegal move says when the turn is the cause', () => {
  test.each([
    ['1. e4 e5 2. Nf3 3. Bb5 a6', "This is Black's move 2, whatever its number says: a move may be missing."],
    ['1. e4 e5 (2. Nf3 Nc6)', "A variation replaces the move before it, so this is Black's move 1."],
    ['23... Rd1+ 24. Kh2 Rd2', 'a game from another position needs a FEN tag.'],
  ])('%s', (text, hint) => {
    expect(parseGame(text).problems[0]?.message).toContain(hint);
  });
});

test('the unread part of a line runs from its fault to its last move', () => {
  const { text, mainLine } = parseGame('1. e4 (1. d5 d5 {c} 2. c4) e5 2. Ke3 Nc6 1-0');
  const unread = [mainLine, mainLine.moves[0]?.variations[0]].map((line) =>
    text.slice(line?.unread?.start, line?.unread?.end),
  );
  expect(unread).toEqual(['Ke3 Nc6', 'd5 d5 {c} 2. c4']);
});
