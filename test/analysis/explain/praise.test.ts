import { afterAll, expect, test } from 'vitest';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { reviewGame } from '../../../src/analysis/assess/review-game';
import { findPraise } from '../../../src/analysis/explain/praise';
import { createBatchEngines } from '../../../src/node/create-engine';
import { parseGame } from '../../../src/pgn/read/parse';
import { WORKER_PATH } from '../../engines';
import { useProbe, written } from './evidence';

const probe = useProbe();
const pool = createBatchEngines({ workerPath: WORKER_PATH, hashMb: 2 }, 1);
afterAll(() => pool.dispose());

/** The praise for the last of the moves, from a review at the default effort. */
async function praiseFor(fen: string | undefined, sans: string) {
  const game = parseGame(`${fen ? `[FEN "${fen} 0 17"]\n` : ''}${sans} *`);
  return (await reviewGame(game, pool, { limits: EFFORTS.normal })).moves.at(-1)?.praise;
}

test("Reti's queen sacrifice is praised, though the move before it left a knight to be taken", async () => {
  const praise = await praiseFor('rnb1kb1r/pp3ppp/2p2n2/4q3/4N3/3Q4/PPPB1PPP/R3KBNR w KQkq -', 'O-O-O Nxe4 Qd8+');
  expect(praise?.text).toMatch(/^A sound sacrifice of the queen\..* mate in 2/);
});

test('a piece is not sacrificed where it is only left in order to stop a pawn', async () => {
  expect((await praiseFor('1N3r2/3R1p2/4k3/4p3/1P6/P3KP2/7p/8 w - -', 'Rd1'))?.kind).not.toBe('sacrifice');
});

test('a piece that is traded for its like is not sacrificed, though a pawn goes', async () => {
  const line = 'Bxe6 dxe6+ Kxe6 f4 Nc6 Nc3 Nf6 O-O Rhf8';
  const fen = 'r1b2Nnr/pp2pkp1/1q1p3p/2pPn3/4P3/8/PPPB1PPP/RN1QK2R w KQ - 1 11';
  const evidence = written(fen, 'Ne6', [250, `Ne6 ${line}`], [250, line]);
  expect((await findPraise([{ ...evidence, eligible: true }], probe))[0]?.kind).not.toBe('sacrifice');
});

test("Fischer's 17... Be6 is a sound sacrifice, and the words say why the queen cannot be taken", async () => {
  const praise = await praiseFor('r3r1k1/pp3pbp/1qp3p1/2B5/2BP2b1/Q1n2N2/P4PPP/3R1K1R b - -', 'Be6');
  expect(praise?.text).toMatch(
    /^A sound sacrifice of the queen\. Taking it with 18\. Bxb6 .*18\.\.\. Bxc4\+ 19\. Kg1 Ne2\+/,
  );
  expect(praise?.shapes.length).toBeGreaterThan(1);
});

test('a breakthrough is the only move that wins', async () => {
  const line = 'axb6 c6 bxc6 a6 Kg4 a7 Kf4 a8=Q';
  const evidence = written('8/ppp5/8/PPP5/8/7k/8/7K w - - 0 1', 'b6', [700, `b6 ${line}`], [700, line]);
  const [praise] = await findPraise([{ ...evidence, eligible: true }], probe);
  expect(praise).toMatchObject({
    kind: 'only-move',
    text: expect.stringMatching(/^The only move that wins\. .*breakthrough/),
  });
});

test.each([
  ['a recapture', 'rnb1kbnr/ppp2ppp/3q4/4p3/4P3/8/PPP2PPP/RNBQKBNR b - -', 'Qxd1+ Kxd1'],
  ['the only legal move', '6k1/5ppp/8/8/8/8/r4PPP/1R2r1K1 w - -', 'Rxe1'],
  ['taking a piece that hangs', 'r2r2k1/p4p2/n1p2p1p/3p1B2/3P3N/BP2PP1P/P1p1b1P1/4R1K1 w - -', 'Rxe2'],
  ['a plain fork', '2r3k1/5ppp/8/3N4/8/8/P4PPP/6K1 w - -', 'Ne7+'],
  ['a sacrifice that is theory', undefined, 'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5 Nxf7'],
  ['a sacrifice where anything wins', '4r2k/6pp/7N/8/2Q5/8/R5PP/R6K w - -', 'Qg8+'],
  ['a counter-attack', undefined, 'd4 d5 c4 e6 Nc3 Nf6 Bg5 b6 Nf3 Bb7 e4 Nbd7 e5 h6'],
  ['a sacrifice that loses', 'r1bq1rk1/ppp2ppp/2n2n2/3p4/3P4/2NB1N2/PPP2PPP/R2QK2R w - -', 'Bxh7+'],
])('no praise for %s', async (_, fen, sans) => {
  expect(await praiseFor(fen, sans)).toBeUndefined();
});
