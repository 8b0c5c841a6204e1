import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parseDepth, slowSearchWarning } from '../../../src/board/search/depth-search';
import { NULL_MOVE } from '../../../src/chess/move';
import { MemoryBoard } from '../memory-board';
import type { ScriptedSearch } from '../scripted-engine';

async function open(text = '1. e4 e5 2. Nf3 *') {
  const board = await MemoryBoard.open(text);
  const { engines } = board;
  const scores = () => board.view.engine?.lines.map(({ score }) => score.text);
  return { board, scores, searches: engines.searches, last: () => engines.searches.at(-1) as ScriptedSearch };
}

const settle = () => vi.advanceTimersByTimeAsync(1000);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the live lines', () => {
  it('never shows a result for an earlier position', async () => {
    const { board, scores, last } = await open();
    const earlier = last();
    earlier.report(5, 30);
    await settle();
    expect(scores()).toEqual(['+0.30']);
    earlier.report(6, 40);
    await board.send({ type: 'step', direction: 'forward' });
    expect([earlier.stopped, scores()]).toEqual([true, []]);
    earlier.report(7, 50);
    earlier.finish(7, 50);
    await settle();
    expect(board.view.engine).toMatchObject({ positionId: board.view.position.id, status: 'searching', lines: [] });
  });

  it('stops while the panel is hidden, and resumes without falling back to a shallower depth', async () => {
    const { board, scores, searches, last } = await open();
    last().report(12, 30);
    await board.board.setVisible(false);
    expect(searches.every(({ stopped }) => stopped)).toBe(true);
    await board.board.setVisible(true);
    last().report(3, 99);
    await settle();
    expect([searches.length, scores()]).toEqual([2, ['+0.30']]);
  });

  it('rests after its time, also when the panel comes back, until it is told to go deeper', async () => {
    const { board, searches, last } = await open();
    expect(last().request.limits).toEqual({ movetimeMs: 1000 });
    last().finish(12, 30);
    await settle();
    await board.board.setVisible(false);
    await board.board.setVisible(true);
    expect(searches).toHaveLength(1);
    await board.send({ type: 'deeper' });
    expect(last().request.limits).toEqual({});
  });

  it('searches nothing while it is paused or hidden', async () => {
    for (const engine of ['paused', 'hidden'] as const) {
      const { board, searches } = await open();
      await board.send({ type: 'prefer', preferences: { engine } });
      await board.send({ type: 'step', direction: 'last' });
      expect(searches.map(({ stopped }) => stopped)).toEqual([true]);
    }
  });

  it('goes on when an edit leaves the position as it was', async () => {
    const { board, searches } = await open();
    await board.type('@e2e4');
    expect(board.text).toContain('[%cal Ge2e4]');
    expect(searches.map(({ stopped }) => stopped)).toEqual([false]);
  });

  it('finds the threat by passing, but not in check', async () => {
    const { board, last } = await open('1. e4 f5 2. Qh5+ *');
    await board.send({ type: 'threat' });
    expect(last().request.moves).toEqual([NULL_MOVE]);
    await board.send({ type: 'step', direction: 'last' });
    await board.send({ type: 'threat' });
    expect(board.view.engine?.threat).toBe(false);
  });

  it('gives the engine the moves that could repeat', async () => {
    const { board, last } = await open('1. e4 e5 2. Nf3 Nf6 3. Ng1 Ng8 *');
    await board.send({ type: 'step', direction: 'last' });
    expect(last().request.moves).toHaveLength(4);
  });

  it('shows why the engine failed, and does not start it again by itself', async () => {
    const { board, searches, last } = await open();
    last().fail(new Error('It crashed.'));
    await settle();
    await board.send({ type: 'prefer', preferences: {} });
    expect([board.view.engine?.error, searches.length]).toEqual(['It crashed.', 1]);
  });
});

