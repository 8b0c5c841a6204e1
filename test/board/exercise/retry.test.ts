import { describe, expect, it, vi } from 'vitest';
import { readReview } from '../../../src/analysis/read-review';
import { parseGame } from '../../../src/pgn/read/parse';
import { MemoryBoard } from '../memory-board';
import { scoreMoves } from '../scripted-engine';

const GAME = '1. e4 {[%eval 0.2]} f6 {[%eval 1.5]} 2. d4 {[%eval 1.5]} g5 {[%eval #1]} 3. Qh5# 1-0';

/** Retries Black's moves with an engine that gives each move the score in `scores`, and plays the best of them. */
async function retry(text: string, scores: Record<string, number>) {
  const board = await MemoryBoard.open(text);
  await board.send({ type: 'retry', color: 'black' });
  scoreMoves(board.engines, scores, 900);
  const said = async () => {
    await vi.waitUntil(() => board.view.exercise?.stage !== 'judging', { interval: 1 });
    return `${board.view.exercise?.title}. ${board.view.exercise?.detail}`;
  };
  const again = () => board.send({ type: 'exercise', action: 'again' });
  return { board, said, again, answer: (move: string) => board.type(move).then(said) };
}

describe('retrying mistakes', () => {
  it('judges each answer against the best move, and counts those solved', async () => {
    const { board, said, again, answer } = await retry(GAME, { e7e5: 20, c7c5: 40, f7f6: 140, g7g5: 150, e7e6: 150 });
    expect(board.view).toMatchObject({ engine: null, exercise: { count: '1 of 2', detail: '1... f6 was a mistake.' } });
    expect(await answer('f6')).toMatch(/^1\.\.\. f6 was the move in the game/);
    await again();
    expect(await answer('g5')).toMatch(/^1\.\.\. g5 is not it/);
    await again();
    expect([await answer('c5'), board.view.position.turn]).toEqual(['Solved. 1... c5 is as good as 1... e5.', 'white']);
    await board.send({ type: 'exercise', action: 'next' });
    await board.send({ type: 'exercise', action: 'solution' });
    expect(await said()).toMatch(/^The solution\. The move is 2\.\.\. e5/);
    await board.send({ type: 'exercise', action: 'next' });
    expect([board.view.exercise?.detail, board.text]).toEqual(['You found a better move in 1 of 2.', GAME]);
  });

  it("does not praise a move that its own engine finds worse than the game's, whatever the file's scores say", async () => {
    const { answer } = await retry(GAME, { e7e5: 520, f7f6: 530, c7c5: 542 });
    expect(await answer('c5')).toMatch(/^1\.\.\. c5 is no better than 1\.\.\. f6\./);
  });

  it("accepts a move that beats the review's score for the game's move, where a short search misses that loss", async () => {
    const { answer } = await retry(GAME, { e7e5: 20, f7f6: 35, c7c5: 45 });
    expect(await answer('c5')).toMatch(/^Solved/);
  });

  it("takes the review's better move for the solution", async () => {
    const { answer } = await retry(GAME.replace('2. d4', '{Mistake. c6 was best.} (1... c6) 2. d4'), { e7e5: 20 });
    expect(await answer('c6')).toBe('Solved. 1... c6 is right.');
  });

  it('covers the text, which may name the better move, until it ends', async () => {
    const { board } = await retry(GAME, {});
    await board.send({ type: 'exercise', action: 'stop' });
    expect(board.uncovered).toBe(1);
  });

  it('leaves out positions that were already lost, and says so', async () => {
    const lost = GAME.replaceAll('1.5', '3.6');
    expect(readReview(parseGame(lost)).moves.filter(({ verdict }) => verdict)).toHaveLength(2);
    const { board } = await retry(lost, {});
    expect(board.view.exercise?.count).toBe('1 of 1');
    await board.send({ type: 'exercise', action: 'next' });
    expect(board.view.exercise?.detail).toContain('Left out: 1 move in positions that were already lost.');
  });

  it('goes on at the same question after a reload', async () => {
    const first = await retry(GAME, { e7e5: 20 });
    await first.answer('e5');
    await first.board.send({ type: 'exercise', action: 'next' });
    const board = await first.board.reload();
    expect(board.view).toMatchObject({ review: null, exercise: { count: '2 of 2', stage: 'asking' } });
    await board.send({ type: 'exercise', action: 'next' });
    expect(board.view.exercise?.detail).toBe('You found a better move in 1 of 2.');
  });

  it('drops a judgement that arrives after the question was skipped', async () => {
    const board = await MemoryBoard.open(GAME);
    await board.send({ type: 'retry', color: 'black' });
    await board.type('e5');
    await board.send({ type: 'exercise', action: 'next' });
    board.engines.searches.at(-1)?.finish(10, 20);
    await board.send({ type: 'prefer', preferences: {} });
    expect(board.view.exercise).toMatchObject({ stage: 'asking', count: '2 of 2' });
  });
});
