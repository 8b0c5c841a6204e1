import type { Command } from 'commander';
import { type Move, makeUci } from '../chess/move';
import { makeNumberedLine, makeSan } from '../chess/notation/san';
import { openingAt } from '../chess/openings';
import { sideName } from '../chess/piece';
import { Position } from '../chess/position';
import type { Exploration } from '../collection/collection';
import { Explorer } from '../collection/search';
import { percentFor, type Tally } from '../collection/tally';
import { listFiles } from '../node/files/input';
import { groupBy } from '../text/aggregate';
import { counted, inColumns } from '../text/words';
import { addFilterOptions, type FilterFlags, readGameFilter, searchFiles, tellOfLeftOut } from './options/filters';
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

/** The positions differ at most in castling and en passant. */
const allowing = (positions: readonly Position[], move?: Move): Position =>
  positions.find((each) => move === undefined || each.legalMoves().includes(move)) as Position;

export function makeTable(positions: readonly Position[], exploration: Exploration, { letters }: ReadingFlags): string {
  const position = allowing(positions);
  const row = (name: string, tally: Tally): string[] => [
    name,
    ...[tally.games, tally.white, tally.draws, tally.black].map(String),
    percentFor(position.turn, tally) ?? '-',
  ];
  const rows = [
    ['Move', 'Games', '1-0', 'Draws', '0-1', `Score for ${sideName(position.turn)}`],
    ...exploration.moves.map((tally) =>
      row(makeNumberedLine(allowing(positions, tally.move), [tally.move], letters), tally),
    ),
    row('All', exploration),
  ];
  const opening = positions.map(openingAt).find(Boolean);
  const title = opening ? [`${opening.eco} ${opening.name}`, ''] : [];
  return [...title, ...inColumns(rows)].join('\n');
}

function makeJson(positions: readonly Position[], exploration: Exploration): string {
  const moves = exploration.moves.map(({ move, ...tally }) => ({
    san: makeSan(allowing(positions, move), move),
    uci: makeUci(move, allowing(positions, move).isChess960),
    ...tally,
  }));
  return JSON.stringify({ games: exploration.games, moves });
}

async function explore(paths: string[], flags: ExploreFlags): Promise<void> {
  const { positions = [Position.start()], ...filter } = await readGameFilter(flags);
  const [files, turns] = [await listFiles(paths), groupBy(positions, ({ turn }) => turn)];
  const explorers = [...turns.values()].map((some) => ({ positions: some, explorer: new Explorer(some, filter) }));
  await searchFiles(files, flags, (segment, _source, name) => {
    for (const { explorer } of explorers) explorer.add(name, segment);
  });
  // A board alone names no side to move, and one table can show only one.
  const [chosen, other] = explorers
    .map(({ positions, explorer }) => ({ positions, found: explorer.result(), leftOut: explorer.leftOut }))
    .sort((one, another) => another.found.games - one.found.games);
  if (!chosen) return;
  if (flags.json) console.log(makeJson(chosen.positions, chosen.found));
  else console.log(chosen.found.games > 0 ? makeTable(chosen.positions, chosen.found, flags) : 'No game matches.');
  tellOfLeftOut(chosen.leftOut);
  if (other?.found.games) {
    const side = sideName(allowing(other.positions).turn);
    const games = counted(other.found.games, 'game');
    console.error(`With ${side} to move this board is in ${games}. Add w or b to the FEN to choose.`);
  }
}
