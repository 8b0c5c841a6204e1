import { sidesOf } from '../../analysis/players';
import { reportGame } from '../../analysis/report';
import { forSide } from '../../analysis/review';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { makeFen } from '../../chess/fen/fen';
import { makeNumberedLine } from '../../chess/notation/san';
import { type FileGame, readPgnBytes, readPgnFile } from '../../node/files/pgn-file';
import { parseGame } from '../../pgn/read/parse';
import { titleOf } from '../../pgn/title';
import { advance } from '../../text/line-column';
import { counted } from '../../text/words';
import { InputError } from '../terminal/exit';
import { gameText } from '../terminal/report-printer';
import type { Folders } from './folders';
import type { Input } from './server';

const MOST_GAMES_LISTED = 20;

interface NumberedGame {
  readonly number: number;
  readonly source: FileGame;
}

interface Context {
  readonly folders: Folders;
  readonly reviewer: Reviewer;
  readonly signal: AbortSignal;
}

/** The last games of the input, or those up to the one that was asked for. */
async function gamesUpTo(input: Input<'review'>, { folders, signal }: Context): Promise<NumberedGame[]> {
  const { pgn, file, game = Infinity, line = Infinity } = input;
  const sources =
    file === undefined
      ? readPgnBytes([Buffer.from(pgn ?? '')], { encoding: 'utf-8' })
      : readPgnFile(await folders.file(file));
  const games: NumberedGame[] = [];
  let number = 0;
  for await (const source of sources) {
    signal.throwIfAborted();
    if (!source.isGame) continue;
    if (number === game || (source.line > line && number > 0)) break;
    if (games.push({ number: ++number, source }) > MOST_GAMES_LISTED) games.shift();
  }
  return games;
}

function listOfGames(games: readonly NumberedGame[], count: number): string {
  const rows = games.map(({ number, source }) => {
    const { name, detail } = titleOf(parseGame(source.text));
    return `${number}: ${name}${detail && ` · ${detail}`}`;
  });
  const which = count > games.length ? `The last ${games.length}` : 'They';
  return [`There are ${count} games. Call review again with the number of one as game. ${which} are:`, ...rows].join(
    '\n',
  );
}

export async function reviewOneGame(input: Input<'review'>, context: Context): Promise<string> {
  const { pgn, file, game, line, side } = input;
  if ((pgn === undefined) === (file === undefined)) throw new InputError('Give either pgn or file.');
  if (game && line) throw new InputError('Give either game or line.');
  const games = await gamesUpTo(input, context);
  const last = games.at(-1);
  if (!last) throw new InputError('There is no game in it.');
  const { number, source } = last;
  if (game && game > number) throw new InputError(`There is no game ${game}: it holds ${counted(number, 'game')}.`);
  if (line && line > advance(source, source.text).line) throw new InputError(`It ends before line ${line}.`);
  if (number > 1 && !game && !line) return listOfGames(games, number);

  const outcome = await context.reviewer.review(source.text, { side });
  const { notice } = outcome;
  const problem = notice && `Line ${advance(source, source.text.slice(0, notice.offset)).line}: ${notice.message}`;
  if (outcome.kind === 'skipped') throw new InputError(problem ?? 'The game has no moves.');
  const { bare } = outcome.job;
  const report = reportGame(bare, forSide(outcome.review, side));
  const reported = { file: file ?? '', number, line: source.line, game: bare, report, sides: sidesOf(bare, { side }) };
  // A model cannot replay a game, and needs these to ask any further.
  const positions = report.moves
    .filter(({ verdict }) => verdict === 'mistake' || verdict === 'blunder')
    .map(({ node: { before, move } }) => `FEN before ${makeNumberedLine(before, [move])}: ${makeFen(before)}`);
  return [problem ?? [], gameText(reported, false).trimEnd(), positions].flat().join('\n');
}
