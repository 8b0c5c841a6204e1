import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { afterAll, expect, it } from 'vitest';
import type { PuzzleOptions } from '../../../src/collection/puzzles/find';
import { makePuzzles, PuzzleWriter } from '../../../src/collection/puzzles/write';
import { createEngine } from '../../../src/node/create-engine';
import { WORKER_PATH } from '../../engines';
import { describeShared, sharedPath } from '../../shared-data';
import { choose, gameText, PLAYER, reviewed, reviewerWith } from '../insights/games';

const engine = createEngine({ workerPath: WORKER_PATH });
afterAll(() => engine.dispose());

const puzzlesOf = (...texts: string[]) => puzzlesWith({}, ...texts);

async function puzzlesWith(options: PuzzleOptions, ...texts: string[]): Promise<string> {
  const [reviewer, writer] = [reviewerWith(engine, 12_000), new PuzzleWriter()];
  let written = '';
  for (const game of choose(texts).games) {
    written += writer.write(await makePuzzles((await reviewed([game], reviewer))[0], reviewer, 'club.pgn', options));
  }
  return written;
}

const from = (fen, moves, tags = '') => `[White "${PLAYER}"]\n${tags}[FEN "${fen}"]\n\n${moves} *\n`;

/** Only Nc7+ wins the queen. */
const FORK = 'q3k3/5ppp/8/3N4/8/1P6/2P2P1P/6K1 w - - 0 30';

it('asks for a missed fork to its end, and names the game without giving the answer away', async () => {
  const tags = '[Black "Dovrik} [%cal Ga1a2] \\"P\\""]\n[Event "Club night"]\n[Date "2024.06.30"]\n';
  const text = await puzzlesOf(from(FORK, '30. h3 Qb7', tags));
  const puzzle = new Chess();
  puzzle.loadPgn(text.replaceAll('\\"', ''));
  expect(puzzle.getHeaders()).toMatchObject({
    FEN: FORK,
    SetUp: '1',
    White: PLAYER,
    Result: '*',
    PuzzleFrom: 'club.pgn:7',
  });
  expect(puzzle.history()).toEqual(['Nc7+', expect.stringMatching(/^K/), 'Nxa8']);
  expect(puzzle.getComments().map(({ comment }) => comment.replace(/\s+/g, ' '))).toEqual([
    'White to play and win. From Ister, Vela - Dovrik) (%cal Ga1a2) "P", Club night, 2024.06.30.',
    expect.stringMatching(/The game went 30\. h3\?\?/),
  ]);
});

it('follows a mate to the end', async () => {
  const text = await puzzlesOf(from('r5k1/5ppp/8/q7/8/1q6/4RPPP/4R1K1 w - - 0 1', '1. h3 h6'));
  expect(text.replace(/\s+/g, ' ')).toMatch(/mate in 2\..* 1\. Re8\+ Rxe8 2\. Rxe8#/);
});

const HUNG_QUEEN = `[White "${PLAYER}"]\n\n1. e4 d5 2. Qg4 Bxg4 *`;

it.each([
  ['many moves would have kept the queen', HUNG_QUEEN, /Find a better move than 2\. Qg4\?\? .*\(2\. Qg4 \$4\)/],
  ['two moves mate', from('6k1/5ppp/7q/8/8/8/5PPP/RR4K1 w - - 0 1', '1. Ra7 g6'), /mate in 1.* 1\. R.8# \(1\. R.8# /],
])('makes one where %s, unless it is to have one answer', async (_, game, expected) => {
  expect((await puzzlesOf(game)).replace(/\s+/g, ' ')).toMatch(expected);
  expect(await puzzlesWith({ oneAnswer: true }, game)).toBe('');
});

it("makes none of the opponent's mistake", async () => {
  const game = from(FORK, '30. h3 Qb7').replace('[White', '[Black');
  expect([choose([game]).games.length, await puzzlesOf(game)]).toEqual([1, '']);
});

it('makes none where the game was already lost', async () => {
  const behindBy = (pawns: number) => gameText({ moves: 'e4 d5 Qg4 Bxg4', scores: { 1: -pawns, 3: -10 } });
  const asksForMoveTwo = async (pawns: number) => /w KQkq \S+ 0 2"/.test(await puzzlesOf(behindBy(pawns)));
  expect([await asksForMoveTwo(2.5), await asksForMoveTwo(3.5)]).toEqual([true, false]);
});

it('makes exactly those that are asked for, and calls no sound move bad', async () => {
  const text = await puzzlesWith({ plies: new Set([1]) }, HUNG_QUEEN);
  expect([text.match(/\[FEN "\S+/g), text.includes('better move')]).toEqual([
    ['[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR'],
    false,
  ]);
});

describeShared('the reported puzzles that stopped before their point', () => {
  const all = JSON.parse(readFileSync(sharedPath('open-cases', 'cases.json'), 'utf8'));
  it.each([111, 112])('case %i', async (number) => {
    const { file, says } = all.find((each) => each.file.startsWith(`${number}-`));
    const { games } = choose([readFileSync(sharedPath('open-cases', file), 'utf8')], 'Harlow, Nina');
    const reviewer = reviewerWith(engine);
    const [{ text }] = await makePuzzles((await reviewed(games, reviewer))[0], reviewer, file);
    expect(text.replace(/{[^}]*}/g, '').replace(/\s+/g, ' ')).toMatch(new RegExp(says));
  });
});

it('writes a position once, and takes no puzzle for a game', async () => {
  const text = await puzzlesOf(from(FORK, '30. h3 Qb7'), from(FORK, '30. h4 Qb7'));
  expect(text.match(/\[FEN/g)).toHaveLength(1);
  expect(choose([text]).games).toEqual([]);
});
