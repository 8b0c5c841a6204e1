import { describe, expect, it } from 'vitest';
import { runInSlices } from '../../src/text/steps';

describe('runInSlices', () => {
  it('lets other work run before a long job ends', async () => {
    let otherWorkRan = false;
    function* job(): Generator<void, string> {
      while (!otherWorkRan) yield;
      return 'done';
    }
    setImmediate(() => {
      otherWorkRan = true;
    });
    expect(await runInSlices(job(), () => false)).toBe('done');
  });

  it('drops a job that has gone stale', async () => {
    let steps = 0;
    function* endless(): Generator<void, string> {
      for (; ; steps++) yield;
    }
    expect(await runInSlices(endless(), () => steps > 10)).toBeUndefined();
  });
});
