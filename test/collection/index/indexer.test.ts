import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openingOf } from '../../../src/chess/openings';
import { Position } from '../../../src/chess/position';
import { headerOf } from '../../../src/collection/header';
import { Indexer, indexText } from '../../../src/collection/index/indexer';
import type { Segment } from '../../../src/collection/index/segment';
import { MAX_GAME_LENGTH } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { finalPosition, hasErrors } from '../../../src/pgn/tree';
import { locatorFor } from '../../../src/text/line-column';
import { Random } from '../../../tools/random';
import { exportGame, mutate, randomLine } from '../../pgn/random-games';
import { describeShared, sharedPath } from '../../shared-data';

const entriesOf = (segments: Iterable<Segment>) =>
  [...segments].flatMap((segment) => Array.from({ length: segment.count }, (_, game) => ({ segment, game })));

const layoutOf = (segments: Iterable<Segment>) =>
  entriesOf(segments).map(({ segment, game }) => [
    segment.rangeOf(game),
    segment.placeOf(game),
    segment.headerOf(game),
  ]);

/** Returns how many games there were. */
function expectSameAsFullReader(text: string, segments: Iterable<Segment>) {
  const entries = entriesOf(segments);
  const ranges = splitGames(text);
  expect(entries.map(({ segment, game }) => segment.rangeOf(game))).toEqual(ranges);
  const locate = locatorFor(text, { line: 1, column: text.startsWith('\ufeff') ? 0 : 1 });
  for (const { segment, game } of entries) {
    const { start, end } = segment.rangeOf(game);
    const parsed = parseGame(text.slice(start, end));
    const { text: source, mainLine } = parsed;
    expect([segment.placeOf(game), segment.faulty().includes(game)], source).toEqual([
      locate(start),
      hasErrors(parsed),
    ]);
    const last = finalPosition(parsed);
    if (!segment.games().includes(game) || !parsed.start || !last) continue;
    const ply = [parsed.start, ...mainLine.moves.map(({ after }) => after)].findIndex(({ key }) => key === last.key);
    const moves = mainLine.moves.map(({ move }) => move);
    const visit = segment.visitsTo(last, false).find((each) => each.game === game);
    const opening = segment.openingOf(game);
    const { id, startTime, endTime, isDerived, ...header } = headerOf(parsed);
    expect([segment.headerOf(game), visit?.ply, visit?.next, opening?.name], source).toEqual([
      header,
      ply,
      moves[ply],
      openingOf(parsed.start, moves)?.name,
    ]);
  }
  return entries.length;
}

const random = new Random(17);
const GAMES = Array.from({ length: 12 }, () => exportGame(randomLine(random, random.between(0, 70), 0)));
const EXTRAS = [' $1 ', '!? ', ' {[%clk 0:01:00]} ', ' {é\n1. x} ', '\r\n', ' {[Event "x"]} ', ' (1. a3) '];
const decorated = (game: string) =>
  game.replace(/(?<=[a-h][1-8]\+?) /g, (space) => (random.chance(0.05) ? random.pick(EXTRAS) : space));

test('plain games, and damaged ones, are indexed as the full reader reads them', () => {
  let games = 0;
  for (let round = 0; round < 200; round++) {
    const text = mutate([0, 1, 2].map(() => decorated(random.pick(GAMES))).join(''), random, round % 3);
    games += expectSameAsFullReader(text, indexText(text, {}));
  }
  expect(games).toBeGreaterThan(500);
});

test.each([
  '1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=N Bd6 6. Nf3 O-O',
  '1. e4 a6 2. e5 d5 3. exd6 a5 4. d4 a4 5. Nc3 h6 6. Be3 h5 7. Qd2 h4 8. O-O-O',
  '1. Nf3 a6 2. Nd4 a5 3. Nb5 a4 4. N1c3 h6 5. Na3 h5 6. Nab1',
  '1. Nf3 a6 2. d3 a5 3. Nd2',
  '1. e4 e5 2. O-O',
  '1. e4 d5 2. ed5',
  '1. e4 d5 2. d5',
  '1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=K',
  '1. e4 -- 2. d4',
])('%s', (moves) => {
  const text = `[Event "?"]\n[white "Lower"]\n[White "Second"]\n\n${moves} *\n\n[Event "?"]\n\n1. d4 *`;
  expect(expectSameAsFullReader(text, indexText(text, {}))).toBe(2);
});

test('the size of the chunks makes no difference', () => {
  const text = GAMES.map(decorated).join('').repeat(3);
  for (const size of [7, 1000]) {
    const indexer = new Indexer({});
    const chunks = Array.from({ length: Math.ceil(text.length / size) }, (_, n) =>
      text.slice(n * size, n * size + size),
    );
    const segments = [...chunks.flatMap((chunk) => indexer.push(chunk)), ...indexer.finish()];
    expect(layoutOf(segments)).toEqual(layoutOf(indexText(text, {})));
  }
});

test('a game past the limit is an error, and the games after it are found', () => {
  const text = `[Event "Long"]\n\n1. e4 {${'word '.repeat(MAX_GAME_LENGTH / 4)}} *\n\n[Event "Next"]\n\n1. d4 *`;
  const [segment] = indexText(text, {});
  const games = segment?.games().map((game) => [segment.headerOf(game).event, segment.placeOf(game).line]);
  expect([segment?.faulty(), games, segment?.end]).toEqual([[0], [['Next', 5]], text.length]);
});

test('after an edit, the old segments are used again and the index is that of the new text', () => {
  const game = () => `[Event "${'x'.repeat(random.between(0, 1020))}"]\n\n1. ${random.pick(['e4', 'd4'])} *\n\n`;
  let text = Array.from({ length: 5000 }, game).join('');
  let segments = [...indexText(text, {})];
  let reused = 0;
  for (const inserted of ['', '\n\n', game(), '{', 'e']) {
    const head = random.between(0, text.length - 3000);
    const tail = text.length - head - random.pick([0, 3, 3000]);
    text = text.slice(0, head) + inserted + text.slice(text.length - tail);
    const old = new Set(segments.map(({ bytes }) => bytes));
    segments = [...indexText(text, {}, { segments, head, tail })];
    reused += segments.filter(({ bytes }) => old.has(bytes)).length;
    expect(JSON.stringify(layoutOf(segments))).toBe(JSON.stringify(layoutOf(indexText(text, {}))));
  }
  expect(reused).toBeGreaterThan((5 * segments.length) / 2);
});

test('named piece letters are used', () => {
  const text = '[Event "?"]\n\n1. e4 e5 2. Re2 *\n\n[Event "?"]\n\n*';
  const [segment] = indexText(text, { letters: 'french' });
  const kingUp = finalPosition(parseGame('1. e4 e5 2. Ke2')) ?? Position.start();
  expect(segment?.visitsTo(kingUp, false)).toMatchObject([{ game: 0, ply: 3 }]);
});

describeShared('real files', () => {
  test('are indexed as the full reader reads them', () => {
    const folder = sharedPath('corpus', 'pgn');
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.pgn'));
    let games = 0;
    for (const name of files) {
      const text = readFileSync(join(folder, name), 'latin1').slice(0, 6000);
      if (text.trim()) games += expectSameAsFullReader(text, indexText(text, {}));
    }
    expect(games).toBeGreaterThan(200);
  });
});
