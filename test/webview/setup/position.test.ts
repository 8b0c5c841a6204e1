import { describe, expect, it } from 'vitest';
import { makeFen, positionOf } from '../../../src/chess/fen/fen';
import { cornerOf, squareAt } from '../../../src/webview/board/geometry';
import { makeSetup, parseSetup, placeTyped } from '../../../src/webview/setup/position';

describe('a position being set up', () => {
  const edited = (fen: string, typed: string) => {
    const position = parseSetup(fen);
    return makeSetup({ ...position, ...placeTyped(position.pieces, typed) });
  };

  it.each([
    'r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9',
    '4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 41',
    '4k3/8/8/8/8/8/8/RR2K3 w B - 7 30',
    '4k3/8/8/8/8/8/8/RR2K3 w Q - 0 1',
    '1rk3r1/8/8/8/8/8/8/1RK3R1 w Gb - 0 1',
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1',
  ])('keeps all of %s that was not touched', (fen) => {
    const withKnight = fen.replace(/^([^/]+\/[^/]+\/)8/, '$1n7');
    expect(withKnight).not.toBe(fen);
    expect(makeFen(positionOf(edited(fen, 'na6')), 'shredder')).toBe(makeFen(positionOf(withKnight), 'shredder'));
  });

  it.each([
    ['4k3/8/8/8/8/8/8/RR2K3 w B - 0 1', '-b1', '4k3/8/8/8/8/8/8/R3K3 w - - 0 1'],
    ['4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1', '-e1 Kf1', '4k3/8/8/8/8/8/8/R4K1R w - - 0 1'],
    ['4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9', '-d5', '4k3/8/8/4P3/8/8/8/4K3 w - - 0 9'],
  ])('drops from %s the right that %s takes away, and gives it to no other piece', (fen, typed, expected) => {
    expect(edited(fen, typed)).toBe(expected);
  });

  it('takes typed pieces, and names a word that is none', () => {
    const { pieces } = parseSetup('8/8/8/8/3Q4/8/8/8 w');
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
