import { describe, expect, it } from 'vitest';
import { emphasisOf } from '../../src/pgn/emphasis';
import { parseGame } from '../../src/pgn/read/parse';

function read(text: string, within = { start: 0, end: text.length }) {
  const { strong, faint } = emphasisOf(parseGame(text), within);
  const [moves, dimmed] = [strong, faint].map((ranges) => ranges.map(({ start, end }) => text.slice(start, end)));
  return { moves, dimmed };
}

describe('emphasis', () => {
  it('dims commands, with the braces and the move number that only they need', () => {
    const text = '1. e4 { [%eval 0.2]\r\n[%clk 0:03:00] } 1... e5 {Solid [%clk 0:02:59]} 2. f4 {Bold} 2... d5 *';
    expect(read(text)).toEqual({
      moves: ['e4', 'e5', 'f4', 'd5'],
      dimmed: ['{ [%eval 0.2]\r\n[%clk 0:03:00] }', '[%clk 0:02:59]', '1...'],
    });
  });

  it("dims the mark and a match program's notes, and leaves variations as they are", () => {
    const text =
      '[White "A"]\n[Plyline "3:x"]\n\n1. e4 {+0.31/18 2.1s} (1. d4 {[%eval 0.1]}) 1... e5 {+0.3 is too kind} *';
    expect(read(text)).toEqual({
      moves: ['e4', 'e5'],
      dimmed: ['[Plyline "3:x"]', '{+0.31/18 2.1s}', '{[%eval 0.1]}'],
    });
  });

  it('keeps to the part that is asked for', () => {
    expect(read('1. e4 {[%clk 0:03:00]} e5 2. f4 {[%clk 0:02:00]} *', { start: 0, end: 10 })).toEqual({
      moves: ['e4'],
      dimmed: ['{[%clk 0:03:00]}'],
    });
  });
});
