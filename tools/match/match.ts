import { appendFileSync } from 'node:fs';
import { type Contestant, type Pace, Player } from './player';
import { makePgn, resultOf } from './record';
import { playGame, type Rules } from './referee';
import { type Hypotheses, Tally } from './tally';

export interface Match {
  readonly contestants: readonly [Contestant, Contestant];
  readonly openings: readonly string[];
  readonly pairs: number;
  readonly concurrency: number;
  readonly rules: Rules;
  readonly hypotheses?: Hypotheses;
  /** A file to add the games to. */
  readonly pgnPath?: string;
  /** No new pair begins once it aborts. */
  readonly signal?: AbortSignal;
}

function describePace(pace: Pace): string {
  if ('baseMs' in pace) return `${pace.baseMs / 1000} s + ${pace.incrementMs / 1000} s`;
  return 'nodes' in pace ? `${pace.nodes} nodes a move` : `${pace.movetimeMs} ms a move`;
}

/** Plays each opening twice, with the colours swapped. */
export async function playMatch(match: Match, log: (line: string) => void): Promise<{ tally: Tally; names: string[] }> {
  const { contestants, openings, rules } = match;
  const tally = new Tally(match.hypotheses);
  const tables = Array.from({ length: Math.min(match.concurrency, match.pairs) }, () => {
    return [new Player(contestants[0]), new Player(contestants[1])] as const;
  });
  let nextPair = 0;

  async function playAt([first, second]: readonly [Player, Player], names: readonly string[]): Promise<void> {
    while (nextPair < match.pairs && !tally.verdict && !match.signal?.aborted) {
      const pair = nextPair++;
      for (const [index, firstPlays] of (['white', 'black'] as const).entries()) {
        const players = index === 0 ? { white: first, black: second } : { white: second, black: first };
        const [White = '?', Black = '?'] = index === 0 ? names : names.toReversed();
        const game = await playGame(players, openings[pair % openings.length] ?? '', rules);
        tally.add(pair, firstPlays, game);
        log(`${tally.standing()} | first has ${firstPlays}: ${resultOf(game)}, ${game.reason}`);
        const today = new Date().toISOString().slice(0, 10).replaceAll('-', '.');
        const tags = { Event: 'Match', Site: '?', Date: today, Round: `${pair + 1}.${index + 1}`, White, Black };
        if (match.pgnPath) appendFileSync(match.pgnPath, makePgn(game, tags));
      }
    }
  }

  try {
    // An engine that cannot even start is a mistake in the command, not a lost game.
    await Promise.all(tables.flat().map((player) => player.newGame()));
    const [first, second] = tables[0]?.map((player) => player.name) ?? [];
    const names = first === second ? [`${first} (first)`, `${second} (second)`] : [`${first}`, `${second}`];
    log(contestants.map(({ pace }, index) => `${names[index]} at ${describePace(pace)}`).join(' against '));
    await Promise.all(tables.map((table) => playAt(table, names)));
    return { tally, names };
  } finally {
    await Promise.all(tables.flat().map((player) => player.leave()));
  }
}
