import type { Command } from 'commander';
import { makeUci } from '../chess/move';
import { makeNumberedLine, makeSan } from '../chess/notation/san';
import { openingAt } from '../chess/openings';
import { sideName } from '../chess/piece';
import { Position } from '../chess/position';
import type { Exploration, Tally } from '../collection/collection';
import { Explorer } from '../collection/search';
import { listFiles } from '../node/files/input';
import { addFilterOptions, type FilterFlags, readGameFilter, searchFiles } from './options/filters';
import { addReadingOptions, type ReadingFlags } from './options/reading';

interface ExploreFlags extends FilterFlags, ReadingFlags {
  readonly json?: boolean;
}

export function addExploreCommand(program: Command): void {
  const command = program
    .command('explore')
    .description('count the moves played from --position, or from the start, with their results')
    .argument('<FILE...>', 'PGN files or folders');
  addFilterOptions(command).option('--json', 'print JSON');
  addReadingOptions(command).action(explore);
}

function makeTable(position: Position, exploration: Exploration, { letters }: ReadingFlags): string {
  const row = (name: string, { games, white, draws, black }: Tally): string[] => {
    const finished = white + draws + black;
    const points = (position.turn === 'white' ? white : black) + draws / 2;
    const score = finished > 0 ? `${Math.round((100 * points) / finished)}%` : '-';
    return [name, ...[games, white, draws, black].map(String), score];
  };
  const rows = [
    ['Move', 'Games', '1-0', 'Draws', '0-1', `Score for ${sideName(position.turn)}`],
    ...exploration.moves.map((tally) => row(makeNumberedLine(position, [tally.move], letters), tally)),
    row('All', exploration),
  ];
  const width = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column));
  const opening = openingAt(position);
  const title = opening ? [`${opening.eco} ${opening.name}`, ''] : [];
  return [...title, ...rows.map((cells) => cells.map(padded).join('  '))].join('\n');
}

function makeJson(position: Position, exploration: Exploration): string {
  const moves = exploration.moves.map(({ move, ...tally }) => ({
    san: makeSan(position, move),
    uci: makeUci(move, position.isChess960),
    ...tally,
  }));
  return JSON.stringify({ games: exploration.games, moves });
}

async function explore(paths: string[], flags: ExploreFlags): Promise<void> {
  const { position = Position.start(), ...filter } = await readGameFilter(flags);
  const explorer = new Explorer(position, filter);
  await searchFiles(await listFiles(paths), flags, (segment, _source, name) => explorer.add(name, segment));
  const exploration = explorer.result();
  if (flags.json) console.log(makeJson(position, exploration));
  else console.log(exploration.games > 0 ? makeTable(position, exploration, flags) : 'No game matches.');
}
