import { describe, expect, it } from 'vitest';
import { arrowOf, makeDiagram } from '../../src/chess/diagram';
import { positionOf } from '../../src/chess/fen/fen';
import { NULL_MOVE, parseUci } from '../../src/chess/move';
import { Position } from '../../src/chess/position';
import { describeScore } from '../../src/chess/score';

const ENDING = positionOf('7k/8/8/8/8/8/P7/4K2R b K - 0 1');

const pieces = (svg: string) =>
  [...svg.matchAll(/<use href="#plyline-(\w+)" x="(\d+)" y="(\d+)"/g)].map(([, id, x, y]) => `${id} ${x} ${y}`);

describe('the diagram', () => {
  it('puts each piece on its square, from either side', () => {
    expect(pieces(makeDiagram(ENDING))).toEqual(['wk 160 280', 'wr 280 280', 'wp 0 240', 'bk 280 0']);
    expect(pieces(makeDiagram(ENDING, { orientation: 'black' }))).toEqual([
      'wk 120 0',
      'wr 0 0',
      'wp 280 40',
      'bk 0 280',
    ]);
  });

  it('holds one balanced drawing of each kind of piece, in a fraction of what a hover allows', () => {
    const svg = makeDiagram(Position.start());
    expect(svg).toMatch(/<metadata>[^<]*Cburnett[^<]*CC BY-SA 3\.0/);
    expect(new Set(svg.match(/<g id="plyline-\w+"><g /g)).size).toBe(12);
    expect(svg.match(/<g\b/g)?.length).toBe(svg.match(/<\/g>/g)?.length);
    expect(svg.length).toBeLessThan(25_000);
  });

  it('marks a king in check', () => {
    expect(makeDiagram(ENDING)).toMatch(/<circle cx="300" cy="20"[^>]*plyline-check/);
    expect(makeDiagram(Position.start())).not.toContain('plyline-check');
  });

  it("points a castling arrow at the king's new square, and draws none for a pass", () => {
    const castling = parseUci(positionOf('k7/8/8/8/8/8/8/4K2R w K - 0 1').legalMoves(), 'e1g1');
    expect(arrowOf(castling)).toEqual({ from: 4, to: 6 });
    expect(arrowOf(NULL_MOVE)).toBeUndefined();
  });

  it('turns an arrow with the board', () => {
    const arrows = [{ from: 8, to: 24 }];
    expect(makeDiagram(ENDING, { arrows })).toContain('translate(20 260) rotate(-90.0)');
    expect(makeDiagram(ENDING, { arrows, orientation: 'black' })).toContain('translate(300 60) rotate(90.0)');
  });

  it.each([
    [{ cp: 0 }, 'white', 160, 160],
    [{ mate: 3 }, 'white', 0, 320],
    [{ mate: -3 }, 'white', 320, 0],
    [{ cp: 300 }, 'white', 80, 240],
    [{ cp: 300 }, 'black', 0, 240],
  ] as const)("fills the bar for %j from White's end, seen by %s", (score, orientation, y, height) => {
    expect(makeDiagram(ENDING, { score, orientation })).toContain(
      `y="${y}" width="14" height="${height}" fill="#fafafa"`,
    );
  });
});

it.each([
  [{ cp: -34 }, 'The position is about equal'],
  [{ cp: 35 }, 'White is slightly better'],
  [{ cp: -80 }, 'Black is better'],
  [{ cp: 150 }, 'White is clearly better'],
  [{ cp: -900 }, 'Black is winning'],
  [{ mate: -3 }, 'Black mates in 3'],
])('puts %j into words', (score, words) => {
  expect(describeScore(score)).toBe(words);
});
