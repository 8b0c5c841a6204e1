import { afterEach, describe, expect, it, vi } from 'vitest';
import { currentPosition, type History } from '../../../src/chess/history';
import type { Move } from '../../../src/chess/move';
import type { Engine } from '../../../src/engine/engine';
import { createEngine } from '../../../src/node/create-engine';
import { movesFrom } from '../../analysis/explain/evidence';
import { WORKER_PATH } from '../../engines';
import { MemoryBoard } from '../memory-board';

const GAME = '1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 *';

function smallEngine(): Engine {
  const engine = createEngine({ workerPath: WORKER_PATH, hashMb: 1 });
  return {
    search: (request, options) => engine.search({ ...request, limits: { nodes: 5000 } }, options),
    dispose: () => engine.dispose(),
  };
}

describe('the Explanation tab', () => {
  let board: MemoryBoard;
  afterEach(() => board.board.dispose());

  async function open() {
    board = await MemoryBoard.open(GAME);
    await board.click('Qh5');
    await board.send({ type: 'prefer', preferences: { tab: 'explanation' } });
  }

  it('draws the refutation of a move that the user tries, and plays it on request', async () => {
    await open();
    board.engines.create = smallEngine;
    await board.type('Nf6');
    await vi.waitUntil(() => board.view.explanation?.rows[1] && board.view.explanation.move?.tone, { timeout: 20_000 });
    const { move, rows = [] } = board.view.explanation ?? {};
    expect(move).toMatchObject({ label: '3... Nf6??', isDrawn: true, line: { moves: ['h5f7'] } });
    expect(move?.shapes).toContainEqual({ brush: 'red', from: 'h5', to: 'f7' });
    expect(rows[0]?.text).toMatch(/^White mates in 1\./);
    await board.here({ type: 'play', moves: move?.line?.moves ?? [], ply: 1 });
    expect(board.view.position.outcome).toMatch(/checkmate/);
  });

  it("follows the engine panel's best move once that has searched further", async () => {
    await open();
    board.engines.create = smallEngine;
    await board.type('g6');
    await vi.waitUntil(() => board.view.explanation?.rows[1], { timeout: 20_000 });
    const live = board.engines.searches.at(-1);
    const [move] = movesFrom(currentPosition(live?.request as History), 'Qh3') as [Move];
    live?.resolve({
      algorithm: 'selective',
      depth: 30,
      nodes: 1e7,
      timeMs: 1,
      lines: [{ score: { cp: 0 }, moves: [move] }],
    });
    await vi.waitFor(
      () => expect(board.view.explanation?.rows.flatMap(({ line }) => line?.moves ?? [])).toEqual(['h5h3']),
      { timeout: 20_000 },
    );
  });

  it('stops its search, and shows nothing, once the engine is hidden', async () => {
    await open();
    const own = () => board.engines.searches.find(({ request }) => request.fresh);
    await vi.waitUntil(own, { timeout: 20_000 });
    await board.send({ type: 'toggle-engine' });
    expect([own()?.stopped, board.view.explanation]).toEqual([true, null]);
  });
});
