import { expect, test } from 'vitest';
import { parseDate } from '../../src/collection/date';
import { type Filter, parseOpeningFilter } from '../../src/collection/filter';
import { indexText } from '../../src/collection/index/indexer';
import { searchFor } from '../../src/collection/search';
import { parseGame } from '../../src/pgn/read/parse';
import { finalPosition } from '../../src/pgn/tree';

const game = (tags: Record<string, string>, moves: string) =>
  `${Object.entries({ Event: '?', ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join('')}\n${moves}\n\n`;

const GAMES = [
  game(
    {
      White: 'Réti, Richard',
      Black: 'Ister, Vela',
      Date: '2020.06.15',
      WhiteElo: '2500',
      BlackElo: '2400',
      Result: '1-0',
    },
    '1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 1-0',
  ),
  game(
    {
      White: 'Ister, Vela',
      Black: 'Reti, R',
      Date: '2020.??.??',
      WhiteElo: '2600',
      BlackElo: '?',
      ECO: 'D85',
      Result: '1-0',
    },
    '1. d4 Nf6 2. c4 g6 3. Nc3 d5 1-0',
  ),
  game({ White: 'Retiree', UTCDate: '2021.02.28', Opening: 'QGD', Variation: 'Orthodox' }, '1. d4 d5 2. c4 e6 1/2-1/2'),
  game({}, '1. e4 e5 2. Nf3 f5 *'),
];

const opening = (text: string): Filter => ({ opening: parseOpeningFilter(text) });

test.each<[Filter, number[]]>([
  [{}, [0, 1, 2, 3]],
  [{ player: 'reti' }, [0, 1]],
  [{ player: 'Richard Reti' }, [0, 1]],
  [{ player: 'reti', side: 'black' }, [1]],
  [{ player: 'reti', result: 'win' }, [0]],
  [{ player: 'reti', result: 'loss' }, [1]],
  [{ result: '1/2-1/2' }, [2]],
  [{ result: '*' }, [3]],
  [{ minElo: 2400 }, [0]],
  [{ minElo: 2401 }, []],
  [{ since: '2020' }, [0, 1, 2]],
  [{ since: '2020-06-15' }, [0, 2]],
  [{ until: '2020' }, [0, 1]],
  [{ until: '2020-06' }, [0]],
  [{ since: '2020-06-16', until: '2021-02-28' }, [2]],
  [opening('b90'), [0]],
  [opening('D85'), [1]],
  [opening('D'), [1, 2]],
  [opening('B20-99'), [0]],
  [opening('B90-C40'), [0, 3]],
  [opening('najdorf'), [0]],
  [opening('Sicilian Najdorf'), [0]],
  [opening('Sicilian Defence: Najdorf Variation'), [0]],
  [opening('Gruenfeld'), [1]],
  [opening('QGD'), [2]],
  [opening('queens gambit'), [2]],
  [opening("King's Gambit"), []],
  [{ positions: [finalPosition(parseGame('1. c4 e6 2. d4 d5'))] }, [2]],
])('%j', (filter, expected) => {
  const indexed = [...indexText(GAMES.join(''), {})].flatMap(searchFor(filter)).map(({ game }) => game);
  expect(indexed).toEqual(expected);
});

test.each([
  ['2024.06.30', '2024-06-30'],
  ['2024-6-3', '2024-06-03'],
  ['20240630', '2024-06-30'],
  ['1924.03.??', '1924-03'],
  ['30.06.2024', '2024-06-30'],
  ['6/7/2024', '2024'],
  ['26/03/2024', '2024-03-26'],
  ['3/26/2024', '2024-03-26'],
  ['26-03-2024', '2024-03-26'],
  ['03.26.2024', '2024-03-26'],
  ['5/5/2024', '2024-05-05'],
  ['6.7.2024', '2024-07-06'],
  ['2024.26.03', '2024-03-26'],
  ['03/2024', '2024-03'],
  ['??.03.2024', '2024-03'],
  ['26 March 2024', '2024-03-26'],
  ['Mar 6th, 2024', '2024-03-06'],
  ['26/03/2024 19:30', '2024-03-26'],
  ['Spring 2024', '2024'],
  ['????.??.??', ''],
  ['0000.00.00', ''],
])('the date %s is read as "%s"', (text, date) => expect(parseDate(text)).toBe(date));
