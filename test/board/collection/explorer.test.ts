import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { makeFen } from '../../../src/chess/fen/fen';
import type { Departure, Exploration } from '../../../src/collection/collection';
import { headerOf } from '../../../src/collection/header';
import type { MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { MemoryDocument } from '../../language/memory-document';
import { MemoryBoard } from '../memory-board';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const settle = () => vi.advanceTimersByTimeAsync(200);

const OTHER = '[White "Ann"]\n[Black "Bob"]\n[Date "2024.05.01"]\n\n1. Nf3 e5 2. e4 Nc6 1/2-1/2';
const game = parseGame(OTHER);
const { move } = game.mainLine.moves[3] as MoveNode;
const TALLY = { games: 1, white: 0, draws: 1, black: 0 };
const FOUND: Exploration = {
  ...TALLY,
  moves: [{ ...TALLY, move }],
  latest: [{ uri: 'memory:/other.pgn', line: 3, column: 1, header: headerOf(game), ply: 3 }],
};

describe('the Explorer', () => {
  it('asks nothing until it is shown, and after fast steps only about the last position', async () => {
    const board = await MemoryBoard.open('1. e4 e5 2. Nf3 *');
    const { questions } = board.collection;
    await board.type('e4');
    expect(questions).toEqual([]);
    await board.send({ type: 'prefer', preferences: { tab: 'explorer', player: ' ann ', side: 'black' } });
    await board.type('e5', 'Nf3');
    questions[0]?.answer({ ...TALLY, moves: [], latest: [] });
    await settle();
    expect(board.view.explorer?.positionId).not.toBe(board.view.position.id);
    expect(questions.slice(1).map(({ position, whose }) => [makeFen(position), whose])).toEqual([
      [board.view.position.fen, { player: 'ann', side: 'black' }],
    ]);
  });

  it('lists moves and games, opens a game at the position, and asks again when the games change', async () => {
    const board = await MemoryBoard.open('1. e4 e5 2. Nf3 *');
    board.others.push(new MemoryDocument(`1. d4 *\n\n${OTHER}`, 'pgn', 'memory:/other.pgn'));
    const { questions } = board.collection;
    await board.click('Nf3');
    await board.send({ type: 'prefer', preferences: { tab: 'explorer' } });
    questions[0]?.answer(FOUND);
    await settle();
    expect(board.view.explorer).toMatchObject({
      moves: [{ name: '2... Nc6', uci: 'b8c6', draws: 1 }],
      games: [{ players: 'Ann – Bob', result: '½–½', year: '2024' }],
    });
    board.collection.change();
    expect(questions).toHaveLength(2);
    await board.here({ type: 'open-game', index: 0 });
    expect([board.move, board.view.game?.index]).toEqual(['2. e4', 1]);
  });
});

it("marks the repertoire's moves in the Explorer, and lists those that no game has", async () => {
  const board = await MemoryBoard.open('1. e4 e5 2. Nf3 *');
  const { move: unplayed } = parseGame('1. e4 e5 2. Nf3 d6').mainLine.moves[3] as MoveNode;
  board.collection.preparedMoves = [
    { side: 'white', move },
    { side: 'black', move: unplayed },
  ];
  await board.click('Nf3');
  await board.send({ type: 'prefer', preferences: { tab: 'explorer' } });
  board.collection.questions[0]?.answer(FOUND);
  await settle();
  expect(board.view.explorer?.moves).toMatchObject([
    { name: '2... Nc6', games: 1, prepared: { isOwn: false, text: 'Your White repertoire has an answer.' } },
    { name: '2... d6', games: 0, prepared: { isOwn: true, text: 'Your Black repertoire plays this.' } },
  ]);
});

it('asks for an answer where a repertoire has none, and offers to add the one that is played', async () => {
  const board = await MemoryBoard.open('1. e4 e5 2. Nf3 *');
  board.collection.sides.set(board.document.uri, 'white');
  await board.click('e4');
  await board.send({ type: 'prefer', preferences: { tab: 'explorer' } });
  const gapAfter = async (...moves: string[]) => {
    await board.type(...moves);
    for (const question of board.collection.questions) {
      question.answer({ ...TALLY, moves: [], latest: [] });
      await settle();
    }
    return board.view.explorer?.gap;
  };
  expect([await gapAfter(), await gapAfter('c6'), await gapAfter('d4')]).toEqual([
    undefined,
    {},
    { answer: '1... c6 2. d4' },
  ]);
  await board.send({ type: 'keep-explored' });
  expect(await gapAfter()).toBeUndefined();
});

describe('the repertoire note', () => {
  const departure = (side: Departure['side'], ply: number, by: Departure['by']): Departure => ({
    side,
    ply,
    by,
    text: 'In words.',
    uri: 'memory:/white.pgn',
    offset: 6,
  });

  async function open(...found: Departure[]) {
    const board = await MemoryBoard.open('1. e4 e5 2. Nf3 Nc6 3. Bc4 *');
    board.collection.found = found;
    board.collection.change();
    await settle();
    return board;
  }

  it.each([
    [departure('white', 4, 'player'), 'White left the repertoire: 3. Bc4'],
    [departure('white', 3, 'opponent'), "Black left White's repertoire: 2... Nc6"],
    [departure('white', 3, 'end-of-line'), 'The repertoire ends: 2. Nf3'],
  ])('names the move and who played it', async (found, label) => {
    expect((await open(found)).view.repertoire?.label).toBe(label);
  });

  it.each([departure('white', 0, 'player'), departure('black', 1, 'player')])(
    "blames nobody for a first move that may be the opponent's",
    async (found) => expect((await open(found)).view.repertoire).toBeNull(),
  );

  it.each([
    ['the settings name', 'Ann', ''],
    ['is in most games of the file', undefined, '[White "Ann"]\n[Black "Cy"]\n\n1. d4 *'],
  ])('is for the side of the player whom %s', async (_, player, more) => {
    const board = await MemoryBoard.open(`[White "Bob"]\n[Black "Ann"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 *\n\n${more}`);
    Object.assign(board.collection, {
      player,
      found: [departure('white', 4, 'player'), departure('black', 1, 'player')],
    });
    board.collection.change();
    await settle();
    expect(board.view.repertoire?.label).toBe('Black left the repertoire: 1... e5');
  });

  it('is for the side at the bottom, and opens the repertoire at that position', async () => {
    const board = await open(departure('black', 3, 'player'), departure('white', 2, 'player'));
    board.others.push(new MemoryDocument('1. e4 e5 2. f4 *', 'pgn', 'memory:/white.pgn'));
    board.collection.sides.set('memory:/white.pgn', 'white');
    expect(board.view.repertoire?.label).toContain('2. Nf3');
    await board.send({ type: 'prefer', preferences: { orientation: 'black' } });
    expect(board.view.repertoire?.label).toContain('2... Nc6');
    await board.send({ type: 'open-repertoire' });
    await settle();
    expect([board.move, board.view.position.canGoForward, board.view.repertoire]).toEqual(['1... e5', true, null]);
  });
});
