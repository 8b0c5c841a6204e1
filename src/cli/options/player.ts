import { type Command, InvalidArgumentError } from 'commander';
import { describeMeaning } from '../../analysis/roster';
import { rosterOfFiles } from '../../node/collection/roster';
import { listFiles } from '../../node/files/input';

function nameArgument(name: string): string {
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
    if (player === undefined) return;
    const { roster, isWhole } = await rosterOfFiles(await listFiles(pathsOf(command)), {
      letters,
      encoding,
      onlyNames: true,
    });
    const meaning = roster.meaningOf(player);
    // The player may be yet to come in a long stream, and then each name has to be judged alone.
    if (!isWhole && !meaning.isExact) return;
    command.setOptionValue('names', meaning.names);
    const note = describeMeaning(player, meaning);
    if (note) console.error(`plyline: ${note}`);
  });
}
