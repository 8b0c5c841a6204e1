import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { WebviewMessage } from '../../src/board/protocol';
import { parseGame } from '../../src/pgn/read/parse';
import { splitGames } from '../../src/pgn/read/split';
import { hasErrors } from '../../src/pgn/tree';
import { MemoryBoard } from './memory-board';

const FILE = [
  '[White "Ann"]\n\n1. e4 {[%eval 0.2]} e5 (1... c5 2. Nf3 (2. c3 d5) d6) 2. Nf3 ; a remark\nNc6 1-0\n\n',
  '[White "Bob"]\n\n{First\nrow} 1. d4 d5 2. c4 (2. Bf4 Nf6 (2... c5)) *\n\n',
  '[White "Cy"]\n[FEN "4k3/P7/8/8/8/8/8/R3K3 w Q - 0 40"]\n\n40. O-O-O *\n',
]
  .join('')
  .replaceAll('\n', '\r\n');

/** What a key or a drag sends, for the position that the page shows at that moment. */
function requestsFor({ view: { position } }: MemoryBoard, choice: number): WebviewMessage[] {
  const positionId = position.id;
  const move = position.legalMoves[choice % position.legalMoves.length]?.uci ?? '';
  return [
    ...(['forward', 'forward', 'back', 'last', 'next-variation'] as const).map((direction) => ({
      type: 'step' as const,
      direction,
    })),
    { type: 'step-game', by: choice % 2 ? 1 : -1 },
    { type: 'play', positionId, moves: [move], ply: 1 },
    { type: 'add-line', positionId, moves: [move] },
    { type: 'glyph', positionId, nag: (choice % 6) + 1 },
    { type: 'comment', positionId, text: choice % 3 ? `Note ${choice}` : '' },
    { type: 'type-move', text: '@e2e4' },
    ...(['promote', 'delete-variation', 'delete-continuation'] as const).map((type) => ({ type, positionId })),
    ...(['keep-explored', 'undo', 'redo'] as const).map((type) => ({ type })),
  ];
}

it('keeps a file sound under any run of keys, pressed faster than the page is told, and undoes them all', async () => {
  let changed = 0;
  const keys = fc.array(fc.tuple(fc.nat(999), fc.nat(999), fc.boolean()), { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(keys, async (presses) => {
    const board = await MemoryBoard.open(FILE);
    for (const [key, choice, waits] of presses) {
      const requests = requestsFor(board, choice);
      const sent = board.send(requests[key % requests.length] as WebviewMessage);
      if (waits) await sent;
    }
    await board.settle();
    if (board.text !== FILE) changed++;
    const games = splitGames(board.text).map(({ start, end }) => parseGame(board.text.slice(start, end)));
    expect(games.map(hasErrors)).toEqual([false, false, false]);
    expect(board.notices.filter(({ text }) => /failed|meanwhile|changed since/.test(text))).toEqual([]);
    for (const _ of presses) await board.send({ type: 'undo' });
    expect(board.text).toBe(FILE);
    board.board.dispose();
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
  expect(changed).toBeGreaterThan(12);
});
