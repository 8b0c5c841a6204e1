import { constants } from 'node:os';
import { type Command, Option } from 'commander';
import { OutputError } from '../../node/files/atomic-file';
import { type Output, openOutput } from '../../node/files/output';
import type { FileGame } from '../../node/files/pgn-file';
import type { Edit } from '../../text/edit';
import { InputError, UsageError } from '../terminal/exit';
import { tell } from '../terminal/messages';

/** What commander makes of the options below. */
export interface OutputFlags {
  readonly output?: string;
  readonly inPlace?: boolean;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'permission to write there was denied',
  EPERM: 'permission to write there was denied',
  EBUSY: 'another program is using it',
  EROFS: 'the disk is read-only',
};

export function addOutputOptions(command: Command): Command {
  return command
    .option('-o, --output <OUT>', 'write to this file instead of standard output')
    .addOption(new Option('--in-place', 'replace FILE').conflicts('output'));
}

/** The file to write, or nothing for standard output. */
export function outputPath(file: string, { output, inPlace }: OutputFlags): string | undefined {
  if (inPlace && file === '-') throw new UsageError('--in-place needs a file. Standard input cannot be replaced.');
  if (output === '') throw new UsageError('--output needs the name of a file.');
  const path = inPlace ? file : output;
  return path === '-' ? undefined : path;
}

/** A game whose bytes would not come back is reported, and copied as it is. */
export function editedBytes(file: string, game: FileGame, edits: readonly Edit[]): Buffer {
  const bytes = game.edit(edits);
  if (bytes) return bytes;
  const cause = `This game is not valid ${game.encoding}, so it was left alone. Name its encoding with --encoding.`;
  tell(file, { line: game.line, column: game.column || 1 }, cause);
  return game.toBytes();
}

/** Lets `fill` write the games, and puts the file in place only if it succeeds. `settings` makes it resumable. */
export async function rewrite(
  path: string | undefined,
  fill: (output: Output) => Promise<void>,
  settings?: string,
): Promise<void> {
  let output: Output | undefined;
  try {
    output = await openOutput(path, settings);
    await (output.hasSideFiles ? Promise.race([fill(output), interruption()]) : fill(output));
    await output.finish();
  } catch (error) {
    const kept = await output?.abandon();
    if (kept) console.error(`plyline: The finished games are kept in ${kept}. Run the same command to go on.`);
    // The work may be waiting for a pipe, which nothing but an exit ends.
    if (error instanceof Interruption) process.exit(128 + constants.signals[error.signal]);
    throw explained(error, path);
  }
}

/** For long work whose result is written only at its end. */
export async function checkWritable(path: string): Promise<void> {
  try {
    await (await openOutput(path)).abandon();
  } catch (error) {
    throw explained(error, path);
  }
}

class Interruption extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(signal);
  }
}

/** Rejects on a signal to stop. One that comes while the file is being put in place lets that finish. */
function interruption(): Promise<never> {
  // Past a limit on the size of files, the write is to fail. The lock's library would end the process instead.
  if ('SIGXFSZ' in constants.signals) process.on('SIGXFSZ', () => undefined);
  return new Promise((_, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => reject(new Interruption(signal)));
    }
  });
}

function explained(error: unknown, path: string | undefined): unknown {
  if (error instanceof OutputError) return new InputError(error.message);
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  if (!cause) return error;
  return new InputError(
    path ? `Cannot write ${path}: ${cause}. It was not changed.` : `The output is cut short: ${cause}.`,
  );
}
