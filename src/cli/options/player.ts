import { type Command, InvalidArgumentError } from 'commander';
import type { Whose } from '../../analysis/players';
import { describeMeaning } from '../../analysis/roster';
import type { IndexOptions } from '../../node/collection/indexed-file';
import { rosterOfFiles } from '../../node/collection/roster';
import { listFiles } from '../../node/files/input';

export function nameArgument(name: string): string {
  if (!name.trim()) throw new InvalidArgumentError('Give a name.');
  return name.trim();
}

/**
 * Adds `--player`. Before the action runs, the name is looked up among the players of the games, which by default are
 * the command's arguments. That gives the flags the `names` of a `Whose`, and tells the user who was pooled or left out.
 */
export function addPlayerOption(
  command: Command,
  description: string,
  pathsOf: (command: Command) => string[] = ({ args }) => args,
): Command {
  return command.option('--player <NAME>', description, nameArgument).hook('preAction', async () => {
    const { player, letters, encoding } = command.opts();
    if (player !== undefined)
      command.setOptionValue('names', await namesMeant(player, pathsOf(command), { letters, encoding }));
  });
}

/** The spellings that a name means in some files. It tells the user who was pooled or left out. */
export async function namesMeant(player: string, paths: string[], options: IndexOptions): Promise<Whose['names']> {
  const { roster, isWhole } = await rosterOfFiles(await listFiles(paths), { ...options, onlyNames: true });
  const meaning = roster.meaningOf(player);
  // The player may be yet to come in a long stream, and then each name has to be judged alone.
  if (!isWhole && !meaning.isExact) return undefined;
  const note = describeMeaning(player, meaning);
  if (note) console.error(`plyline: ${note}`);
  return meaning.names;
}
