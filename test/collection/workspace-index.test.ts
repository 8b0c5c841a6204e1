import { expect, test, vi } from 'vitest';
import { indexText } from '../../src/collection/index/indexer';
import { type Source, WorkspaceIndex } from '../../src/collection/workspace-index';
import { parseGame } from '../../src/pgn/read/parse';
import { finalPosition } from '../../src/pgn/tree';

const FRENCH = 'rnbqkbnr/ppp2ppp/4p3/3p4/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3';
const french = (finalPosition(parseGame('1. e4 e6 2. d4 d5')) ?? expect.unreachable()).toSetup();

const FILES: Record<string, [Source['kind'], string]> = {
  games: [
    'games',
    '[White "Réti, R"]\r\n[Black "Ister, Vela"]\r\n\r\n1. d4 e6 2. e4 d5 3. e5 1-0\r\n\r\n' +
      '[White "Ister, Vela"]\r\n\r\n1. e4 e6 2. d3 (2. d4 d5) (2. Qe2 c5 (2... Be7)) *\r\n\r\n' +
      `[FEN "${FRENCH}"]\r\n\r\n3. Nc3 0-1`,
  ],
  repertoire: ['repertoire', '1. e4 e6 2. d4 d5 3. Nd2 *'],
  notes: [
    'notes',
    `# French\n\nStudy \`${FRENCH}\`, not 8/8/8/8/8/8/8/K6k w - - 0 1.\n\n` +
      '```pgn\n1. e4 d5 2. d4 e6 *\n```\n\n```chess\nmoves: e4 e6 d4 d5 Nc3\n```\n' +
      `See https://lichess.org/analysis/standard/${FRENCH.replaceAll(' ', '_')}\n`,
  ],
};

async function workspace() {
  const index = new WorkspaceIndex({ onProgress: vi.fn(), onUnreadable: expect.unreachable });
  index.update(Object.entries(FILES).map(([uri, [kind, text]]) => [uri, { kind, text, options: {} }]));
  await index.refresh();
  return index;
}

test('references lead to the move or the FEN in each game, variation, repertoire and note', async () => {
  const found = (await workspace()).references(french).map(({ uri, start, end }) => {
    const line = FILES[uri]?.[1].split('\n')[start.line - 1];
    return `${uri}:${start.line} ${line?.slice(start.column - 1, end.column - 1).slice(0, 13)}`;
  });
  expect(found).toEqual([
    ...['games:4 d5', 'games:8 d5', 'games:10 rnbqkbnr/ppp2', 'repertoire:1 d5'],
    ...['notes:3 rnbqkbnr/ppp2', 'notes:6 e6', 'notes:10 d5', 'notes:12 https://liche'],
  ]);
});

test('only the main lines of games count, and they follow an edit', async () => {
  const index = await workspace();
  expect(index.explore(french, {}, 5)).toMatchObject({
    games: 2,
    white: 1,
    black: 1,
    latest: [{ ply: 4 }, { ply: 0, line: 10 }],
  });
  expect(index.explore(french, { player: 'ister', side: 'white' }, 5).games).toBe(0);
  const text = FILES.games?.[1] ?? '';
  index.edit('games', text.indexOf('d3'), 'd4 d5', text.length - text.indexOf(' *'));
  await index.refresh();
  expect(index.explore(french, { player: 'ister', side: 'white' }, 5).games).toBe(1);
  index.update([['games', undefined]]);
  expect(index.explore(french, {}, 5).games).toBe(0);
});

test("players are listed by their games, and a player's games come as text", async () => {
  const index = await workspace();
  expect(index.players('', 9)).toEqual([
    { name: 'Ister, Vela', names: ['Ister, Vela'], games: 2 },
    { name: 'Réti, R', names: ['Réti, R'], games: 1 },
  ]);
  expect(index.players('ret', 9)).toHaveLength(1);
  const [game] = index.games({ player: 'ister', side: 'white' });
  expect(game).toMatchObject({ uri: 'games', line: 6, text: expect.stringMatching(/^\[White "Ister.*\*\r\n\r\n$/s) });
  expect(game && index.textAt(game)).toBe(game?.text);
});

test('a file that is also reached through a link is read once, by its own path', async () => {
  const text = '1. e4 e6 2. d4 d5 *';
  const disk = {
    stateOf: () => ({ stamp: '1', size: text.length, isFresh: false }),
    realPathOf: (path: string) => path.replace('link', 'real'),
    openGames: () => ({ segments: () => indexText(text, {}), readTexts: () => [text] }),
    readText: async () => text,
  };
  const index = new WorkspaceIndex({ onProgress() {}, onUnreadable() {} }, disk);
  index.update(['link/a.pgn', 'real/a.pgn'].map((path) => [path, { kind: 'games', path, options: {} }]));
  await index.refresh();
  expect([index.explore(french, {}, 0).games, index.references(french)]).toMatchObject([1, [{ uri: 'real/a.pgn' }]]);
});
