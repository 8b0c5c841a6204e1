import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { ExerciseAction } from '../../../src/board/protocol';
import type { Score } from '../../../src/chess/score';
import type { MemoryProgress } from '../../collection/practice/memory-progress';
import { MemoryBoard } from '../memory-board';
import { scoreMoves } from '../scripted-engine';

beforeEach(() => void vi.useFakeTimers({ now: new Date('2025-03-01T12:00:00Z') }));
afterEach(() => void vi.useRealTimers());

const puzzle = (fen: string, moves: string) => `[SetUp "1"]\r\n[FEN "${fen}"]\r\n\r\n${moves} *\r\n\r\n`;
const LADDER = puzzle('7k/8/8/8/8/8/R7/1R2K3 w - - 0 1', '{Ann - Bob} 1. Ra7 Kg8 2. Rb8#');
const FORK = puzzle('4k3/8/8/8/3n4/8/7P/R3K3 b - - 0 30', '30... Nc2+ 31. Kd2 Nxa1');
const TWO_MATES = puzzle('6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1', '1. Ra8#');

async function drill(text: string, progress?: MemoryProgress, scores: Record<string, number | Score> = {}) {
  const board = await MemoryBoard.open(text, undefined, progress);
  await board.send({ type: 'drill' });
  scoreMoves(board.engines, scores, 0);
  const said = async () => {
    await vi.advanceTimersByTimeAsync(1000);
    return `${board.view.exercise?.title}. ${board.view.exercise?.detail}`;
  };
  return {
    board,
    said,
    play: (move: string) => board.type(move).then(said),
    press: (action: ExerciseAction) => board.send({ type: 'exercise', action }).then(said),
  };
}

describe('a drill of puzzles', () => {
  it('plays the other side, turns the board, gives nothing away and leaves the file alone', async () => {
    const { board, play, press } = await drill(LADDER + FORK);
    expect(board.view).toMatchObject({
      engine: null,
      exercise: { name: 'Puzzles', count: '2 left', note: 'Ann - Bob' },
    });
    expect([await play('Ra7'), board.view.position.fen]).toEqual([
      'White to move. 1. Ra7 is right. Keep going.',
      expect.stringMatching(/^6k1\/R7/),
    ]);
    expect(await play('Rb8')).toBe('Solved. 2. Rb8# is right.');
    await press('next');
    expect(board.view.preferences.orientation).toBe('black');
    await play('Nc2');
    await play('Nxa1');
    expect(await press('next')).toMatch(
      /^Done for now\. You solved 2 of 2 at the first try\. The next is due in \d days\.$/,
    );
    await press('stop');
    expect([board.move, board.view.game?.index, board.text]).toEqual(['31... Nxa1', 1, LADDER + FORK]);
  });

  it.each([
    ['as good', { a2a7: 600, b1b7: 580 }, /^Solved\. 1\. Rb7 is as good as 1\. Ra7/],
    ['clearly worse', { a2a7: 600, b1b7: 200 }, /^1\. Rb7 is not it/],
    ['as quick a mate', { a2a7: { mate: 2 }, b1b7: { mate: 2 } }, /^Solved/],
    [
      'a slower mate',
      { a2a7: { mate: 2 }, b1b7: { mate: 5 } },
      /^White to move\. 1\. Rb7 mates too\. Find the quicker mate/,
    ],
  ])('judges another move that is %s', async (_, scores, expected) => {
    expect(await (await drill(LADDER, undefined, scores)).play('Rb7')).toMatch(expected);
  });

  it.each<[string, (board: MemoryBoard) => Promise<unknown>]>([
    ['Stop', (board) => board.send({ type: 'exercise', action: 'stop' })],
    ['a click in a game', (board) => board.click('Kg8')],
    ['a FEN', (board) => board.send({ type: 'load', text: 'startpos' })],
    ['a search to depth', (board) => board.board.searchToDepth(1).then(() => board.settle())],
  ])('uncovers the text when %s ends it', async (_, end) => {
    const { board } = await drill(LADDER);
    await end(board);
    expect([board.view.exercise, board.uncovered]).toEqual([null, 1]);
  });

  it('does not uncover the text for another drill, or when the board closes', async () => {
    const { board } = await drill(LADDER);
    await board.send({ type: 'drill' });
    board.board.dispose();
    expect(board.uncovered).toBe(0);
  });

  it('does not cover the text if the board closes while the file is read', async () => {
    const board = await MemoryBoard.open(LADDER);
    board.collection.repertoireSideOf = async () => void board.board.dispose();
    await board.send({ type: 'drill' });
    expect(board.covered).toBe(0);
  });

  it('takes any mate, with no search', async () => {
    expect(await (await drill(TWO_MATES)).play('Rb8')).toMatch(/^Solved/);
  });

  it("takes the rivals in Plyline's own puzzles on trust, and draws the game's move", async () => {
    const own = `[PuzzleFrom "a.pgn:1"]\r\n${puzzle('4k3/8/8/8/8/8/R7/4K3 w - - 0 1', '1. Ra7 (1. Rb2) (1. Re2+?!)')}`;
    const { board, play } = await drill(own, undefined, { a2a7: 600 });
    expect(board.view.position.shapes).toEqual([{ from: 'a2', to: 'e2', brush: 'red' }]);
    expect(await play('Rb2')).toMatch(/^Solved/);
    // The file has no score for the game's move, and a short search may not see what is wrong with it.
    const blind = await drill(own, undefined, { a2a7: 600, a2e2: 600, a2a6: 590 });
    expect(await blind.play('Ra6')).toMatch(/^Solved/);
  });

  it('says so when its progress cannot be saved', async () => {
    const { board, play } = await drill(TWO_MATES);
    board.progress.files.write = () => Promise.reject(new Error('The disk is full.'));
    await play('Ra8');
    expect(board.notices).toMatchObject([{ text: 'Your progress could not be saved: The disk is full.' }]);
  });

  it('rings the piece for a hint', async () => {
    const { board, press } = await drill(FORK);
    await press('hint');
    expect(board.view.position.shapes).toEqual([{ from: 'd4', to: 'd4', brush: 'green' }]);
  });

  it('asks a failure again after the others', async () => {
    const { board, play, press } = await drill(TWO_MATES + FORK, undefined, { a1a8: { mate: 1 } });
    const first = board.view.position.fen;
    expect(await play('Ra7')).toMatch(/^1\. Ra7 is not it/);
    await press('again');
    expect(board.view.position.fen).toBe(first);
    expect(board.view.exercise?.count).toBe('2 left');
    expect(await press('solution')).toBe('This one will come back. The move is 1. Ra8#.');
    await press('next');
    await press('next');
    expect(board.view.position.fen).toBe(first);
    await play('Ra8');
    expect(await press('next')).toContain('You solved 0 of 1 at the first try');
  });

  it('remembers across a restart and edits to the file, and brings the failure back first', async () => {
    const first = await drill(TWO_MATES + FORK);
    await first.play('Ra8');
    await first.press('next');
    await first.press('solution');
    await first.press('stop');
    await vi.advanceTimersByTimeAsync(3_600_000);
    const edited = LADDER + TWO_MATES.replace('1. Ra8#', '{New words} 1. Ra8#!') + FORK.replace('0 30', '3 7');
    const { board } = await drill(edited, first.board.progress);
    expect([board.view.exercise?.count, board.view.position.fen]).toEqual(['2 left', expect.stringContaining('3n4')]);
  });
});

