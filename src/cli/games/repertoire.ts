import type { Command } from 'commander';
import { type Color, opposite, sideName } from '../../chess/piece';
import { Comparer, outlineOf } from '../../collection/repertoire/compare';
import { lineOfHabit, linesToJudge, Verdicts, weightOf } from '../../collection/repertoire/errors';
import { reportJson, reportText } from '../../collection/repertoire/print';
import { Repertoire } from '../../collection/repertoire/repertoire';
import { type Evidence, makeReport } from '../../collection/repertoire/report';
import { stateOf } from '../../node/collection/indexed-file';
import { displayName, listFiles, readText } from '../../node/files/input';
import { writeStandardOutput } from '../../node/files/output';
import { sumOf } from '../../text/aggregate';
import { type LineColumn, locatorInAnyOrder } from '../../text/line-column';
import { finish } from '../../text/steps';
import { counted, excerpt } from '../../text/words';
import { addFilterOptions, type FilterFlags, readFilter, searchFiles, tellOfLeftOut } from '../options/filters';
import { nameArgument, namesMeant } from '../options/player';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { addReviewOptions, type ReviewFlags, withReviewer } from '../options/review';
import { wholeNumber } from '../options/search';
import { EXIT_BAD_INPUT, InputError, printable, UsageError } from '../terminal/exit';
import { tell } from '../terminal/messages';

interface Flags extends FilterFlags, ReadingFlags, ReviewFlags {
  readonly games?: string[];
  readonly opponent?: string;
  readonly errors: boolean;
  readonly rows: number;
  readonly json?: boolean;
}

const LONGEST_FILE = 50 * 1024 * 1024;
const NEED_GAMES = ['player', 'opponent', 'position', 'opening', 'since', 'until', 'result', 'minElo'] as const;

export function addRepertoireCommand(program: Command): void {
  const command = program
    .command('repertoire')
    .description('check the repertoire of --side for conflicts and mistakes, and compare it with games')
    .argument('<FILE...>', "the repertoire's PGN files or folders")
    .option('--games <FILE...>', 'find the gaps in these games, and where they left it; the filters apply to them')
    .option('--opponent <NAME>', "show where this player's games meet it, and their recurring errors", nameArgument);
  addFilterOptions(command, () => command.opts().games ?? [])
    .option('--no-errors', 'do not ask the engine about any move')
    .option('--rows <N>', 'show at most N rows of each kind', wholeNumber(1), 20)
    .option('--json', 'print every row as one JSON value');
  addReviewOptions(addReadingOptions(command)).action(checkRepertoire);
}

async function compareWithGames(repertoire: Repertoire, ownFiles: readonly string[], flags: Flags): Promise<Evidence> {
  const { games, player, opponent, letters, encoding } = flags;
  if (!games) return {};
  const [filter, outline, theirSide] = [await readFilter(flags), outlineOf(repertoire), opposite(repertoire.side)];
  const names = opponent === undefined ? undefined : await namesMeant(opponent, games, { letters, encoding });
  const own = player !== undefined || opponent === undefined ? new Comparer(outline, filter) : undefined;
  const theirs =
    opponent && new Comparer(outline, { ...filter, player: opponent, names, side: theirSide }, flags.errors);
  // One folder may hold both the games and the repertoire.
  const stamps = new Set(ownFiles.flatMap((file) => stateOf(file)?.stamp ?? []));
  const files = (await listFiles(games)).filter(
    (file) => games.includes(file) || !stamps.has(stateOf(file)?.stamp ?? ''),
  );
  await searchFiles(files, flags, (segment, _source, name) => {
    for (const comparer of [own, theirs]) if (comparer) comparer.add(name, segment);
  });
  for (const comparer of [own, theirs]) if (comparer) tellOfLeftOut(comparer.leftOut);
  const evidence = {
    own: own && { ...own.result(), player },
    opponent: theirs ? { ...theirs.result(), player: opponent } : undefined,
  };
  const tellOfNone = (name: string, side: Color, advice = ''): void =>
    console.error(`No game of "${excerpt(name)}" as ${sideName(side)} fits.${advice}`);
  if (player && evidence.own?.games === 0) tellOfNone(player, repertoire.side, ' --opponent names the other player.');
  if (opponent && evidence.opponent?.games === 0) tellOfNone(opponent, theirSide);
  return evidence;
}

async function checkRepertoire(paths: string[], flags: Flags): Promise<void> {
  if (!flags.side) throw new UsageError('Say whose repertoire it is, with --side white or --side black.');
  const filtered = NEED_GAMES.find((name) => flags[name] !== undefined)?.replace('minElo', 'min-elo');
  if (filtered && !flags.games) throw new UsageError(`--${filtered} chooses among games. Name those with --games.`);
  const [repertoire, files] = [new Repertoire(flags.side), await listFiles(paths)];
  if (files.includes('-') && flags.games?.includes('-')) throw new UsageError('Standard input can be read only once.');
  const locators = new Map<string, (offset: number) => LineColumn>();
  for (const file of files) {
    const text = (await readText(file, LONGEST_FILE, flags)).replace(/^\ufeff/, '');
    locators.set(displayName(file), locatorInAnyOrder(text));
    finish(repertoire.read(displayName(file), text, flags));
  }
  const locate = ({ uri, offset }: { uri: string; offset: number }) => locators.get(uri)?.(offset) as LineColumn;
  for (const flaw of repertoire.flaws)
    tell(flaw.uri, locate(flaw), `${flaw.message} Only what could be read was checked.`);
  if (repertoire.moves.length === 0) throw new InputError('The repertoire has no moves.');

  const evidence = await compareWithGames(repertoire, files, flags);
  const verdicts = flags.errors ? new Verdicts() : undefined;
  if (verdicts) {
    const lines = [...linesToJudge(repertoire), ...(evidence.opponent?.habits.map(lineOfHabit) ?? [])];
    await withReviewer(flags, sumOf(lines, weightOf), (reviewer, bar) => verdicts.judge(lines, reviewer, bar.meter));
  }
  const report = makeReport(repertoire, { ...evidence, verdicts });
  if (verdicts && report.unjudged > 0) {
    console.error(`The engine could not judge ${counted(report.unjudged, 'move')}.`);
    process.exitCode = EXIT_BAD_INPUT;
  }
  await writeStandardOutput(
    printable(flags.json ? `${reportJson(report, locate)}\n` : reportText(report, locate, flags.rows)),
  );
}
