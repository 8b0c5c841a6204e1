import { type Command, InvalidArgumentError } from 'commander';
import { ALL_LETTERS, type Letters, parseLetters } from '../../chess/notation/letters';
import { isEncoding } from '../../node/files/decode';

/** What commander makes of the options below. */
export interface ReadingFlags {
  readonly encoding?: string;
  readonly letters?: Letters;
}

function encodingArgument(name: string): string {
  if (isEncoding(name)) return name;
  throw new InvalidArgumentError('Name an encoding, such as utf-8, windows-1251, windows-1250 or shift_jis.');
}

function lettersArgument(name: string): Letters {
  const letters = parseLetters(name);
  if (letters) return letters;
  throw new InvalidArgumentError(`Name one of ${ALL_LETTERS.toSorted().join(', ')}.`);
}

/** For every subcommand that reads PGN. */
export function addReadingOptions(command: Command): Command {
  return command
    .option(
      '--encoding <NAME>',
      'the encoding of the input, such as windows-1251 (default: detected)',
      encodingArgument,
    )
    .option('--letters <LANGUAGE>', 'the piece letters, such as german (default: those that fit)', lettersArgument);
}
