import { describe, expect, it } from 'vitest';
import type { Direction } from '../../src/board/protocol';
import { PAGE_SIZE } from '../../src/board/view/move-list';
import { makePage } from '../../src/board/view/page';
import { MemoryBoard } from './memory-board';

const { open } = MemoryBoard;

/** The move on the board after each step. */
async function walk(board: MemoryBoard, ...directions: Direction[]): Promise<string> {
  const seen: string[] = [];
  for (const direction of directions) {
    await board.send({ type: 'step', direction });
    const { explored } = board.view.position;
    seen.push(board.move?.replace(/^\d+\.+ /, '') ?? `[${explored?.moves[explored.ply - 1]?.san}]`);
  }
  return seen.join(' ');
}

describe('stepping and playing', () => {
  it('walks into, between and out of variations', async () => {
    const board = await open('1. e4 e5 (1... c5 2. Nf3 d6) (1... e6 (1... c6)) 2. f4 *');
    expect(
      await walk(
        board,
        'forward',
        'forward',
        'next-variation',
        'last',
        'next-variation',
        'next-variation',
        'next-variation',
        'back',
      ),
    ).toBe('e4 e5 c5 d6 e6 c6 c6 e4');
    expect(board.view.position.forks.map(({ san }) => san)).toEqual(['e5', 'c5', 'e6', 'c6']);
  });

  it('follows the game where it can, and keeps an explored line while the board is elsewhere', async () => {
    const board = await open('1. e4 e5 (1... c5 2. Nf3) *');
    await board.type('e4', 'c5');
    expect(board.view.position.explored).toBeUndefined();
    await board.type('c3', '2... d5');
    expect(await walk(board, 'back', 'back', 'back')).toBe('[c3] c5 e4');
    await board.type('c5', 'c3');
    expect(await walk(board, 'forward')).toBe('[d5]');
    await board.send({ type: 'keep-explored' });
    expect(board.text).toBe('1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) *');
    expect(board.view.position).toMatchObject({ notes: { move: '2... d5' } });
  });

  it('finds the moves that were added after the end of a finished game', async () => {
    const board = await open('1. e4 e5 (1... e5 2. Nf3) 1-0');
    await board.type('e4', 'e5', 'Nf3');
    expect(board.view.position.notes).toMatchObject({ move: '2. Nf3', inVariation: true });
  });

  it('drops an edit that was meant for an earlier position', async () => {
    const board = await open('1. e4 e5 *');
    await board.type('e4');
    const positionId = board.view.position.id;
    await board.type('e5');
    await board.send({ type: 'glyph', positionId, nag: 4 });
    expect(board.text).toBe('1. e4 e5 *');
  });

  it('says so when the game already has a line', async () => {
    const board = await open('1. e4 e5 *');
    await board.send({ type: 'add-line', positionId: board.view.position.id, moves: ['e2e4', 'e7e5'] });
    expect([board.text, board.notices.map(({ text }) => text)]).toEqual([
      '1. e4 e5 *',
      ['The game already has this line.'],
    ]);
  });

  it('turns moves from a bare position into a game', async () => {
    const board = await open('*');
    await board.send({ type: 'load', text: '4k3/8/8/8/8/8/8/4K2R b K - 0 7' });
    await board.type('Kd7', 'O-O');
    await board.send({ type: 'keep-explored' });
    expect(board.text).toContain('[FEN "4k3/8/8/8/8/8/8/4K2R b K - 0 7"]\n\n7... Kd7 8. O-O *');
  });

  it.each([
    ['4k3/8/8/8/8/8/8/4K2R w K - 0 1', ['f1', 'g1', 'h1']],
    // On b1 the king reaches c1 by a plain move too, so castling takes the rook's square alone.
    ['4k3/8/8/8/8/8/8/RK6 w A - 0 1', ['a1', 'c1']],
  ])('offers each way to castle in %s once', async (fen, kingside) => {
    const board = await open('*');
    await board.send({ type: 'load', text: fen });
    const moves = board.view.position.legalMoves.filter(
      ({ from, to }) => ['e1', 'b1'].includes(from) && to[1] === '1' && to !== 'd1',
    );
    expect(moves.map(({ to }) => to).sort()).toEqual(kingside);
  });
});

