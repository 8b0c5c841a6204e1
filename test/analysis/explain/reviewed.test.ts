// Reasons as a user gets them: from a review by the built-in engine at the default effort.
import { afterAll, expect, test } from 'vitest';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { reviewGame } from '../../../src/analysis/assess/review-game';
import type { Reason } from '../../../src/analysis/explain/reason';
import { createBatchEngines } from '../../../src/node/create-engine';
import { parseGame } from '../../../src/pgn/read/parse';
import { WORKER_PATH } from '../../engines';

const pool = createBatchEngines({ workerPath: WORKER_PATH, hashMb: 2 }, 1);
afterAll(() => pool.dispose());

async function reasonFor(fen: string, san: string): Promise<Reason | undefined> {
  const game = parseGame(`[FEN "${fen} 0 1"]\n${san} *`);
  return (await reviewGame(game, pool, { limits: EFFORTS.normal })).moves[0]?.reason;
}

// biome-ignore format: one case to a row
test.each<[string, string, RegExp]>([
  ['r2r2k1/ppq2pp1/4p1bp/2npP3/4PB2/2P2P2/P2QB1PP/1R3R1K w - -', 'Bxh6', /^Hangs the bishop on h6.*: 1\.\.\. gxh6/],
  ['rnbqkb1r/pp2pppp/2p2n2/8/2BP4/2N2N2/PPP3PP/R1BQK2R b KQkq -', 'Bg4', /fork.*: 2\. Bxf7\+ Kxf7 3\. Ne5\+/],
  ['r1b2rk1/4nppp/p3q3/4p1B1/1R6/3B4/P2Q1PPP/R5K1 w - -', 'Rh4', /^Misses winning a knight, as the queen is driven away from guarding e7.*: 1\. Bc4/],
  ['8/8/2p2p2/p4P1p/Pk5P/4K1P1/8/8 w - -', 'Kd3', /^Misses a pawn breakthrough on g4.* A win becomes a loss\.$/],
  ['8/5k2/8/7P/8/3B1K2/8/8 b - -', 'Ke6', /shut out of h8.* A draw becomes a loss\.$/],
  ['rnbqkbnr/ppp3pp/8/8/3Ppp2/4N3/PPP2PPP/RNBQKB1R w KQkq -', 'Nd5', /^Hangs the knight on d5.*: 1\.\.\. Qxd5/],
  ['r3kbnr/pp3ppp/n1pp4/q3P2b/B3P3/2P2N1P/PP3PP1/RNBQK2R b KQkq -', 'Nb4', /^Hangs the knight on b4/],
  ['r2r2k1/p4p2/n1p2p1p/3p1B2/3P3N/BP2PP1P/P1p1b1P1/4R1K1 w - -', 'Rc1', /^Misses taking the bishop on e2/],
  ['rnbqkbnr/ppp1pppp/8/3p4/5P2/8/PPPPP1PP/RNBQKBNR w KQkq -', 'g4', /^Hangs the pawn on g4/],
  ['8/1PK5/r7/2k5/8/8/8/8 b - -', 'Kb5', /^Lets the b-pawn promote/],
  ['r3kb1r/1p3ppp/p1n1p3/3p1qP1/3p1P2/2N1PN2/PPP1Q1P1/2KR3R w kq -', 'Nxd4', /^Misses trapping the queen on f5/],
  ['8/8/4k3/8/8/4K3/4P3/8 w - -', 'Kd3', /^Gives up the opposition: 1\.\.\. Kd5\. A win becomes a draw\.$/],
  ['rnbqk2r/ppp2ppp/5n2/2b1p3/2B1P3/2N2N2/PPPP2PP/R1BQK2R b KQkq -', 'Bg4', /fork.* 3\. Nxe5\+/],
])('%s %s', async (fen, san, words) => {
  expect((await reasonFor(fen, san))?.text).toMatch(words);
});

test('the queen that is lost to a pin is the point, and not the knight that the better move wins', async () => {
  const reason = await reasonFor('6k1/p4ppp/b1Q1p3/2n5/2p2P2/1P4P1/P1P4P/R1Br2K1 w - -', 'Kg2');
  expect(reason).toMatchObject({
    kind: 'pin',
    direction: 'allows',
    text: expect.stringMatching(/costs the queen.*Bb7/),
  });
  expect(reason?.material).toBeGreaterThanOrEqual(5);
});

test('a pawn that the engine gives by choice is not lost, and the lost break is named', async () => {
  const reason = await reasonFor('rnbq1rk1/pp2ppbp/3p1np1/2pP4/2P1P1P1/2N5/PP2BP1P/R1BQK1NR b KQ -', 'e5');
  expect(reason).toMatchObject({ kind: 'pawn-break', text: expect.stringContaining('e7-e6') });
  expect(reason?.material).toBeUndefined();
});

test('a threat that is missed is the point, and the better move is named once', async () => {
  const reason = await reasonFor('r1b2rk1/p1q2ppp/2pbpn2/2p5/N4P2/1P1Q1NP1/P1P4P/R1B1K2R b KQ -', 'Rd8');
  expect(reason?.note).toMatch(/e5 was best\. It .*threatens 2\.\.\. e4, with a pawn fork/);
  expect(reason?.note?.match(/\be5\b/g)).toHaveLength(1);
});

test('a king that attacks the pawn too soon walks into zugzwang', async () => {
  const reason = await reasonFor('8/8/6K1/4p3/2k1P3/8/8/8 b - -', 'Kd4');
  expect(reason).toMatchObject({ kind: 'zugzwang', text: expect.stringContaining('Kf5') });
});
