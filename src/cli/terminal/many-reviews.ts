// What `insights` and `puzzles` share: their options, the games that they pick, and reviewing those with progress.

import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Choice, type ChoiceOptions, chooseGames } from '../../collection/insights/choose';
import { type Fault, type GameSource, type Work, weightOf, workOnReviews } from '../../collection/insights/reviews';
import { stateOf } from '../../node/collection/indexed-file';
import { rosterOfFiles } from '../../node/collection/roster';
import { selectGames } from '../../node/collection/select';
import { displayName, FileError } from '../../node/files/input';
import { sumOf } from '../../text/aggregate';
import { counted, excerpt, listOf } from '../../text/words';
import { addFilterOptions, type FilterFlags, readFilter, tellOfLeftOut } from '../options/filters';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { addReviewOptions, type ReviewFlags, withReviewer } from '../options/review';
import { EXIT_BAD_INPUT, InputError, reportFailure } from './exit';

export type ManyReviewsFlags = FilterFlags & ReadingFlags & ReviewFlags;

const NAMES_SUGGESTED = 3;

export const addManyReviewsOptions = (command: Command): Command =>
  addReviewOptions(addReadingOptions(addFilterOptions(command)));

function tell({ file, line, column, message, isError }: Fault): void {
  console.error(`${file}:${line}:${column}: ${message}`);
  if (isError) process.exitCode = EXIT_BAD_INPUT;
}

/** A sentence that names the players who come most often, after a space. Empty where there are none to name. */
export async function suggestPlayers(files: readonly string[], flags: ReadingFlags): Promise<string> {
  const players = (await rosterOfFiles(files.filter(stateOf), flags)).roster.players('', NAMES_SUGGESTED);
  const names = players.map(({ name, games }) => `"${excerpt(name)}" (${counted(games, 'game')})`);
  return names.length > 0 ? ` The files have ${listOf(names)}.` : '';
}

/** Throws if there are none. */
export async function readChosenGames(
  files: readonly string[],
  flags: ManyReviewsFlags,
  onAnnotated?: ChoiceOptions['onAnnotated'],
): Promise<Choice> {
  const filter = await readFilter(flags);
  const sources: GameSource[] = [];
  const leftOut = { copies: 0, undated: 0 };
  for (const file of files) {
    try {
      for await (const game of selectGames(file, filter, flags, leftOut))
        sources.push({ ...game, file: displayName(file) });
    } catch (error) {
      if (!(error instanceof FileError) || files.length === 1) throw error;
      reportFailure(error);
    }
  }
  const steps = chooseGames(sources, { ...flags, onAnnotated });
  let step = steps.next();
  // With a pause after each game, so that what `onAnnotated` starts can end, and let go of it.
  for (; !step.done; step = steps.next()) await setImmediate();
  const choice = step.value;
  choice.faults.forEach(tell);
  tellOfLeftOut(leftOut);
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
