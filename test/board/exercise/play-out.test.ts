import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { chooseReply } from '../../../src/board/exercise/opponent';
import type { ExerciseAction } from '../../../src/board/protocol';
import { historyFrom } from '../../../src/chess/history';
import { Position } from '../../../src/chess/position';
import { MemoryBoard } from '../memory-board';
import { scoreMoves } from '../scripted-engine';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const GAME = '[Result "0-1"]\r\n\r\n1. e4 e5 2. Ke2 Qh4 0-1\r\n';

/** The engine's replies are those of the scholar's mate. */
function seat(board: MemoryBoard) {
  scoreMoves(board.engines, { b8c6: -50, g8f6: -40, d2d4: 50 }, 0);
  const wait = () => vi.advanceTimersByTimeAsync(1000).then(() => board.view.exercise);
  return {
    board,
    play: (move: string) => board.type(move).then(wait),
    press: (action: ExerciseAction) => board.send({ type: 'exercise', action }).then(wait),
  };
}

async function playOut(text = GAME, at = 'e5') {
  const board = await MemoryBoard.open(text);
  await board.click(at);
  await board.send({ type: 'play-out' });
  return seat(board);
}

describe('playing a position out', () => {
  it('plays to the mate with no analysis in sight, and keeps the game as a variation', async () => {
    const { board, play, press } = await playOut();
    for (const move of ['Qh5', 'Bc4']) await play(move);
    expect(await play('Qxf7')).toMatchObject({ title: 'You won', detail: 'White wins by checkmate.' });
    expect([board.view.engine, board.text]).toEqual([null, GAME]);
    await press('keep');
    expect(board.text).toBe(GAME.replace('Ke2 ', 'Ke2 (2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#) 2... '));
    expect([board.move, board.uncovered]).toEqual(['4. Qxf7#', 1]);
  });

  it("takes back the user's move with the reply, also one that is still being thought of", async () => {
    const { board, play, press } = await playOut();
    await play('Qh5');
    await board.type('Bc4');
    expect(await press('take-back')).toMatchObject({ title: 'Your move', note: '2. Qh5 Nc6' });
    expect((await press('take-back'))?.note).toBe('');
    await press('take-back');
    expect(board.view.position.turn).toBe('white');
  });

  it('changes sides, and outlasts a reload with its strength', async () => {
    const first = await playOut();
    await first.press('easy');
    expect((await first.press('other-side'))?.note).toBe('2. d4');
    const { board, press } = seat(await first.board.reload());
    expect(board.view).toMatchObject({ preferences: { orientation: 'black' }, exercise: { note: '2. d4' } });
    expect(board.view.exercise?.strengths?.find(({ isChosen }) => isChosen)?.label).toBe('Easy');
    await press('stop');
    expect([board.view.position.explored?.ply, board.text]).toEqual([1, GAME]);
  });

  it('makes a game of a position that has none', async () => {
    const first = seat(await MemoryBoard.open(GAME));
    await first.board.send({ type: 'load', text: 'startpos' });
    await first.board.send({ type: 'play-out' });
    await first.play('e4');
    const { board, press } = seat(await first.board.reload());
    await press('keep');
    expect(board.text).toMatch(/\n1\. e4 Nc6 \*/);
  });

  it("goes on from a drill's puzzle in any game of the file, and back to the drill", async () => {
    const puzzles = [
      '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8#',
      '1n2k3/8/8/8/8/8/r7/R3K3 w - - 0 1"]\n\n1. Rxa2',
    ];
    const first = seat(await MemoryBoard.open(puzzles.map((text) => `[FEN "${text} *\n\n`).join('')));
    await first.board.send({ type: 'drill' });
    await first.press('next');
    await first.play('Rxa2');
    expect(await first.press('play-out')).toMatchObject({ title: 'Your move', note: '1... Nc6' });
    const { board, press } = seat(await first.board.reload());
    expect(board.view.position.fen).toMatch(/^4k3\/8\/2n5/);
    expect([await press('resume'), board.uncovered]).toMatchObject([{ name: 'Puzzles', count: '1 left' }, 0]);
  });

  it('says when the game is over already', async () => {
    const { board } = await playOut('1. f3 e5 2. g4 Qh4# 0-1', 'Qh4');
    expect([board.view.exercise, board.notices.at(-1)?.text]).toEqual([null, expect.stringMatching(/^Black wins/)]);
  });

  it('lets the engine try again after it has failed', async () => {
    const { board, play, press } = await playOut();
    board.engines.board.search = () => Promise.reject(new Error('It crashed.'));
    expect(await play('Qh5')).toMatchObject({ title: 'The engine failed', detail: 'It crashed.' });
    seat(board);
    expect((await press('again'))?.note).toBe('2. Qh5 Nc6');
  });
});

it('has a weak opponent prefer a move that is two pawns worse now and then, and a strong one never', async () => {
  const start = Position.start();
  const [best, worse] = start.legalMoves();
  const lines = [
    { score: { cp: 0 }, moves: [best] },
    { score: { cp: -200 }, moves: [worse] },
  ];
  const choose = (strength) => {
    const luck = [0, 1];
    return chooseReply({ search: async () => ({ lines }) as never }, historyFrom(start), strength, {
      random: () => luck.shift(),
    });
  };
  expect([await choose('easy'), await choose('hard')]).toEqual([worse, best]);
});
