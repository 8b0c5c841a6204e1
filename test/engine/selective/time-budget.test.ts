import { expect, it } from 'vitest';
import { TimeBudget } from '../../../src/engine/selective/time-budget';

const CLOCK = { remainingMs: 60_000, incrementMs: 600 };

/** The latest time, to 10 ms, at which another depth is begun after these results. */
function patience(results, bestShare = 0.7) {
  for (let elapsedMs = 0; ; elapsedMs += 10) {
    const budget = new TimeBudget(CLOCK);
    const answers = results.map(([move, score]) =>
      budget.allowsAnotherDepth(elapsedMs, { score, moves: [move] }, bestShare),
    );
    if (!answers.at(-1)) return elapsedMs;
  }
}

const steady = Array.from({ length: 6 }, () => [1, 20]);

it('thinks longer when the best move changes, its score falls or it has rivals', () => {
  expect(patience([...steady, [2, 20]])).toBeGreaterThan(1.5 * patience(steady));
  expect(patience([...steady, [1, -80]])).toBeGreaterThan(1.5 * patience(steady));
  expect(patience(steady, 0.3)).toBeGreaterThan(1.5 * patience(steady));
});

it.each([
  { remainingMs: 3000, incrementMs: 60, moves: 300 },
  { remainingMs: 100, incrementMs: 5000, moves: 300 },
  { remainingMs: 60_000, incrementMs: 0, movesToGo: 5, moves: 5 },
])('keeps its reserve even if every search runs to its deadline: %o', ({ moves, ...clock }) => {
  for (let move = 0; move < moves; move++) {
    clock.remainingMs -= new TimeBudget(clock).deadlineMs;
    expect(clock.remainingMs).toBeGreaterThan(40);
    clock.remainingMs += clock.incrementMs;
    if (clock.movesToGo) clock.movesToGo--;
  }
});
