import { Chess } from 'chess.js';
import fc from 'fast-check';

const COMMENTS = [
  '{Good.}',
  '{ [%eval 0.31] [%clk 0:03:00] }',
  '{A long remark that mentions 1. e4, 1-0, (brackets), 50 % and [Event "x"] and so has to be wrapped somewhere.}',
  '{First paragraph.\n\nSecond\nparagraph.}',
  '{\nr . b q\np p . .\n. . n .\n. . . .\n}',
  '{}',
  '; to the end of the line\n',
];
const GLYPHS = ['!', '?!', ' $14', '$2', ' +-', ' ±'];
const SPACES = [' ', ' ', ' ', '  ', '\n', '\t'];

/** A legal game, played by chess.js, with comments, glyphs and variations, numbered and spaced carelessly. */
export const annotatedGame: fc.Arbitrary<string> = fc.infiniteStream(fc.noBias(fc.nat(9999))).map((numbers) => {
  const below = (limit: number): number => (numbers.next().value as number) % limit;
  const pick = (items: readonly string[]): string => items[below(items.length)] ?? '';
  const line = (fen: string, plies: number, depth: number): string => {
    const chess = new Chess(fen);
    let text = below(8) === 0 ? pick(COMMENTS) : '';
    for (let ply = 0; ply < plies && !chess.isGameOver(); ply++) {
      const before = chess.fen();
      const dots = chess.turn() === 'w' ? '.' : '...';
      if (ply === 0 || below(2) === 0) text += `${chess.moveNumber()}${dots}${pick(['', ' '])}`;
      text += chess.move(pick(chess.moves())).san + (below(5) === 0 ? pick(GLYPHS) : '') + pick(SPACES);
      if (below(4) === 0) text += pick(COMMENTS) + pick(SPACES);
      if (depth < 2 && below(6) === 0) text += `(${line(before, 1 + below(3), depth + 1)})${pick(SPACES)}`;
    }
    return text;
  };
  return `[Event "Test"]${pick(SPACES)}[White "A"]${pick(SPACES)}${line(new Chess().fen(), 1 + below(12), 0)}*\n`;
});