describe('whose moves a drill asks for, and which are right', () => {
  const BEFORE_FORK = '4k3/8/8/8/3n4/8/7P/R2K4 w - - 0 30';
  const from = (side: string, text: string) => `[Orientation "${side}"]\r\n${text}`;

  it.each([
    from('black', puzzle(BEFORE_FORK, '30. Ke1 Nc2+')),
    puzzle(BEFORE_FORK, '30. Ke1?? Nc2+'),
    puzzle(BEFORE_FORK, '30. Ke1 $4 Nc2+'),
    from('white', puzzle(BEFORE_FORK, '30. Ke1? Nc2+')),
  ])("plays the other side's first move in %j", async (text) => {
    const { board, play } = await drill(text);
    expect(board.view).toMatchObject({ preferences: { orientation: 'black' }, position: { turn: 'black' } });
    expect(await play('Nc2')).toBe('Solved. 30... Nc2+ is right.');
  });

  it('never asks the side that is mated', async () => {
    expect(await (await drill(from('black', LADDER))).said()).toMatch(/^White to move/);
  });

  it('refuses a move that the file calls bad, at any point and whatever the engine says', async () => {
    const moves = '1. Kd1?? (1. Ra7 Kg8 2. Ra8+? (2. Rb8#)) 1... Kg7';
    const { play, press } = await drill(puzzle('7k/8/8/8/8/8/R7/1R2K3 w - - 0 1', moves));
    expect(await play('Kd1')).toMatch(/^1\. Kd1 is marked as a mistake/);
    await press('again');
    expect(await play('Ra7')).toBe('White to move. 1. Ra7 is right. Keep going.');
    expect(await play('Ra8')).toMatch(/^2\. Ra8\+ is marked as a mistake/);
    await press('again');
    expect(await play('Rb8')).toBe('This one will come back. 2. Rb8# is right.');
  });

  it("takes a repertoire's side from its chapters, and leaves out those of the other side", async () => {
    const chapters = from('black', '\r\n1. e4 c6 *\r\n\r\n') + from('Black', '\r\n1. d4 d5 (1... f5) *\r\n\r\n');
    const { board } = await drill(chapters + from('white', '\r\n1. c4 e5 (1... c5) *'));
    expect(board.view.exercise).toMatchObject({ name: "Black's repertoire", count: '2 left' });
    expect((await drill(from('black', '\r\n1. e4 c6 *'))).board.view.exercise?.name).toBe("Black's repertoire");
  });
});