describe('a search to depth', () => {
  it('outlasts a step, shows its rows only on its own position, and keeps them when stopped', async () => {
    const { board, scores, last } = await open();
    await board.board.searchToDepth(9);
    const search = last();
    search.report(1, 10);
    search.report(2, 20);
    await board.send({ type: 'step', direction: 'forward' });
    expect([search.stopped, board.view.depths?.rows, board.view.engine?.status, scores()]).toEqual([
      false,
      [],
      'waiting',
      [],
    ]);
    await board.send({ type: 'step', direction: 'back' });
    await board.send({ type: 'stop-depths' });
    search.finish(2, 20);
    await settle();
    expect(board.view.depths?.rows.map(({ depth }) => depth)).toEqual([1, 2]);
    expect([board.view.depths?.status, scores()]).toEqual([
      expect.stringContaining('stopped after depth 2'),
      ['+0.20'],
    ]);
    expect(last()).toBe(search);
    await board.send({ type: 'prefer', preferences: { tab: 'moves' } });
    expect(last().request.limits).toEqual({ movetimeMs: 1000 });
  });

  it('takes a whole number of plies, and warns of a search that takes minutes', () => {
    expect(['0', ' 12 ', '99', '100', '-1', '2.5', '1e1', ''].map(parseDepth)).toEqual([
      0,
      12,
      99,
      ...Array(5).fill(undefined),
    ]);
    expect(slowSearchWarning('minimax', 5, 59)).toBeUndefined();
    expect(slowSearchWarning('minimax', 6, 310)).toBe('Depth 6 would take minimax about 5 minutes in this position.');
    expect(slowSearchWarning('minimax', 99, Number.POSITIVE_INFINITY)).toContain('a thousand years');
  });
});

describe('the search tree', () => {
  async function openTree() {
    const { board } = await open();
    await board.send({ type: 'prefer', preferences: { tab: 'tree', treeDepth: 2 } });
    await settle();
    const rows = () => board.view.tree?.rows ?? [];
    const toggle = (path = '') => board.send({ type: 'toggle-node', path }).then(settle);
    const outline = () =>
      rows().map(
        (row) => `${row.level}${'folded' in row ? `+${row.folded}` : (row.chooser ?? 'leaf')}${row.cut ? ' cut' : ''}`,
      );
    return { board, rows, toggle, outline };
  }

  it('shows a selected node with its own players, and takes a typed move or a set-up from there', async () => {
    const { board, rows } = await openTree();
    const path = rows()[1]?.path ?? '';
    await board.here({ type: 'select-node', path });
    const { fen, turn } = board.view.tree?.selected ?? {};
    expect([turn, board.view.position.turn]).toEqual(['black', 'white']);
    await board.send({ type: 'set-up' });
    expect(board.view.setup?.fen).toBe(fen);
    await board.send({ type: 'cancel-setup' });
    await board.type('e5');
    expect([board.view.position.fen, board.view.tree?.selected]).toEqual([
      expect.stringMatching(/4p3.* w .* 2$/),
      undefined,
    ]);
  });

  it('opens along the principal variation, with levels that take turns to maximise and minimise', async () => {
    const { rows, outline } = await openTree();
    expect(outline()).toEqual(['0max', '1min', '2leaf', '2leaf', '2leaf', '2+17', '1min', '1min', '1+17']);
    expect(
      rows()
        .filter((row) => 'principal' in row && row.principal)
        .map(({ level }) => level),
    ).toEqual([0, 1, 2]);
    // With every position scored alike, the first reply refutes each move but the first.
    expect(rows()[0]).toMatchObject({ minimaxNodes: 1 + 20 + 400, alphaBetaNodes: 1 + 20 + 20 + 19 });
  });

  it('closes a node, opens another to show its cut-off, and unfolds the rest', async () => {
    const { rows, toggle, outline } = await openTree();
    await toggle(rows()[1]?.path);
    await toggle(rows()[2]?.path);
    expect(outline()).toEqual(['0max', '1min', '1min', '2leaf', '2leaf cut', '2leaf cut', '2+17 cut', '1min', '1+17']);
    await toggle(rows().at(-1)?.path);
    expect(outline().filter((row) => row === '1min')).toHaveLength(20);
  });
});
