// What `insights` and `puzzles` share: their options, and the games that they pick.

import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Choice, type ChoiceOptions, chooseGames } from '../../collection/insights/choose';
import type { Fault, GameSource } from '../../collection/insights/reviews';
import { stateOf } from '../../node/collection/indexed-file';
import { rosterOfFiles } from '../../node/collection/roster';
import { selectGames } from '../../node/collection/select';
import { displayName, FileError } from '../../node/files/input';
import { counted, excerpt, listOf } from '../../text/words';
import { addFilterOptions, type FilterFlags, readFilter, tellOfLeftOut } from '../options/filters';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { addReviewOptions, type ReviewFlags } from '../options/review';
import { InputError, reportFailure } from './exit';
import { tell } from './messages';

export type ManyReviewsFlags = FilterFlags & ReadingFlags & ReviewFlags;

const NAMES_SUGGESTED = 3;

export const addManyReviewsOptions = (command: Command): Command =>
  addReviewOptions(addReadingOptions(addFilterOptions(command)));

export const tellFault = (fault: Fault): void => tell(fault.file, fault, fault.message, fault.isError);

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
  choice.faults.forEach(tellFault);
  tellOfLeftOut(leftOut);
  if (choice.games.length > 0) return choice;
  if (flags.player === undefined) throw new InputError('No game with moves fits.');
  const advice = sources.length === 0 && !process.exitCode ? await suggestPlayers(files, flags) : '';
  throw new InputError(`No game of "${excerpt(flags.player)}" fits.${advice}`);
}
