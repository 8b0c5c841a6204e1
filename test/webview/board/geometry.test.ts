import { describe, expect, it } from 'vitest';
import { cornerOf, squareAt } from '../../../src/webview/board/geometry';

describe('the geometry of the board', () => {
  it("puts a1 at White's bottom left and at Black's top right", () => {
    expect([cornerOf('a1', 'white'), cornerOf('a1', 'black')]).toEqual([
      { x: 0, y: 7 },
      { x: 7, y: 0 },
    ]);
    expect([squareAt({ x: 7.9, y: 0.1 }, 'black'), squareAt({ x: 8, y: 0 }, 'black')]).toEqual(['a1', undefined]);
  });
});