describe('a drill and its answers', () => {
  it('sends the page nothing of the game, and takes no request for it', async () => {
    const text = puzzle('7k/8/8/8/8/8/R7/1R2K3 w - - 0 1', '1. Ra7 (1. Rb7) Kg8 2. Rb8#');
    const { board } = await drill(text);
    await board.here({ type: 'comment', text: 'Hard' });
    await board.here({ type: 'add-line', moves: ['e1d1'] });
    await board.send({ type: 'step', direction: 'last' });
    expect([board.text, board.view.position.turn]).toEqual([text, 'white']);
    expect(JSON.stringify(board.view)).not.toMatch(/R[ab]7/);
  });

  it('goes on after a reload, and shows no answer meanwhile', async () => {
    const first = await drill(TWO_MATES + FORK);
    await first.play('Ra8');
    const board = await first.board.reload();
    expect(board.view.exercise).toMatchObject({ count: '1 left', title: 'Black to move' });
    expect(JSON.stringify(board.messages)).not.toMatch(/Ra8|Nc2/);
    await board.send({ type: 'exercise', action: 'stop' });
    expect([board.uncovered, (await board.reload()).view.exercise]).toEqual([1, null]);
  });
});

describe('a drill of a repertoire', () => {
  const WHITE =
    '1. e4 e5 (1... c5 2. Nf3 (2. Ke2? d5 3. f3) (2. c3)) (1... Nc6 2. Nf3 e5 3. Bb5) 2. Nf3 Nc6 3. Bb5 {The Spanish.} a6 *';

  it('asks each position once, plays on to the next that is due, and takes any move that it gives', async () => {
    const { board, play, press } = await drill(WHITE);
    expect(board.view.exercise).toMatchObject({ name: "White's repertoire", count: '5 left' });
    await play('e4');
    await play('Nf3');
    expect(board.view.exercise?.note).toBe('1. e4 e5 2. Nf3 Nc6');
    expect(await play('Bb5')).toBe('End of this line. 3. Bb5 is right. The Spanish.');
    await press('next');
    expect(await play('Ke2')).toBe('Try again. 2. Ke2 is not in the repertoire, though the engine finds it playable.');
    expect(await play('c3')).toMatch(/^This one will come back/);
    await press('next');
    expect([await play('Nf3'), board.view.exercise?.note]).toEqual([
      expect.stringMatching(/^End of this line/),
      '1. e4 Nc6 2. Nf3',
    ]);
  });

  it('refutes a move that the engine finds bad, and leaves it on the board until the next try', async () => {
    const { board, play, press } = await drill('1. e4 e5 (1... c5 2. c3) 2. Nf3 *', undefined, { f1a6: -400 });
    await play('e4');
    const asked = board.view.position.fen;
    const said = await play('Ba6');
    expect(said).toMatch(/^2\. Ba6 is worse than the repertoire's move\. \w/);
    expect(said).not.toContain('Nf3');
    expect(board.view.position.fen).not.toBe(asked);
    await press('again');
    expect(board.view.position.fen).toBe(asked);
    expect(await play('Nf3')).toContain('2. Nf3 is right');
  });

  it('is for the side with fewer choices, unless the settings or the user say otherwise', async () => {
    const black = '1. e4 (1. d4 d5) (1. c4 e5) 1... c6 *';
    const { board, press } = await drill(black);
    expect([board.view.exercise?.name, board.view.preferences.orientation]).toEqual(["Black's repertoire", 'black']);
    await press('other-side');
    expect(board.view.exercise?.name).toBe("White's repertoire");
    await press('stop');
    board.collection.sides.set(board.document.uri, 'white');
    await board.send({ type: 'drill' });
    expect(board.view.exercise?.name).toBe("White's repertoire");
  });

  it('says when nothing is due, and practises anyway on request', async () => {
    const first = await drill('1. e4 *');
    await first.play('e4');
    const { board, said, press } = await drill('1. e4 e5 *', first.board.progress);
    expect(await said()).toMatch(/^Nothing is due\. The next is due in \d days/);
    expect(await press('all')).toMatch(/^White to move/);
    await board.send({ type: 'drill', all: true });
    expect(await said()).toMatch(/^White to move/);
  });
});
