import { expect, test } from 'vitest';
import type { Color } from '../../../src/chess/piece';
import { Position } from '../../../src/chess/position';
import { Repertoire } from '../../../src/collection/repertoire/repertoire';
import { parseGame } from '../../../src/pgn/read/parse';
import { finish } from '../../../src/text/steps';

function repertoireOf(side: Color, ...files: string[]) {
  const repertoire = new Repertoire(side);
  for (const [index, text] of files.entries()) finish(repertoire.read(`${index}`, text));
  return repertoire;
}

const conflictsIn = (side: Color, ...files: string[]) =>
  repertoireOf(side, ...files)
    .conflicts()
    .map((answers) => answers.map(({ uri, start, end }) => `${uri}:${files[Number(uri)]?.slice(start, end)}`));

const TRANSPOSING = '1. d4 Nf6 (1... e6 2. c4 Nf6 3. Nf3) 2. c4 e6 3. Nc3 *';

test('two answers to a position that is reached by transposition are rivals, in one file or in two', () => {
  expect(conflictsIn('white', TRANSPOSING)).toEqual([['0:Nc3', '0:Nf3']]);
  expect(
    conflictsIn('black', '1. d4 Nf6 2. c4 e6 3. Nf3 b6 *', '1. e4 c5 *\n\n1. c4 e6 2. Nf3 Nf6 3. d4 d5 *'),
  ).toEqual([['0:b6', '1:d5']]);
});

test.each([
  ["the opponent's moves", 'black', '1. d4 Nf6 2. c4 e6 3. Nc3 *\n\n1. c4 e6 2. d4 Nf6 3. Nf3 *'],
  ['the same answer', 'white', TRANSPOSING.replace('Nf3', 'Nc3')],
  ['alternatives side by side', 'white', '1. d4 Nf6 2. c4 (2. Bg5) e6 *'],
  ['a move that is marked as a mistake', 'white', TRANSPOSING.replace('Nf3', 'Nf3?')],
  ['a line that repeats a position', 'white', '1. e4 e5 2. Nf3 Nf6 3. Ng1 Ng8 4. d4 *'],
] as const)('%s are no rivals', (_, side, text) => expect(conflictsIn(side, text)).toEqual([]));

const BLACK = '1. e4 (1. d4 Nf6 2. c4 e6 3. Nc3 Bb4) 1... c5 2. Nf3 (2. c3 d5) d6 (2... h5? 3. d4) *';

test.each([
  [
    '1. e4 c5 2. Nf3 Nc6 3. d4',
    3,
    'player',
    'Black left your Black repertoire with 2... Nc6. You had prepared 2... d6.',
  ],
  ['1. e4 c5 2. Nf3 h5 3. d4', 3, 'player', 'You had prepared 2... d6.'],
  [
    '1. e4 c5 2. Nc3',
    2,
    'opponent',
    'White left your Black repertoire with 2. Nc3. You had prepared for 2. Nf3 and 2. c3.',
  ],
  ['1. c4 e6 2. d4 Nf6 3. Nc3 Bb4 4. e3', 6, 'end-of-line', 'Your Black repertoire ends before 4. e3.'],
  ['1. e4 c5', 2, 'nobody', 'The game has not left your Black repertoire.'],
])('%s leaves after %i plies, by %s', (text, ply, by, words) => {
  const moves = parseGame(text).mainLine.moves.map(({ move }) => move);
  const departure = repertoireOf('black', BLACK).departure({ start: Position.start(), moves });
  expect(departure).toMatchObject({ ply, by, text: expect.stringContaining(words) });
});

test('a departure names the place in the repertoire, and an empty repertoire has none', () => {
  const game = {
    start: Position.start(),
    moves: parseGame('1. e4 c5 2. Nf3 e6').mainLine.moves.map(({ move }) => move),
  };
  expect(repertoireOf('black', '', BLACK).departure(game)).toMatchObject({ uri: '1', offset: BLACK.indexOf('Nf3') });
  expect(repertoireOf('white').departure(game)).toBeUndefined();
});
