import type { Command } from 'commander';
import { makeInsights } from '../collection/insights/insights';
import { type PlayedGame, playedGame } from '../collection/insights/played-game';
import { insightsJson, insightsText } from '../collection/insights/print';
import { type ChosenGame, type Fault, type ReviewedGame, reviewEach, weightOf } from '../collection/insights/reviews';
import { listFiles } from '../node/files/input';
import { sumOf } from '../text/aggregate';
import { rewrite } from './options/output';
import { withReviewer } from './options/review';
import { printable, UsageError } from './terminal/exit';
import {
  addManyReviewsOptions,
  type ManyReviewsFlags,
  readChosenGames,
  suggestPlayers,
  tellFault,
} from './terminal/many-reviews';

interface Flags extends ManyReviewsFlags {
  readonly json?: boolean;
}

export function addInsightsCommand(program: Command): void {
  const command = program
    .command('insights')
    .description('say where one player wins and loses points; games with no analysis are reviewed first')
    .argument('<FILE...>', 'PGN files, or folders of them')
    .option('--json', 'print the figures, the games and the moves as one JSON value');
  addManyReviewsOptions(command).action(insights);
}

async function insights(paths: string[], flags: Flags): Promise<void> {
  const files = await listFiles(paths);
  const { player } = flags;
  if (player === undefined) {
    throw new UsageError(`Say whose games to look at, with --player NAME.${await suggestPlayers(files, flags)}`);
  }
  const played = new Map<ChosenGame, Promise<PlayedGame | undefined>>();
  const add = (reviewed: ReviewedGame): void => void played.set(reviewed.source, playedGame(reviewed));
  const choice = await readChosenGames(files, flags, add);
  const unread = choice.games.filter(({ isAnnotated }) => !isAnnotated);
  await withReviewer(flags, sumOf(unread, weightOf), async (reviewer, bar) => {
    const how = { ...flags, meter: bar.meter, onFault: (fault: Fault) => bar.aside(() => tellFault(fault)) };
    for await (const each of reviewEach(unread, reviewer, { ...how, work: async (reviewed) => reviewed })) add(each);
  });
  const games = (await Promise.all(choice.games.map((game) => played.get(game)))).filter((game) => game !== undefined);
  const found = makeInsights(player, games, choice.copies);
  const text = printable(flags.json ? `${insightsJson(found)}\n` : insightsText(found));
  await rewrite(undefined, (output) => output.write(Buffer.from(text)));
}
