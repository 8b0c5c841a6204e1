import { setImmediate } from 'node:timers/promises';
import { describeMeaning } from '../../analysis/roster';
import { currentPosition } from '../../chess/history';
import type { FoundGame } from '../../collection/collection';
import type { Segment } from '../../collection/index/segment';
import { positionsMeant } from '../../collection/open-position';
import { playerCounter } from '../../collection/players';
import { Explorer } from '../../collection/search';
import { IndexedFile } from '../../node/collection/indexed-file';
import { FileError } from '../../node/files/input';
import { counted, excerpt } from '../../text/words';
import { makeTable } from '../explore';
import { InputError } from '../terminal/exit';
import type { Folders } from './folders';
import { readPosition } from './positions';
import type { Input } from './server';

const MOST_MOVES = 15;
const MOST_GAMES = 8;

/** Resolves with what kept any file from being read whole. */
async function eachSegment(
  files: readonly string[],
  signal: AbortSignal,
  add: (segment: Segment, file: string) => void,
): Promise<string[]> {
  const notes: string[] = [];
  let faulty = 0;
  for (const file of files) {
    try {
      for await (const segment of new IndexedFile(file, {}).segments()) {
        // A cached index is read without a pause, in which a cancellation could arrive.
        await setImmediate();
        signal.throwIfAborted();
        add(segment, file);
        faulty += segment.faulty().length;
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      notes.push(error.message);
    }
  }
  return faulty > 0 ? [`With errors, and searched only as far as legal: ${counted(faulty, 'game')}.`, ...notes] : notes;
}

function gameRow({ uri, line, header: { white, black, result, date } }: FoundGame): string {
  const players = [white, black].map((name) => excerpt(name) || '?').join(' - ');
  return `${players}, ${result}${date && `, ${date}`} (file ${uri}, line ${line})`;
}

export async function exploreGames(input: Input<'explore'>, folders: Folders, signal: AbortSignal): Promise<string> {
  const { player, side, since, until } = input;
  if (side && !player) throw new InputError('side needs player, to say whose side it is.');
  const given = readPosition(input.position);
  const position = currentPosition(given);
  const meant = given.moves.length > 0 ? [position] : positionsMeant(input.position, position);
  const positions = meant.filter(({ turn }) => turn === position.turn);
  const { files, notes } = await folders.files(input.file);

  const { roster, add } = playerCounter({ onlyNames: true });
  if (player) await eachSegment(files, signal, add);
  const meaning = player ? roster.meaningOf(player) : undefined;
  const explorer = new Explorer(positions, { player, names: meaning?.names, side, since, until }, MOST_GAMES);
  const faults = await eachSegment(files, signal, (segment, file) => explorer.add(folders.nameOf(file), segment));

  const found = explorer.result();
  const { copies, undated } = explorer.leftOut;
  const rarer = found.moves.length - MOST_MOVES;
  return [
    player && meaning && describeMeaning(player, meaning),
    ...(found.games === 0
      ? [`No game matches in ${counted(files.length, 'file')}.`]
      : [
          makeTable(positions, { ...found, moves: found.moves.slice(0, MOST_MOVES) }, {}),
          rarer > 0 && `Not shown: ${counted(rarer, 'rarer move')}.`,
          'The latest games:',
          ...found.latest.map(gameRow),
        ]),
    copies > 0 && `Left out as copies of others: ${counted(copies, 'game')}.`,
    undated > 0 && `Left out for want of a clear date: ${counted(undated, 'game')}.`,
    ...faults,
    ...notes,
  ]
    .filter(Boolean)
    .join('\n');
}
