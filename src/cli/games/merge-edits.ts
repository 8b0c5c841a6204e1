// The options of `merge` that join two edits of a file, as git needs.

import type { Command } from 'commander';
import { type OutputFlags, outputPath, rewrite } from '../options/output';
import type { ReadingFlags } from '../options/reading';
import { EXIT_BAD_INPUT, UsageError } from '../terminal/exit';

export interface EditMergeFlags extends OutputFlags, ReadingFlags {
  readonly base?: string;
  readonly resolve?: boolean;
  readonly setUpGit?: boolean;
}

const OWN_FLAGS = ['base', 'resolve', 'setUpGit'];

/** Call it after adding the options for merging games into a tree, none of which go with these. */
export function addEditMergeOptions(command: Command): Command {
  const others = command.options.map((option) => option.attributeName());
  const rivals = [...OWN_FLAGS, ...others.filter((name) => !['output', 'encoding', 'letters'].includes(name))];
  for (const [flags, description] of [
    ['--base <BASE>', 'merge OURS and THEIRS, two edits of this file. Status 1 means a conflict'],
    ['--resolve', "merge the two sides of FILE's conflict markers, in place unless -o is given"],
    ['--set-up-git', 'make git merge the PGN files of this repository by moves'],
  ] as const) {
    const option = command.createOption(flags, description);
    command.addOption(option.conflicts(rivals.filter((name) => name !== option.attributeName())));
  }
  return command;
}

/** Runs `--base`, `--resolve` or `--set-up-git`. False if none of them was given. */
export async function mergesEdits(files: readonly string[], flags: EditMergeFlags): Promise<boolean> {
  const { base, resolve, setUpGit } = flags;
  if (setUpGit) {
    if (files.length > 0) throw new UsageError('--set-up-git takes no file. Run it inside the repository.');
    const { setUpMergeDriver } = await import('../../node/git/set-up');
    console.error(await setUpMergeDriver('.', __dirname));
    return true;
  }
  if (base === undefined && !resolve) return false;
  const [ours = '', theirs = ''] = files;
  if (files.length !== (resolve ? 1 : 2)) {
    throw new UsageError(resolve ? '--resolve takes one file.' : '--base BASE takes two more files: OURS and THEIRS.');
  }
  const path = outputPath(ours, { ...flags, inPlace: resolve && ours !== '-' && flags.output === undefined });
  const { mergeFiles, resolveFile } = await import('../../node/git/merge-files');
  await rewrite(path, async (output) => {
    const name = path ?? '<stdout>';
    const merged = await (base === undefined
      ? resolveFile(ours, name, flags)
      : mergeFiles({ base, ours, theirs }, name, flags));
    await output.write(merged.bytes);
    for (const message of merged.messages) console.error(message);
    if (merged.hasConflict) process.exitCode = EXIT_BAD_INPUT;
  });
  return true;
}
