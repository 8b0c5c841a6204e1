import { describe, expect, it } from 'vitest';
import { cornerOf, squareAt } from '../../../src/webview/board/geometry';
import { makeDraft, parseDraft, placeTyped } from '../../../src/webview/setup/position';

describe('a position being set up', () => {
  it.each([
    ['r3k2r/8/8/3pP3/8/8/8/R3K2R b Kq d6 3 9', 'r3k2r/8/8/3pP3/8/8/8/R3K2R b Kq - 0 1'],
    ['1rk3r1/8/8/8/8/8/8/1RK3R1 w Gb - 0 1', '1rk3r1/8/8/8/8/8/8/1RK3R1 w Kq - 0 1'],
    ['4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 1', '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1'],
  ])('keeps of %s the castling that its rooks allow', (fen, expected) => {
    expect(makeDraft(parseDraft(fen))).toBe(expected);
  });

  it('takes typed pieces, and names a word that is none', () => {
    const { pieces } = parseDraft('8/8/8/8/3Q4/8/8/8 w');
    expect(placeTyped(pieces, 'Ke1, bb2 -d4')).toEqual({
      pieces: new Map([
        ['e1', 'K'],
        ['b2', 'b'],
      ]),
    });
    expect(placeTyped(pieces, 'Ke1 Ke9')).toEqual({ error: expect.stringMatching(/^Ke9 /) });
  });
});

describe('the geometry of the board', () => {
  it("puts a1 at White's bottom left and at Black's top right", () => {
    expect([cornerOf('a1', 'white'), cornerOf('a1', 'black')]).toEqual([
      { x: 0, y: 7 },
      { x: 7, y: 0 },
    ]);
    expect([squareAt({ x: 7.9, y: 0.1 }, 'black'), squareAt({ x: 8, y: 0 }, 'black')]).toEqual(['a1', undefined]);
  });
});
