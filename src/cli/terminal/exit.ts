import { writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { format } from 'node:util';
import { CommanderError } from 'commander';
import { EngineError } from '../../engine/engine';
import { statIfFile } from '../../node/files/atomic-file';
import { FileError } from '../../node/files/input';

export const EXIT_BAD_INPUT = 1;
const EXIT_WRONG_USAGE = 2;

/** Ends a subcommand with its message and status 1. */
export class InputError extends Error {}

/** Ends a subcommand with its message and status 2. */
export class UsageError extends Error {}

/** Spells out control characters but for line ends and tabs, so that a name or an answer cannot steer the terminal. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Sends every message through `printable`. JSON stays valid, as its control characters can only be inside strings. */
export function guardConsole(): void {
  const lineOf = (parts: unknown[]): string => `${printable(format(...parts))}\n`;
  // Node's own stream takes a short write to a file for a whole one.
  const isFile = statIfFile(1) !== undefined;
  console.log = (...parts: unknown[]): void =>
    void (isFile ? writeFileSync(1, lineOf(parts)) : process.stdout.write(lineOf(parts)));
  console.error = (...parts: unknown[]): void => void process.stderr.write(lineOf(parts));
}

/** Prints what ended a subcommand and sets the exit status. Only a fault in Plyline itself shows a stack. */
export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_USAGE;
    return;
  }
  if (error instanceof RangeError && /WebAssembly.*memory/i.test(error.message)) {
    console.error(
      'plyline: There is not enough memory. If "ulimit -v" is set, raise it, or use Node.js 20.15 or later.',
    );
  } else console.error(isExpected(error) ? `plyline: ${error.message}` : error);
  process.exitCode = error instanceof UsageError ? EXIT_WRONG_USAGE : EXIT_BAD_INPUT;
}

function isExpected(error: unknown): error is Error {
  const fromSystem = error instanceof Error && 'syscall' in error;
  return fromSystem || [InputError, UsageError, EngineError, FileError].some((kind) => error instanceof kind);
}

/** Turns signals that nobody else handles into a normal exit, whose hooks end the engine processes. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.prependListener(signal, () => {
      if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
    });
  }
}

/** Aborts on the first Ctrl+C, so that the results so far can be printed. The second one ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort());
  return controller.signal;
}
