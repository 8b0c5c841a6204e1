import type { Command } from 'commander';
import { version } from '../../../package.json';
import type { Inserter } from '../../collection/fetch/held';
import { reviewFolder } from '../../node/create-reviewer';
import { statIfPresent } from '../../node/files/atomic-file';
import type { Output } from '../../node/files/output';
import { type FileGame, readPgnFile } from '../../node/files/pgn-file';
import { applyEdits } from '../../text/edit';
import { addPeriodOptions, readFilter } from '../options/filters';
import { checkWritable, outputPath, rewrite } from '../options/output';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { InputError, interruptSignal, UsageError } from '../terminal/exit';
import { showStatus } from '../terminal/progress';

interface Flags extends ReadingFlags {
  readonly output: string;
  readonly since?: string;
  readonly until?: string;
}

const EXIT_INTERRUPTED = 130;

export function addFetchCommand(program: Command): void {
  const command = program
    .command('fetch')
    .description('add the games that a file lacks, from Lichess or chess.com')
    .argument('<SOURCE>', 'lichess:NAME, chess.com:NAME, or the address of a Lichess study')
    .requiredOption('-o, --output <FILE>', 'the PGN file to create or add to');
  addReadingOptions(addPeriodOptions(command)).action(fetchInto);
}

async function* gamesIn(path: string | undefined, flags: Flags): AsyncGenerator<FileGame> {
  if (path !== undefined && (await statIfPresent(path))?.isFile()) yield* readPgnFile(path, flags);
}

async function insert(inserter: Inserter, games: AsyncIterable<FileGame>, output: Output): Promise<void> {
  const edited = (game: FileGame, isLast: boolean): Buffer => {
    const bytes = game.edit(inserter.editsFor(game.text, isLast));
    if (bytes) return bytes;
    throw new InputError(`The file is in ${game.encoding}, which lacks letters of the new games. Save it as UTF-8.`);
  };

  let last: FileGame | undefined;
  for await (const game of games) {
    if (last) await output.write(edited(last, false));
    last = game;
  }
  await output.write(last ? edited(last, true) : Buffer.from(applyEdits('', inserter.editsFor('', true))));
}

async function fetchInto(text: string, flags: Flags): Promise<void> {
  const [{ fetchGames, summaryOf }, { HeldGames, Inserter }, { parseSource, sitesFrom, userAgentOf }] =
    await Promise.all([
      import('../../collection/fetch/fetch'),
      import('../../collection/fetch/held'),
      import('../../collection/fetch/source'),
    ]);
  const source = parseSource(text);
  if (!source)
    throw new UsageError(`Give lichess:NAME, chess.com:NAME or the address of a Lichess study, not "${text}".`);
  const [{ since, until }, path] = [await readFilter(flags), outputPath('', flags)];
  if (path !== undefined) await checkWritable(path);
  const held = new HeldGames();
  for await (const game of gamesIn(path, flags)) if (game.isGame) held.hold(game.text);
  const signal = interruptSignal();
  const fetched = await fetchGames(source, held, {
    sites: sitesFrom(process.env, userAgentOf(version)),
    cache: reviewFolder(),
    since,
    until,
    signal,
    onProgress: showStatus,
    onNotice(message) {
      showStatus('');
      console.error(message);
    },
  });
  showStatus('');
  // The file is read again, as it may have been edited during a long download.
  if (fetched.games.length > 0)
    await rewrite(path, (output) => insert(new Inserter(fetched.games), gamesIn(path, flags), output));
  const summary = summaryOf(fetched, source, path ?? 'standard output', Boolean(since ?? until));
  if (fetched.failure && !signal.aborted) throw new InputError(summary);
  console.error(summary);
  if (signal.aborted) process.exitCode = EXIT_INTERRUPTED;
}
