import { Chess } from 'chess.js';
import { lookUp } from '../../../src/analysis/players';
import { Reviewer } from '../../../src/analysis/reviewer/reviewer';
import { chooseGames } from '../../../src/collection/insights/choose';
import { makeInsights } from '../../../src/collection/insights/insights';
import { playedGame } from '../../../src/collection/insights/played-game';
import { type ReviewedGame, reviewEach } from '../../../src/collection/insights/reviews';
import { finish } from '../../../src/text/steps';
import { poolOf } from '../../analysis/mock-engines';

export const PLAYER = 'Ister, Vela';

const NO_ENGINE = { search: () => Promise.reject(new Error('Nothing was to be searched.')) };

export const reviewerWith = (engine = NO_ENGINE as never, nodes = 40_000): Reviewer =>
  new Reviewer(poolOf(engine), { limits: { nodes } });

export async function reviewed(games, reviewer = reviewerWith()): Promise<ReviewedGame[]> {
  const all = [];
  for await (const game of reviewEach(games, reviewer, { work: async (each) => each, onFault() {} })) all.push(game);
  return all;
}

export const choose = (texts: string[], player: string | undefined = PLAYER) =>
  finish(
    chooseGames(
      texts.map((text) => ({ file: 'games.pgn', line: 1, column: 1, text })),
      { player, ...lookUp(player, texts) },
    ),
  );

export async function insightsOf(texts: string[], player = PLAYER) {
  const { games, copies } = choose(texts, player);
  const played = await Promise.all((await reviewed(games)).map(playedGame));
  return makeInsights(player, played, copies);
}

export const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O h3 h6 a4 a6 Re1 Re8 Nbd2 Be6';
export const LONDON = 'd4 d5 Bf4 Nf6 e3 e6 Nf3 c5 c3 Nc6 Nbd2 Bd6 Bg3 O-O Bd3 b6 h3 h6 a3 a6';

const CARELESS = ITALIAN.replace('d3', 'Ba6').replace(/ a4 .*/, ' a4 Re8');

let id = 0;

/**
 * An analysed game of the player's, with White. `scores` gives the score in pawns from each ply on, and `words` the rest
 * of that ply's comment. Plies count from 1.
 */
export function gameText({ result = '1-0', scores = {}, words = {}, tags = {}, moves = ITALIAN } = {}): string {
  // Only under an early mark are reasons found from the lines in the comments.
  const mark = Object.keys(words).length > 0 ? { Plyline: '2:AA' } : {};
  const all = { ...mark, White: PLAYER, Black: 'Dovrik, Pell', GameId: `${++id}`, Result: result, ...tags };
  const board = new Chess();
  let score = 0;
  const plies = moves.split(' ').map((san, index) => {
    score = scores[index + 1] ?? score;
    const number = `${board.moveNumber()}${index % 2 ? '...' : '.'}`;
    return `${number} ${board.move(san).san} {[%eval ${score}] ${words[index + 1] ?? ''}}`;
  });
  const header = Object.entries(all).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${header.join('')}\n${plies.join('\n')} ${result}\n\n`;
}

export const times = (count: number, make: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, index) => make(index));

// The kind of each is that of its line. The words say nothing.
export const HANGS = 'Blunder. Not a fork: 5... bxa6. d4 was best.';
export const FORK = 'Blunder. Not a pin: 5... Ng4 6. h3 Nxf2 7. Qe2 Nxh1. d4 was best.';

/** Lost by one blunder, at the fifth move, from a level position to -10. */
export const lostBy = (words: string, more = {}): string =>
  gameText({
    result: '0-1',
    scores: { 9: -10 },
    words: { 9: words },
    moves: words === HANGS ? CARELESS : ITALIAN,
    ...more,
  });
