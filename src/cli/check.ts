import { extname } from 'node:path';
import type { Command } from 'commander';
import { isRemarkLine } from '../chess/fen/epd';
import { pgnFences } from '../language/embedded';
import { fenceProblems } from '../language/fences';
import { positionListProblems } from '../language/position-list';
import { displayName, FileError, listFiles, readText } from '../node/files/input';
import { writeStandardOutput } from '../node/files/output';
import { readPgnFile } from '../node/files/pgn-file';
import type { Game, Problem } from '../pgn/game';
import { type CheckReport, reportCheck } from '../pgn/read/check-report';
import { parseGame } from '../pgn/read/parse';
import { checkPositionLine } from '../pgn/read/position-line';
import { type LocatedProblem, locateProblems, makeProblemLine } from '../pgn/read/problems';
import { splitGames } from '../pgn/read/split';
import { isEmpty } from '../pgn/tree';
import { type LineColumn, locatorFor, originOf } from '../text/line-column';
import { finish } from '../text/steps';
import { counted } from '../text/words';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { EXIT_BAD_INPUT, printable, reportFailure } from './terminal/exit';

interface CheckFlags extends ReadingFlags {
  readonly json?: boolean;
}

const MARKDOWN = ['.md', '.markdown'];
const POSITION_LISTS = ['.fen', '.epd'];
/** Of the files that are held whole. PGN is streamed. */
const MAX_TEXT_LENGTH = 100_000_000;
const FLUSH_AT = 64 * 1024;

class Totals {
  games = 0;
  positions = 0;
  unsupported = 0;
  error = 0;
  warning = 0;
  info = 0;

  toString(): string {
    const unread = this.unsupported > 0 ? ` (${this.unsupported} in another variant, not read)` : '';
    const games = this.games > 0 || this.positions === 0 ? `${counted(this.games, 'game')}${unread}, ` : '';
    const positions = this.positions > 0 ? `${counted(this.positions, 'position')}, ` : '';
    return `${games}${positions}${counted(this.error, 'error')}, ${counted(this.warning, 'warning')}`;
  }
}

/** Prints what is found in one file after another, as lines or as one JSON value. */
class Findings {
  readonly all = new Totals();
  inFile = new Totals();
  private file = '';
  private output = '';
  /** For JSON, where they follow the games. */
  private readonly outsideGames: object[] = [];

  constructor(private readonly flags: CheckFlags) {}

  get isFull(): boolean {
    return this.output.length >= FLUSH_AT;
  }

  startFile(file: string): void {
    [this.file, this.inFile] = [displayName(file), new Totals()];
  }

  addGame(text: string, origin: LineColumn & { readonly encoding?: string }): void {
    const game = withEncodingHint(parseGame(text, this.flags), this.flags.encoding ? undefined : origin.encoding);
    if (isEmpty(game)) return;
    if (this.flags.json) this.printJson(reportCheck(game, origin));
    else this.print(locateProblems(game, origin));
    this.count('games');
    if (game.unsupported) this.count('unsupported');
    for (const { severity } of game.problems) this.count(severity);
  }

  addPositions(text: string): void {
    const checkLine = (line: string): Problem[] => {
      if (!isRemarkLine(line)) this.count('positions');
      return checkPositionLine(line);
    };
    this.addProblems(text, finish(positionListProblems(text, checkLine)));
  }

  /** Problems that belong to no game. Their ranges count from the start of the file's text. */
  addProblems(text: string, problems: readonly Problem[]): void {
    const located = locateProblems({ text, problems }, originOf(text));
    if (this.flags.json) for (const problem of located) this.outsideGames.push({ file: this.file, ...problem });
    else this.print(located);
    for (const { severity } of problems) this.count(severity);
  }

  /** Waits for a slow reader, so that output never piles up in memory. */
  async flush(): Promise<void> {
    const { output } = this;
    this.output = '';
    if (output) await writeStandardOutput(printable(output));
  }

