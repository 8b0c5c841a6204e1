import { describe, expect, it, vi } from 'vitest';
import type { GameQuery } from '../../../src/board/protocol';
import { MemoryDocument } from '../../language/memory-document';
import { MemoryBoard } from '../memory-board';

const game = (tags: Record<string, string>, moves = '1. e4 e5') =>
  `${Object.entries(tags)
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join('')}\n${moves} ${tags.Result ?? '*'}\n\n`;

const CLUB = [
  game({ White: 'Réti', Black: 'Capablanca', Result: '1-0', Date: '1924.03.22', ECO: 'A15' }),
  game({ White: 'alekhine', Black: 'Réti', Result: '0-1', Date: '????.??.??', WhiteElo: '2700', BlackElo: '900' }),
  game({ White: 'Lasker', Black: 'Euwe', Result: '1/2-1/2', Date: '1936.??.??', WhiteElo: '2600' }),
  game({ White: 'Kasparov', Black: 'World', Result: '1-0', Variant: 'Atomic' }),
  '1. d4 d5 0-1\n',
].join('');

async function list(board: MemoryBoard, query: Partial<GameQuery> = {}, row = 0): Promise<number[]> {
  await board.send({ type: 'list-games', query: { text: '', order: 'number', isReversed: false, ...query }, row });
  await vi.waitUntil(() => board.view.file?.list?.isWhole, { timeout: 20_000, interval: 10 });
  return board.view.file?.list?.rows.map(({ index }) => index + 1) ?? [];
}

describe('the list of games', () => {
  it.each([
    ['LF', CLUB],
    ['CRLF', CLUB.replaceAll('\n', '\r\n')],
    ['tags on one line', CLUB.replaceAll(']\n[', '] [')],
    ['a comment among the tags', CLUB.replaceAll('[Date', '{sic}\n[Date')],
  ])('names each game of a file with %s', async (_, text) => {
    const board = await MemoryBoard.openAlone(text);
    await list(board);
    expect(board.view.file?.list?.rows.map(({ name, result, detail }) => [name, result, detail])).toEqual([
      ['Réti – Capablanca', '1–0', '1924.03.22 · A15'],
      ['alekhine – Réti', '0–1', '2700–900'],
      ['Lasker – Euwe', '½–½', '1936 · 2600–?'],
      ['Kasparov – World', '1–0', ''],
      ['1. d4 d5', '0–1', ''],
    ]);
  });

  it.each<[Partial<GameQuery>, number[]]>([
    [{ text: 'RETI' }, [1, 2]],
    [{ text: 'reti, 1924' }, [1]],
    [{ text: '0-1' }, [2, 5]],
    [{ text: '5' }, [1, 5]],
    [{ isReversed: true }, [5, 4, 3, 2, 1]],
    [{ order: 'white' }, [2, 4, 3, 1, 5]],
    [{ order: 'date' }, [3, 1, 2, 4, 5]],
    [{ order: 'date', isReversed: true }, [1, 3, 2, 4, 5]],
    [{ order: 'rating' }, [3, 2, 1, 4, 5]],
    [{ order: 'result' }, [1, 4, 3, 2, 5]],
  ])('answers %j', async (query, numbers) => {
    expect(await list(await MemoryBoard.openAlone(CLUB), query)).toEqual(numbers);
  });

  it('is stepped through as it is listed, past a game that cannot be shown', async () => {
    const board = await MemoryBoard.openAlone(CLUB);
    await list(board, { order: 'result' });
    await board.send({ type: 'step-game', by: 1 });
    expect(board.view.game?.index).toBe(2);
    await board.send({ type: 'go-to-game', index: 3 });
    expect([board.view.game?.index, board.notices.at(-1)?.text]).toEqual([2, expect.stringMatching(/Game 4.*Atomic/)]);
    await list(board, { text: 'alek' });
    await board.send({ type: 'open-listed' });
    expect([board.view.game?.index, board.view.preferences.tab]).toEqual([1, 'moves']);
  });

  it('follows an edit', async () => {
    const board = await MemoryBoard.openAlone(CLUB);
    await list(board, { text: 'euwe' });
    board.document.replace('Capablanca', 'Euwe');
    await expect.poll(() => board.view.file?.list?.found).toBe(2);
  });

  it('sends only the rows near the screen of 10,000', async () => {
    const games = Array.from({ length: 10_000 }, (_, index) => game({ White: `P${index}`, Result: '1-0' }));
    const board = await MemoryBoard.openAlone(games.join(''));
    const numbers = await list(board, { isReversed: true }, 7000);
    expect(board.view.file?.list?.found).toBe(10_000);
    expect(numbers).toEqual(expect.arrayContaining([3000, 2940]));
    expect(numbers.length).toBeLessThan(200);
  });
});

describe("a board that is a file's editor", () => {
  it('starts on the list only if there are several games', async () => {
    const boards = await Promise.all([CLUB, '1. e4 *'].map((text) => MemoryBoard.openAlone(text)));
    expect(boards.map(({ view }) => [view.preferences.tab, view.game?.index])).toEqual([
      ['games', 0],
      ['moves', 0],
    ]);
  });

  it('does not follow the cursor into another file', async () => {
    const board = await MemoryBoard.openAlone(CLUB);
    board.board.followCursor({
      document: new MemoryDocument('1. c4 *', 'pgn', 'other'),
      offset: () => 4,
      cause: 'hand',
    });
    await board.settle();
    expect(board.view.position.players.white.name).toBe('Réti');
  });

  it.each([
    ['', ''],
    ['1. d4 *', '1. d4 *\n\n'],
  ])('adds a position from no game to its own file %j', async (text, kept) => {
    const board = await MemoryBoard.openAlone(text);
    const { document } = board;
    await board.send({ type: 'load', text: 'startpos' });
    await board.type('e4');
    await board.send({ type: 'keep-explored' });
    expect([document.text, board.move]).toEqual([`${kept}[Event "Analysis"]\n[Result "*"]\n\n1. e4 *\n`, '1. e4']);
  });

  it("leaves undo to the editor's own history", async () => {
    const board = await MemoryBoard.openAlone('1. d4 *');
    await board.send({ type: 'undo' });
    await board.send({ type: 'redo' });
    expect([board.editorUndos, board.notices]).toEqual([['undo', 'redo'], []]);
  });
});
