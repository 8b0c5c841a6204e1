import { expect, test } from 'vitest';
import { indexText } from '../../src/collection/index/indexer';
import { chooseGames } from '../../src/collection/insights/choose';
import { searchFor } from '../../src/collection/search';
import { finish } from '../../src/text/steps';

type Tags = Record<string, string>;

const USUAL = { Event: '?', White: 'Lindqvist, Marta', Black: 'Grünwald, Jens', Date: '2024.03.02' };
const game = ({ moves = '1. e4 c5 2. Nf3 1-0', ...tags }: Tags) =>
  `${Object.entries({ ...USUAL, ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join('')}\n${moves}\n\n`;

const inIndex = (texts: string[]) =>
  [...indexText(texts.join(''), {})].flatMap(searchFor({}, { playedOnly: true })).length;

test.each<[Tags, Tags, number]>([
  [{ Round: '1' }, { Round: '-', Event: 'Open' }, 1],
  [{}, { moves: '1. e4 {Best.} c5 (1... e5) 2. Ngf3! 1-0' }, 1],
  [{}, { White: 'Lindqvist,M', Black: 'Gruenwald,J' }, 1],
  [{}, { White: 'Marta Lindqvist', Date: '2024.??.??' }, 1],
  [{ EndTime: '20:42:10 PDT' }, { EndTime: '03:42:10', Date: '2024.03.03' }, 1],
  [{ Site: 'https://lichess.org/abcdefgh' }, { GameId: 'abcdefgh', Date: '2024.03.03' }, 1],
  [{ Link: 'https://www.chess.com/game/live/12' }, { Link: 'https://www.chess.com/live/game/12' }, 1],
  [{ Site: 'https://lichess.org/study/abcdefgh/a', UTCTime: '10:00:00' }, { UTCTime: '11:00:00' }, 1],
  [{}, { PuzzleFrom: 'games.pgn:12', moves: '1. d4 *' }, 1],
  [{ Site: 'https://lichess.org/abcdefgh' }, { Site: 'https://lichess.org/abcdefgi' }, 2],
  [{ Link: 'https://www.chess.com/game/live/12' }, { Link: 'https://www.chess.com/game/live/13' }, 2],
  [{ UTCTime: '10:00:00' }, { UTCTime: '10:01:00' }, 2],
  [{ EndTime: '10:00:00' }, { EndTime: '10:01:00' }, 2],
  [{}, { Date: '2024.03.03' }, 2],
  [{}, { White: 'Lindqvist, Mats' }, 2],
  [{}, { White: USUAL.Black, Black: USUAL.White }, 2],
  [{}, { moves: '1. e4 c5 2. Nc3 1-0' }, 2],
  [{}, { moves: '1. e4 c5 2. Nf3 0-1' }, 2],
  [{ White: '?', Black: '?' }, { White: '?', Black: '?' }, 2],
])('%j and %j are %i, for the index and for insights', (one, other, count) => {
  const texts = [game(one), game(other)];
  const sources = texts.map((text) => ({ file: '', line: 1, column: 1, text }));
  expect([inIndex(texts), finish(chooseGames(sources, {})).games.length]).toEqual([count, count]);
});

test('thousands of games with the same moves are told apart, and each is known again', () => {
  const texts = Array.from({ length: 3000 }, (_, index) => game({ Black: `Player ${index}` }));
  expect(inIndex([...texts, ...texts.toReversed()])).toBe(3000);
});

test('a game with no id does not join two that have different ones', () => {
  expect(inIndex([game({}), game({ GameId: '1' }), game({ GameId: '2' })])).toBe(2);
});