describe('what the board shows of a game', () => {
  it('lays the main line out in pairs, with comments and variations between them', async () => {
    const { game } = (
      await open(
        '{Hi} 1. e4 {[%eval 0.3]} e5 2. Nf3!? $14 {Why [%clk 0:01:00]} (2. f4 {Bold} exf4 (2... d5) 3. Nf3) Nc6 1/2-1/2',
      )
    ).view;
    const rows = game?.blocks.map((block) =>
      block.kind === 'pair'
        ? `${block.number} ${block.white?.san ?? '…'}${block.white?.written ?? ''} ${block.black?.san ?? '…'}`
        : '>'.repeat(block.depth) +
          block.parts.map((part) => (typeof part === 'string' ? part : (part.number ?? '') + part.san)).join(' '),
    );
    expect(rows).toEqual([
      'Hi',
      '1 e4 e5',
      '2 Nf3!? += …',
      'Why',
      '>2.f4 Bold 2...exf4',
      '>>2...d5',
      '>3.Nf3',
      '2 … Nc6',
    ]);
    expect(game?.result).toBe('½–½');
  });

  it('gives clocks and material', async () => {
    const board = await open(
      '[White "?"][Black "B"][TimeControl "5400+30"]\n\n1. e4 {[%clk 0:09:05]} d5 {[%clk 1:00:00]} 2. exd5 {[%clk 0:00:07.5]} *',
    );
    await board.type('e4');
    expect(board.view.position.players).toMatchObject({
      white: { name: 'White', clock: '9:05' },
      black: { name: 'B', clock: '1:30:00' },
    });
    await board.type('d5', 'exd5');
    expect(board.view.position.players).toMatchObject({
      white: { clock: '0:07', surplus: ['pawn'], lead: 1 },
      black: { surplus: [], lead: 0 },
    });
  });
});

describe('a very large game', () => {
  it('goes to the webview a page at a time, and not again with each step', async () => {
    const board = await open(`${'Nf3 Nf6 Ng1 Ng8 '.repeat(25_000)}*`);
    await board.send({ type: 'step', direction: 'last' });
    expect(board.view.game?.earlier?.count).toBe(100_000 - PAGE_SIZE);
    const before = board.messages.length;
    await walk(board, 'back', 'back', 'forward');
    expect(
      board.messages.slice(before).filter((message) => message.type === 'view' && 'game' in message.parts),
    ).toEqual([]);
    expect(Math.max(...board.messages.map((message) => JSON.stringify(message).length))).toBeLessThan(100_000);
    await board.send({ type: 'go-to-move', id: board.view.game?.earlier?.id ?? 0 });
    expect(board.view.game?.later?.count).toBe(PAGE_SIZE / 2 + 1);
  });

  it('sends a position only together with the page that holds its move', async () => {
    const board = await open(`${'Nf3 Nf6 Ng1 Ng8 '.repeat(1000)}*`);
    const seen: boolean[] = [];
    board.onMessage = ({ type }) => {
      if (type === 'view')
        seen.push(new RegExp(`"id":${board.view.position.moveId}[,}]`).test(JSON.stringify(board.view.game)));
    };
    const jump = (ply: number) => board.send({ type: 'go-to-move', id: 4 * ply });
    await Promise.all([jump(3999), jump(5), jump(2000)]);
    await jump(3000);
    expect(board.view.position.moveId).toBe(12_000);
    expect(new Set(seen)).toEqual(new Set([true]));
  });

  it('shows and edits variations that nest a thousand deep', async () => {
    const board = await open(`1. e4 ${'(1. d4 '.repeat(999)}(1. c4${')'.repeat(1000)} *`);
    await board.type('c4');
    await board.send({ type: 'promote', positionId: board.view.position.id });
    expect(board.text).toContain('(1. c4 (1. d4))');
  });
});

describe('the page', () => {
  it('runs only its own script, by a nonce that is new each time', () => {
    const page = () => makePage({ script: 'a.js', style: 'a.css', cspSource: 'https://source.test' });
    const [, nonce] = /script-src 'nonce-([^']+)';/.exec(page()) ?? [];
    expect(page()).toContain("default-src 'none'");
    expect(nonce?.length).toBeGreaterThanOrEqual(24);
    expect(page()).not.toContain(nonce);
  });
});
