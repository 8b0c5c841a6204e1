import { describe, expect, it } from 'vitest';
import { gamesOf } from '../../src/language/document-games';
import { MemoryDocument } from '../language/memory-document';
import { MemoryBoard } from './memory-board';

const { open } = MemoryBoard;

const ENDING = '4k3/8/8/8/8/8/8/4K2R w K - 0 1';
const numbered = (count: number, moves: string) =>
  Array.from({ length: count }, (_, index) => `[White "P${index}"]\r\n\r\n${moves}\r\n\r\n`).join('');

describe('the board and the text', () => {
  it('acts on the text as it is, however soon after an edit', async () => {
    const board = await open('1. e4 e5 2. Nf3 *');
    await board.click('e5');
    board.document.replace('1. e4', '{A long introduction} 1. e4');
    await board.here({ type: 'glyph', nag: 1 });
    expect(board.text).toBe('{A long introduction} 1. e4 e5! 2. Nf3 *');
  });

  it('stays on its move when over a thousand edits come as one', async () => {
    const board = await open(numbered(400, '1. e4 {a} e5 {b} 2. Nf3 {c} *'));
    await board.click('e5', 'P250');
    await board.type('f4');
    const comments = [...board.text.matchAll(/ \{.\}/g)];
    board.document.edit(...comments.map(({ index }) => ({ start: index, end: index + 4, text: '' })));
    await board.send({ type: 'keep-explored' });
    expect(board.text).toContain('[White "P250"]\r\n\r\n1. e4 e5 2. Nf3 (2. f4) *');
    expect(board.view.game?.index).toBe(250);
  });

  it('goes as many games on as the key was pressed, though the page has not caught up', async () => {
    const board = await open(numbered(5, '1. e4 *'));
    await Promise.all([1, 2, 3].map(() => board.send({ type: 'step-game', by: 1 })));
    expect([board.view.game?.index, board.cursor]).toEqual([3, board.text.indexOf('[White "P3"]')]);
  });

  it('flips twice for two presses, though the page has not caught up', async () => {
    const board = await open('1. e4 *');
    await Promise.all([board.send({ type: 'flip' }), board.send({ type: 'flip' })]);
    const seen = board.messages.flatMap(
      (message) => (message.type === 'view' && message.parts.preferences?.orientation) || [],
    );
    expect(seen).toEqual(['white', 'black', 'white']);
  });

  it('keeps the explored line when other games have pushed its own out of memory', async () => {
    const board = await open(numbered(40, '1. e4 e5 *'));
    await board.type('d4');
    for (let index = 0; index < 40; index++) gamesOf(board.document).gameAt(index);
    await board.click('e5');
    expect([board.move, board.view.position.explored?.moves]).toMatchObject(['1... e5', [{ san: 'd4' }]]);
  });

  it('refuses to write to a read-only editor, and keeps the line', async () => {
    const board = await open('1. e4 *');
    board.document.isReadOnly = true;
    await board.type('d4');
    await board.send({ type: 'keep-explored' });
    expect([board.notices, board.view.position.explored?.ply]).toEqual([
      [{ kind: 'warning', text: 'It is read-only.' }],
      1,
    ]);
  });

  it("reads, shows and writes moves in the game's own letters", async () => {
    const board = await open('1. e4 e5 2. Sf3 Sc6 3. Lb5 *');
    await board.click('Sc6');
    await board.type('Lc4', 'Sf6');
    expect([board.view.position.explored?.moves, board.view.game?.blocks[1]]).toMatchObject([
      [{ san: 'Lc4' }, { san: 'Sf6' }],
      { white: { san: 'Sf3' } },
    ]);
    await board.send({ type: 'keep-explored' });
    expect(board.text).toBe('1. e4 e5 2. Sf3 Sc6 3. Lb5 (3. Lc4 Sf6) *');
  });
});

describe('a position from no game', () => {
  it('keeps its explored line on a click in the same FEN, and not in another', async () => {
    const board = await open(new MemoryDocument(`${ENDING}\n7k/8/8/8/8/8/8/K6Q b - - 0 1`, 'none'));
    await board.type('Rh7', 'Kd8');
    await board.click('4K2R');
    expect(board.view.position).toMatchObject({ fen: ENDING, explored: { moves: [{ san: 'Rh7' }, { san: 'Kd8' }] } });
    await board.click('K6Q');
    expect(board.view.position.explored).toBeUndefined();
  });

  it('keeps its arrows through a step and a reload', async () => {
    const board = await open('*');
    await board.send({ type: 'load', text: ENDING });
    await board.type('@h1h8', 'Kd2');
    expect(board.view.position.shapes).toEqual([]);
    await board.send({ type: 'step', direction: 'back' });
    expect((await board.reload()).view.position).toMatchObject({ fen: ENDING, shapes: [{ from: 'h1', to: 'h8' }] });
  });

  it('that is in no text outlasts a change of tab, also after a reload, but not a click in the text', async () => {
    let board = await open('1. e4 e5 *');
    await board.send({ type: 'load', text: ENDING });
    for (const _ of ['before', 'after']) {
      board.board.followCursor({ document: board.document, offset: () => 4, cause: 'tab' });
      await board.settle();
      expect(board.view.position.fen).toBe(ENDING);
      board = await board.reload();
    }
    await board.click('e5');
    expect(board.move).toBe('1... e5');
  });

  it('that is in a text gives way to another tab', async () => {
    const board = await open(new MemoryDocument(ENDING, 'none'));
    board.board.followCursor({ document: new MemoryDocument('1. e4 *'), offset: () => 4, cause: 'tab' });
    await board.settle();
    expect(board.move).toBe('1. e4');
  });
});
