import { expect, test } from 'vitest';
import { batchSize } from '../../../src/extension/engines/batch-size';

test('a batch alone fills the machine, and so does a second on a small one', () => {
  expect([batchSize(32, 1, 0), batchSize(8, 4, 8)]).toEqual([32, 8]);
});

test.each([1, 16, 64])('eight batches and a board of %i threads stay well within 120 memories', (threads) => {
  for (const cores of [16, 32, 256]) {
    let engines = 0;
    for (let batch = 0; batch < 8; batch++) engines += batchSize(cores, threads, engines);
    expect(2 * engines + threads + 1).toBeLessThanOrEqual(112);
  }
});
