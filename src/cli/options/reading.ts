import { type Command, InvalidArgumentError } from 'commander';
import { ALL_LETTERS, type Letters, parseLetters } from '../../chess/notation/letters';
import { isEncoding } from '../../node/files/decode';
import { type FileOptions, guesses } from '../../node/files/input';
import type { ReadOptions } from '../../pgn/game';

/** What commander makes of the options below. */
export type ReadingFlags = ReadOptions & FileOptions;

function encodingArgument(name: string): string {
  if (isEncoding(name)) return name;
  throw new InvalidArgumentError('Name an encoding, such as utf-8, windows-1251, windows-1250 or shift_jis.');
}

function lettersArgument(name: string): Letters {
  const letters = parseLetters(name);
  if (letters) return letters;
  throw new InvalidArgumentError(`Name one of ${ALL_LETTERS.toSorted().join(', ')}.`);
}

/** Says once for each file which code page was guessed. */
function reportGuesses(): void {
  const told = new Set<string>();
  guesses.on('guess', (key, message) => {
    if (!told.has(key)) console.error(`plyline: ${message}`);
    told.add(key);
  });
}

/** For every subcommand that reads PGN. */
export function addReadingOptions(command: Command): Command {
  return command
    .hook('preAction', reportGuesses)
    .option(
      '--encoding <NAME>',
      'the encoding of the input, such as windows-1251 (default: detected)',
      encodingArgument,
    )
    .option('--letters <LANGUAGE>', 'the piece letters, such as german (default: those that fit)', lettersArgument);
}
