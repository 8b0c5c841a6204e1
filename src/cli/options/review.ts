import { type Command, Option } from 'commander';
import { EFFORTS } from '../../analysis/assess/effort';
import { COLORS } from '../../chess/piece';

/** `--side` and `--player`, which make a `Whose`. */
export function addWhoseOptions(command: Command): Command {
  return command
    .addOption(new Option('--side <SIDE>', "judge only this side's moves").choices(COLORS))
    .option('--player <NAME>', "judge only this player's moves, and pass over other games");
}

export function addEffortOption(command: Command): Command {
  const effort = new Option('--effort <LEVEL>', 'how hard to look, unless a limit is given');
  return command.addOption(effort.choices(Object.keys(EFFORTS)).default('normal'));
}
