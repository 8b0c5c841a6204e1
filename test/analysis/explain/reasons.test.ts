import { expect, test } from 'vitest';
import type { Score } from '../../../src/chess/score';
import { annotate, scriptedEngine, unmarked } from '../mock-engines';

type Line = [Score, string];

/** The words for White's `played`, given the engine's lines before and after it. */
async function wordsFor(fen: string, played: string, better: Line, refutation: Line): Promise<string | undefined> {
  const tags = `[FEN "${fen} w - - 0 1"]`;
  const annotated = await annotate(
    `${tags} 1. ${played} *`,
    scriptedEngine({ '': better, [played]: refutation }, tags),
  );
  return /\] (?:Blunder|Mistake)\. (.*)\. \S+ was best/.exec(unmarked(annotated))?.[1];
}

const level: Score = { cp: 20 };
const lost: Score = { cp: -400 };
const won: Score = { cp: 400 };

test.each<[string, string, string, Line, Line]>([
  ['Allows mate in 1: 1... Re1#', '4r1k1/5ppp/8/8/8/8/5PPP/R5K1', 'Ra7', [level, 'h3'], [{ mate: -1 }, 'Re1#']],
  ['Misses mate in 1', '6k1/5ppp/8/8/8/8/5PPP/R5K1', 'h3', [{ mate: 1 }, 'Ra8#'], [won, 'h6']],
  ['Leaves the rook on a4 hanging: 1... Bxa4', '4b1k1/8/8/8/8/8/7P/R5K1', 'Ra4', [won, 'Kf2'], [level, 'Bxa4 Kf2']],
  [
    'Loses a rook to a fork: 1... Ne2+ 2. Kf2 Nxc1',
    '6k1/p7/8/8/3n4/8/7P/R5K1',
    'Rc1',
    [level, 'Kf2'],
    [lost, 'Ne2+ Kf2 Nxc1'],
  ],
  [
    'Loses the queen to a skewer: 1... Re8+ 2. Kd4 Rxe1',
    'r6k/8/8/8/8/3K4/8/4Q3',
    'Ke4',
    [won, 'Qe5+ Kg8'],
    [lost, 'Re8+ Kd4 Rxe1'],
  ],
  [
    'Loses a knight to a pin: 1... f5 2. Kd2 fxe4',
    '4r1k1/5p2/8/8/8/2NP4/8/R3K3',
    'Ne4',
    [level, 'Kd2'],
    [{ cp: -200 }, 'f5 Kd2 fxe4 Kc3'],
  ],
  ['Loses a knight to a pin: 1... Qxd4', '3qr1k1/8/8/8/8/4PN2/8/R3K3', 'Nd4', [level, 'Kf2'], [lost, 'Qxd4 Rd1 Qa4']],
  [
    'Loses material to a discovered attack: 1... Bxh2+ 2. Kxh2 Rxd4',
    '3r2k1/8/3b4/8/Q7/8/6PP/6K1',
    'Qd4',
    [level, 'Qb3+ Kf8'],
    [lost, 'Bxh2+ Kxh2 Rxd4'],
  ],
  ['Loses the exchange: 1... Bxd4 2. exd4', '6k1/6b1/8/8/8/4P3/8/3R2K1', 'Rd4', [won, 'Kf2'], [level, 'Bxd4 exd4']],
  ['Loses a bishop for a pawn: 1... Kxh7', '6k1/7p/8/8/8/3B4/P7/6K1', 'Bxh7+', [won, 'a4'], [level, 'Kxh7']],
  ['Misses winning the knight on d5', '6k1/p7/8/3n4/8/8/8/3R2K1', 'Kf2', [won, 'Rxd5 Kf7'], [level, 'Nf6']],
  ['Misses a fork that wins a rook', '2r3k1/8/8/3N4/8/8/P7/6K1', 'Kf2', [won, 'Ne7+ Kf7 Nxc8'], [level, 'Kf7']],
  ['Gives stalemate', '7k/8/5K2/6Q1/8/8/8/8', 'Qg6', [{ mate: 1 }, 'Qg7#'], [level, '']],
  [
    'Allows stalemate: 1... Rb1+ 2. Kxb1',
    '1r5k/8/8/8/8/8/6Q1/K7',
    'Qg6',
    [won, 'Qh2+ Kg7 Qxb8'],
    [{ cp: 0 }, 'Rb1+ Kxb1'],
  ],
  [
    'Allows a draw by repetition: 1... Qe1+ 2. Kh2 Qh4+ 3. Kg1',
    '6k1/8/8/8/7q/Q7/6P1/1R4K1',
    'Rb7',
    [won, 'Qe3'],
    [{ cp: 0 }, 'Qe1+ Kh2 Qh4+ Kg1 Qe1+'],
  ],
])('%s', async (words, fen, played, better, refutation) => {
  expect(await wordsFor(fen, played, better, refutation)).toBe(words);
});

test.each<[string, string, string, Line, Line]>([
  ['no material changes hands', '6k1/p7/8/8/8/8/P7/6K1', 'a4', [level, 'Kf2 Kf7'], [lost, 'Kf7 Kf2']],
  ['a pawn is too little for the loss', '6k1/8/2b5/8/8/8/P7/2B3K1', 'a4', [level, 'Kf2'], [lost, 'Bxa4']],
  ['the piece is lost either way', '6k1/8/8/8/8/8/1b5P/N5K1', 'h4', [level, 'Kf2 Bxa1'], [lost, 'Bxa1']],
  ['the mate is not in the line', '4r1k1/5ppp/8/8/8/8/5PPP/R5K1', 'Ra7', [level, 'h3'], [{ mate: -1 }, 'h6']],
])('nothing is invented where %s', async (_, fen, played, better, refutation) => {
  expect(await wordsFor(fen, played, better, refutation)).toMatch(/^The evaluation goes from \+0\.20 to (-4\.00|#-1)$/);
});

test("a missed line goes into the comment when the author's variation stands in for it", async () => {
  const tags = '[FEN "2r3k1/8/8/3N4/8/8/P7/6K1 w - - 0 1"]';
  const engine = scriptedEngine({ '': [won, 'Ne7+ Kf7 Nxc8'], Kf2: [level, 'Kf7'] }, tags);
  expect(await annotate(`${tags} 1. Kf2 (1. Ne7+) *`, engine)).toContain('wins a rook: 1. Ne7+ Kf7 2. Nxc8.');
});

test('the better line stops short of a capture that is about to be answered', async () => {
  const engine = scriptedEngine({ '1. e4 e5': [won, 'Nf3 Nc6 Bb5 a6 Bxc6'] });
  expect(unmarked(await annotate('1. e4 e5 2. Ke2 *', engine))).toContain('(2. Nf3 Nc6 3. Bb5 a6) *');
});
