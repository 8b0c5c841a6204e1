import { type Command, InvalidArgumentError } from 'commander';
import { COLORS, type Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { parseDate } from '../../collection/date';
import { type Filter, type GameFilter, type OpeningFilter, parseOpeningFilter } from '../../collection/filter';
import type { Segment } from '../../collection/index/segment';
import { positionsMeant } from '../../collection/open-position';
import type { LeftOut } from '../../collection/search';
import { IndexedFile, type IndexOptions } from '../../node/collection/indexed-file';
import { displayName, FileError } from '../../node/files/input';
import type { ReadOptions } from '../../pgn/game';
import { parseResult } from '../../pgn/result';
import { counted } from '../../text/words';
import { EXIT_BAD_INPUT, InputError, reportFailure, UsageError } from '../terminal/exit';
import { addPlayerOption, nameArgument } from './player';
import { readPositionArgument } from './position';

/** What commander makes of the options below. */
export interface FilterFlags extends GameFilter {
  readonly position?: string;
}

const RESULT_WORDS: Readonly<Record<string, GameFilter['result']>> = {
  win: 'win',
  loss: 'loss',
  draw: '1/2-1/2',
  white: '1-0',
  black: '0-1',
};

function checked<Value>(value: Value | undefined, advice: string): Value {
  if (value === undefined) throw new InvalidArgumentError(advice);
  return value;
}

function sideArgument(text: string): Color {
  const side = COLORS.find((color) => color === text.toLowerCase());
  return checked(side, 'Name white or black.');
}

function openingArgument(text: string): OpeningFilter {
  const opening = parseOpeningFilter(nameArgument(text));
  const isSound = 'name' in opening ? !/^[a-z]\d+(?:-\w*)?$/i.test(text) : opening.from <= opening.to;
  return checked(isSound ? opening : undefined, 'ECO codes run from A00 to E99, and a range is written B20-B99.');
}

function dateArgument(text: string): string {
  const date = parseDate(text);
  const parts = /^\d{4}(?:[-./]\d\d?){0,2}$/.test(text) ? text.split(/\D/).length : 0;
  const isWhole = date !== '' && date.split('-').length === parts;
  return checked(isWhole ? date : undefined, 'Give a year, a month or a day, as in 2024, 2024-06 or 2024-06-30.');
}

function resultArgument(text: string): GameFilter['result'] {
  const word = text.toLowerCase();
  const result = Object.hasOwn(RESULT_WORDS, word) ? RESULT_WORDS[word] : parseResult(text);
  return checked(result, 'Name one of 1-0, 0-1, 1/2-1/2, *, win, loss and draw.');
}

const eloArgument = (text: string): number =>
  checked(/^\d{1,4}$/.test(text) ? Number(text) : undefined, 'Give a rating, such as 2400.');

export function addPeriodOptions(command: Command): Command {
  return command
    .option('--since <DATE>', 'games from this year, month or day on, such as 2024-06', dateArgument)
    .option('--until <DATE>', 'games up to the end of this year, month or day', dateArgument);
}

/** For every subcommand that picks games from many. `gamePaths` names the games, unless the arguments do. */
export function addFilterOptions(command: Command, gamePaths?: (command: Command) => string[]): Command {
  command.option('--position <POSITION>', 'games that reach it: a FEN, a link, or moves such as "1. e4 c5"');
  addPlayerOption(command, 'games of this player; part of a name will do', gamePaths)
    .option('--side <SIDE>', "the player's colour: white or black", sideArgument)
    .option('--opening <OPENING>', 'a name, an ECO code or a range, such as Najdorf, B90 or B20-B99', openingArgument);
  return addPeriodOptions(command)
    .option('--result <RESULT>', "1-0, 0-1, 1/2-1/2 or *; or the player's win, loss or draw", resultArgument)
    .option('--min-elo <ELO>', 'games in which both players have at least this rating', eloArgument);
}

async function readPositions(text: string, { letters }: ReadOptions): Promise<Position[]> {
  const { start, moves } = await readPositionArgument([text], { letters }).catch((error) => {
    throw error instanceof InputError ? new InputError(`In --position: ${error.message}`) : error;
  });
  return moves.length > 0 ? [start.playAll(moves)] : positionsMeant(text, start);
}

export async function readFilter(flags: FilterFlags & ReadOptions): Promise<Filter> {
  const { player, names, side, opening, since, until, result, minElo } = flags;
  if ((result === 'win' || result === 'loss') && player === undefined && !side) {
    throw new UsageError(`--result ${result} needs --player, to say whose it is.`);
  }
  if (since && until && since.slice(0, until.length) > until) throw new UsageError('--since is later than --until.');
  const positions = flags.position === undefined ? undefined : await readPositions(flags.position, flags);
  return { positions, player, names, side, opening, since, until, result, minElo };
}

/** For `find`, `explore` and `merge`, where a side means nothing without a player. */
export function readGameFilter(flags: FilterFlags & ReadOptions): Promise<Filter> {
  if (flags.side && flags.player === undefined) throw new UsageError('--side needs --player, to say whose side it is.');
  return readFilter(flags);
}

export function tellOfLeftOut({ copies, undated }: LeftOut, advice = ''): void {
  if (copies > 0) console.error(`Left out as copies of others: ${counted(copies, 'game')}.${advice}`);
  if (undated > 0) {
    const why = 'Date is missing, partial or ambiguous. Write it as 2024.06.30';
    console.error(`Left out, though perhaps of that time: ${counted(undated, 'game')} whose ${why}.`);
  }
}

/**
 * Hands each segment of each file to `search`. A file that cannot be read, or that has errors, is reported and makes
 * the exit status 1, and the search goes on.
 */
export async function searchFiles(
  files: readonly string[],
  options: IndexOptions,
  search: (segment: Segment, source: IndexedFile, name: string) => void | Promise<void>,
): Promise<void> {
  for (const file of files) {
    const [source, name] = [new IndexedFile(file, options), displayName(file)];
    let firstFault: number | undefined;
    let faults = 0;
    try {
      for await (const segment of source.segments()) {
        await search(segment, source, name);
        const faulty = segment.faulty();
        if (faulty[0] !== undefined) firstFault ??= segment.placeOf(faulty[0]).line;
        faults += faulty.length;
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      reportFailure(error);
    }
    if (faults === 0) continue;
    const games =
      faults === 1 ? 'This game has an error, and was' : `This game and ${faults - 1} more have errors, and were`;
    console.error(`${name}:${firstFault}: ${games} searched only as far as legal. \`plyline check\` says more.`);
    process.exitCode = EXIT_BAD_INPUT;
  }
}