  endJson(): Promise<void> {
    const others = this.outsideGames.length > 0 ? `,"problems":${JSON.stringify(this.outsideGames)}` : '';
    this.output += `${this.all.games === 0 ? '{"games":[' : ''}\n]${others}}\n`;
    return this.flush();
  }

  private print(problems: readonly LocatedProblem[]): void {
    for (const problem of problems) this.output += `${makeProblemLine(this.file, problem)}\n`;
  }

  private printJson(report: CheckReport): void {
    this.output += `${this.all.games === 0 ? '{"games":[' : ','}\n${JSON.stringify({ file: this.file, ...report })}`;
  }

  private count(what: Exclude<keyof Totals, 'toString'>): void {
    this.all[what]++;
    this.inFile[what]++;
    if (what === 'error') process.exitCode = EXIT_BAD_INPUT;
  }
}

/** Strange letters in a word that is no move are what a wrong guess at the encoding looks like. */
function withEncodingHint(game: Game, encoding: string | undefined): Game {
  if (encoding !== 'windows-1252') return game;
  const hint = 'The file was read as Windows-1252. If it is in another encoding, name that with --encoding.';
  const problems = game.problems.map((problem) => {
    const isSuspect = problem.severity === 'error' && /\P{ASCII}/u.test(game.text.slice(problem.start, problem.end));
    const message = `${problem.message.replace(/ Put remarks in braces.*/, '')} ${hint}`;
    return isSuspect ? { ...problem, message } : problem;
  });
  return { ...game, problems };
}

function checkMarkdown(text: string, findings: Findings, flags: CheckFlags): void {
  const fences = [...pgnFences(text)];
  const locate = locatorFor(text, originOf(text));
  for (const fence of fences) {
    const games = text.slice(fence.start, fence.end);
    for (const { start, end } of splitGames(games))
      findings.addGame(games.slice(start, end), locate(fence.start + start));
  }
  const isInGame = ({ start }: Problem): boolean => fences.some((fence) => fence.start <= start && start <= fence.end);
  findings.addProblems(
    text,
    finish(fenceProblems(text, flags)).filter((problem) => !isInGame(problem)),
  );
}

async function checkFile(file: string, findings: Findings, flags: CheckFlags): Promise<void> {
  const extension = extname(file).toLowerCase();
  if (MARKDOWN.includes(extension) || POSITION_LISTS.includes(extension)) {
    const text = await readText(file, MAX_TEXT_LENGTH, flags);
    if (MARKDOWN.includes(extension)) checkMarkdown(text, findings, flags);
    else findings.addPositions(text);
    return;
  }
  for await (const game of readPgnFile(file, flags)) {
    if (game.isGame) findings.addGame(game.text, game);
    if (findings.isFull) await findings.flush();
  }
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const files = await listFiles(paths, ['.pgn', ...MARKDOWN, ...POSITION_LISTS]);
  const findings = new Findings(flags);
  let checked = 0;
  for (const file of files) {
    findings.startFile(file);
    try {
      await checkFile(file, findings, flags);
      checked++;
      await findings.flush();
      if (!flags.json) console.error(`${displayName(file)}: ${findings.inFile}`);
    } catch (error) {
      // A file that cannot be read costs no other.
      if (!(error instanceof FileError)) throw error;
      await findings.flush();
      reportFailure(error);
    }
  }
  if (!flags.json && checked > 1) console.error(`${counted(checked, 'file')}: ${findings.all}`);
  if (flags.json && checked + findings.all.games > 0) await findings.endJson();
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('list the problems of games and positions as file:line:column: message')
    .argument('<FILE...>', 'PGN, Markdown, FEN or EPD files, folders of them, or - for PGN on standard input')
    .option('--json', "print each game's tags, plies, final FEN and problems as one JSON value")
    .addHelpText('after', '\nThe exit status is 1 if there is an error. Warnings alone give 0.');
  addReadingOptions(command).action(check);
}
