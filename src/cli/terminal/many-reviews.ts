// What `insights` and `puzzles` share: their options, the games that they pick, and reviewing those with progress.

import type { Command } from 'commander';
import {
  type Choice,
  chooseGames,
  type Fault,
  type GameSource,
  playersIn,
  type Work,
  weightOf,
  workOnReviews,
} from '../../collection/insights/reviews';
import { sumOf } from '../../collection/insights/statistics';
import { selectGames } from '../../node/collection/select';
import { displayName, FileError } from '../../node/files/input';
import { finish } from '../../text/steps';
import { counted, excerpt, listOf } from '../../text/words';
import { addFilterOptions, type FilterFlags, readFilter } from '../options/filters';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { addReviewOptions, type ReviewFlags, withReviewer } from '../options/review';
import { gamesIn } from '../report';
import { EXIT_BAD_INPUT, InputError, reportFailure } from './exit';

export type ManyReviewsFlags = FilterFlags & ReadingFlags & ReviewFlags;

const NAMES_SUGGESTED = 3;
const GAMES_READ_FOR_NAMES = 2000;

export const addManyReviewsOptions = (command: Command): Command =>
  addReviewOptions(addReadingOptions(addFilterOptions(command)));

function tell({ file, line, column, message, isError }: Fault): void {
  console.error(`${file}:${line}:${column}: ${message}`);
  if (isError) process.exitCode = EXIT_BAD_INPUT;
}

/** A sentence that names the players who come most often, after a space. Empty where there are none to name. */
export async function suggestPlayers(files: readonly string[], flags: ReadingFlags): Promise<string> {
  const texts: string[] = [];
  for await (const { source } of gamesIn(
    files.filter((file) => file !== '-'),
    flags,
  )) {
    if (texts.push(source.text) === GAMES_READ_FOR_NAMES) break;
  }
  const players = finish(playersIn(texts)).slice(0, NAMES_SUGGESTED);
  const names = players.map(({ name, games }) => `"${excerpt(name)}" (${counted(games, 'game')})`);
  return names.length > 0 ? ` The files have ${listOf(names)}.` : '';
}

/** Throws if there are none. */
export async function readChosenGames(files: readonly string[], flags: ManyReviewsFlags): Promise<Choice> {
  const filter = await readFilter(flags);
  const sources: GameSource[] = [];
  for (const file of files) {
    try {
      for await (const game of selectGames(file, filter, flags)) sources.push({ ...game, file: displayName(file) });
    } catch (error) {
      if (!(error instanceof FileError) || files.length === 1) throw error;
      reportFailure(error);
    }
  }
  const choice = finish(chooseGames(sources, flags));
  choice.faults.forEach(tell);
  if (choice.games.length > 0) return choice;
  if (flags.player === undefined) throw new InputError('No game with moves fits.');
  const advice = sources.length === 0 && !process.exitCode ? await suggestPlayers(files, flags) : '';
  throw new InputError(`No game of "${excerpt(flags.player)}" fits.${advice}`);
}

/** Does `work` with each game's review, on every engine, and passes the results to `take` in order. */
export function reviewEach<Result>(
  { games }: Choice,
  flags: ManyReviewsFlags,
  work: Work<Result>,
  take: (result: Result) => unknown,
): Promise<void> {
  return withReviewer(flags, sumOf(games, weightOf), async (reviewer, bar) => {
    for await (const done of workOnReviews(games, reviewer, { letters: flags.letters, meter: bar.meter, work })) {
      await bar.aside(async () => void (done.kind === 'done' ? await take(done.result) : tell(done.fault)));
    }
  });
}
