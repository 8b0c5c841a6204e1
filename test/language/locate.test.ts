import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { locate, seemsToShowChess } from '../../src/language/locate';
import { MemoryDocument } from './memory-document';

/** The FEN, or the error, for a cursor at the `|` in `text`. */
function atCursor(text: string, layout = 'pgn') {
  const document = new MemoryDocument(text.replace('|', ''), layout);
  const found = locate(document, text.indexOf('|'));
  return found && ('error' in found ? found.error : makeFen(found.start.playAll(found.moves)));
}

function fenAfter(...sans: string[]): string {
  const game = new Chess();
  for (const san of sans) game.move(san);
  return game.fen();
}

describe('the position at the cursor', () => {
  const cases: [name: string, text: string, moves: string[]][] = [
    ["is the game's start among its tags", '[Event "C|lub"]\n\n1. e4 *', []],
    ['follows the move that a comment is about', '1. e4 {a go|od start} e5 *', ['e4']],
    ['is where a variation branches, before its first move', '1. e4 e5 ({o|r} 1... c5) *', ['e4']],
    ['is back on the main line after a variation', '1. e4 e5 (1... c5) | 2. Nf3 *', ['e4', 'e5']],
    ['belongs to the game that holds the cursor', '1. e4 *\n\n[Event "B"]\n\n1. d4 d5 |*', ['d4', 'd5']],
  ];
  for (const [name, text, moves] of cases) it(name, () => expect(atCursor(text)).toBe(fenAfter(...moves)));

  it('is the FEN on its line, and not one on another line', () => {
    expect(atCursor(`fe|n = "${fenAfter('c4')}"`, 'none')).toBe(fenAfter('c4'));
    expect(atCursor(`x |= 1\nfen = "${fenAfter('c4')}"`, 'none')).toBe(undefined);
  });

  it('is refused, with the cause, in a game that has no usable start', () => {
    expect(atCursor('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"]\n\n1. K|a2 *')).toMatch(/Black has no king/);
    expect(atCursor('[Variant "Atomic"]\n\n1. e|4 *')).toMatch(/Atomic.*not supported/);
  });
});

describe('a move in a chess fence', () => {
  const fence = (contents: string) => `# Notes\r\n\r\n\`\`\`chess\r\n${contents}\r\n\`\`\`\r\n`;

  it.each([
    ['1. e4 e|5 2. Nf3', ['e4', 'e5']],
    ['moves: e4 e|5 Nf3\r\narrows: f3->e5', ['e4', 'e5']],
    [`moves: e5\r\n  N|f3 Nc6\r\nfen: ${fenAfter('e4')}`, ['e4', 'e5', 'Nf3']],
    [`${fenAfter('d4')}\r\nmoves: g8|f6 c2c4`, ['d4', 'Nf6']],
    ['size: 200\r\npgn: 1. e4 (1. d4 d|5) e5', ['d4', 'd5']],
  ])('has its position in %j', (contents, moves) => {
    expect(atCursor(fence(contents), 'markdown')).toBe(fenAfter(...moves));
  });

  it('is not a square of an arrow', () => {
    expect(atCursor(fence('moves: e4\r\narrows: e7->e|5'), 'markdown')).toBeUndefined();
  });
});

it.each([
  [true, 'pgn', '1. e4 e5 *'],
  [true, 'plain', 'const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";'],
  [false, 'plain', 'See /usr/share/doc/a/b/c/d/e/f, of 1/2/2024.'],
  [false, 'plain', `${'\n'.repeat(20_000)}6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1`],
])('seems to show chess: %s, case %#', (expected, layout, text) => {
  expect(seemsToShowChess(new MemoryDocument(text, layout), 0)).toBe(expected);
});
