import { expect, test } from 'vitest';
import { judge } from '../../src/analysis/verdict';
import { type Score, scoreFor } from '../../src/chess/score';

// From a level position, winning chances drop by 0.1, 0.2 and 0.3 at 54.5, 110.1 and 168.1 centipawns.
test.each<[Score, Score, string | undefined]>([
  [{ cp: 0 }, { cp: -54 }, undefined],
  [{ cp: 0 }, { cp: -55 }, 'inaccuracy'],
  [{ cp: 0 }, { cp: -110 }, 'inaccuracy'],
  [{ cp: 0 }, { cp: -111 }, 'mistake'],
  [{ cp: 0 }, { cp: -168 }, 'mistake'],
  [{ cp: 0 }, { cp: -169 }, 'blunder'],
  [{ cp: 1500 }, { cp: 900 }, undefined],
  [{ cp: -700 }, { mate: -3 }, 'blunder'],
  [{ cp: -701 }, { mate: -3 }, 'mistake'],
  [{ cp: -999 }, { mate: -3 }, 'mistake'],
  [{ cp: -1000 }, { mate: -3 }, 'inaccuracy'],
  [{ mate: 2 }, { cp: 700 }, 'blunder'],
  [{ mate: 2 }, { cp: 701 }, 'mistake'],
  [{ mate: 2 }, { cp: 1000 }, 'inaccuracy'],
  [{ mate: 2 }, { mate: -9 }, 'blunder'],
  [{ mate: 2 }, { mate: 9 }, undefined],
  [{ mate: -9 }, { mate: -1 }, undefined],
  [{ mate: -9 }, { cp: -500 }, undefined],
  [{ cp: 300 }, { mate: 4 }, undefined],
])('from %j to %j is %s for either side', (before, after, verdict) => {
  expect(judge(before, after, 'white')).toBe(verdict);
  expect(judge(scoreFor('black', before), scoreFor('black', after), 'black')).toBe(verdict);
});
