import { describe, expect, it } from 'vitest';
import type { SetupChange } from '../../src/board/protocol';
import { makeFen, positionOf } from '../../src/chess/fen/fen';
import { MemoryBoard } from './memory-board';

async function setUp(fen?: string): Promise<MemoryBoard> {
  const board = await MemoryBoard.open('1. e4 e5 *');
  await (fen ? board.send({ type: 'load', text: fen }) : board.click('e4'));
  await board.send({ type: 'set-up' });
  return board;
}

async function edited(fen: string, text: string): Promise<string> {
  const board = await setUp(fen);
  await board.send({ type: 'type-setup', text });
  return board.view.setup?.fen ?? '';
}

describe('a position being set up', () => {
  it.each([
    'r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9',
    '4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 41',
    '4k3/8/8/8/8/8/8/RR2K3 w B - 7 30',
    '4k3/8/8/8/8/8/8/RR2K3 w Q - 0 1',
    '1rk3r1/8/8/8/8/8/8/1RK3R1 w Gb - 0 1',
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1',
  ])('keeps all of %s that was not touched', async (fen) => {
    const withKnight = fen.replace(/^([^/]+\/[^/]+\/)8/, '$1n7');
    expect(withKnight).not.toBe(fen);
    expect(makeFen(positionOf(await edited(fen, 'na6')), 'shredder')).toBe(makeFen(positionOf(withKnight), 'shredder'));
  });

  it.each([
    ['4k3/8/8/8/8/8/8/RR2K3 w B - 0 1', '-b1', '4k3/8/8/8/8/8/8/R3K3 w - - 0 1'],
    ['4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1', '-e1 Kf1', '4k3/8/8/8/8/8/8/R4K1R w - - 0 1'],
    ['4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9', '-d5', '4k3/8/8/4P3/8/8/8/4K3 w - - 0 9'],
  ])('drops from %s the right that %s takes away, and gives it to no other piece', async (fen, typed, expected) => {
    expect(await edited(fen, typed)).toBe(expected);
  });

  it('is made piece by piece, and refused while it is impossible or a word is no piece', async () => {
    const board = await setUp();
    const changes: SetupChange[] = [
      { kind: 'clear' },
      { kind: 'toggle', square: 'e2', letter: 'K' },
      { kind: 'move', from: 'e2', to: 'e1' },
      { kind: 'toggle', square: 'd4', letter: 'q' },
      { kind: 'toggle', square: 'd4', letter: 'q' },
      { kind: 'toggle', square: 'h1', letter: 'R' },
      { kind: 'castling', letter: 'K', isAllowed: true },
      { kind: 'turn', turn: 'white' },
      { kind: 'number', fullmoves: 12 },
      { kind: 'en-passant', square: 'd6' },
    ];
    for (const change of changes) await board.send({ type: 'change-setup', change });
    for (const text of ['Pe5, pd5', 'ke8 Ke9', 'ke8']) await board.send({ type: 'finish-setup', text });
    expect(board.messages.flatMap((message) => (message.type === 'answer' && message.error) || [])).toEqual([
      'Black has no king.',
      expect.stringMatching(/^Ke9 /),
    ]);
    expect(board.view).toMatchObject({ setup: null, position: { fen: '4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 12' } });
  });

  it('outlasts a click in the text, and leaves the board in its game if nothing was changed', async () => {
    const board = await setUp();
    await board.click('e5');
    expect(board.view.setup?.turn).toBe('black');
    await board.send({ type: 'finish-setup', text: '' });
    expect([board.view.setup, board.move]).toEqual([null, '1. e4']);
  });
});
