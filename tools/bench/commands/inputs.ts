// The files that the commands are timed on. Each is made when a row first names it.

import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { splitGames } from '../../../src/pgn/read/split';
import { corpusFile, tournamentGames } from '../corpus';
import { CLI, measure } from '../process';

/** Has one side of every game in a file of copies. */
export const PLAYER = 'Hero';

/** Each occurs in the tournament games. An ending is the hard case, as fewer games can be ruled out unread. */
export const OPENING = 'rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6';
export const ENDING = '8/1p6/2p5/p3N1k1/P2P1p2/1P1K4/r7/3B4 w - - 2 44';

function gamesIn(text: string): string[] {
  return splitGames(text).map(({ start, end }) => `${text.slice(start, end).trim().replaceAll('\r\n', '\n')}\n\n`);
}

const tournament = (): string[] => gamesIn(readFileSync(tournamentGames(), 'latin1'));
const lichess = (): string[] => gamesIn(readFileSync(corpusFile('lichess', 'annotated-exports.pgn'), 'utf8'));

/** Every 19th game. The review is kept in the user's cache, so only the first run searches. */
function annotate(): string[] {
  const input = tournament()
    .filter((_, index) => index % 19 === 5)
    .join('');
  const { stdout } = measure(process.execPath, [CLI, 'annotate', '-', '--nodes', '3000'], { input });
  return gamesIn(Buffer.from(stdout, 'latin1').toString());
}

let annotated: string[] | undefined;

/** Goes round the games. Each round is a week after the last, so that no game counts as a copy of another. */
function* copies(games: readonly string[], count: number): Generator<string> {
  for (let index = 0; index < count; index++) {
    const round = Math.floor(index / games.length);
    const side = (index + round) % 2 === 0 ? 'White' : 'Black';
    const date = new Date(Date.UTC(2000, 0, 1 + 7 * round)).toISOString().slice(0, 10).replaceAll('-', '.');
    yield (games[index % games.length] ?? '')
      .replace(/(?<=\[(?:UTC)?Date ")[^"]*/g, date)
      .replace(/(?<=\[(?:Round|Site|GameId) ")[^"]*/g, `${index + 1}`)
      .replace(new RegExp(`(?<=\\[${side} ")[^"]*`), PLAYER);
  }
}

/** A full tree of three replies to each move, which has 88,572 moves at ten plies. */
export function makeRepertoire(position: Position, plies: number, comment = ''): string {
  const [main, ...others] = plies > 0 ? position.legalMoves().slice(0, 3) : [];
  if (main === undefined) return '';
  const start = (move: typeof main): string => makeNumberedLine(position, [move]) + comment;
  const rest = (move: typeof main): string => makeRepertoire(position.play(move), plies - 1, comment);
  return `${start(main)} ${others.map((move) => `(${start(move)} ${rest(move)})`).join(' ')}\n${rest(main)}`;
}

const oneGame = (moves: string): string[] => [`[Event "Large"]\n[White "${PLAYER}"]\n\n${moves} *\n`];
const suite = (count: number): string[] => [
  `${readFileSync(corpusFile('suites', 'wacnew.epd'), 'utf8').split('\n', count).join('\n')}\n`,
];

/** By the words before the count in a name such as `games-3000.pgn`. */
const MAKERS: Readonly<Record<string, (count: number) => Iterable<string>>> = {
  games: (count) => copies(tournament(), count),
  annotated(count) {
    annotated ??= annotate();
    return copies(annotated, count);
  },
  short: (count) =>
    copies(
      tournament().filter((game) => /\b20\./.test(game) && !/\b26\./.test(game)),
      count,
    ),
  lichess: (count) => copies(lichess(), count),
  'tree-of-depth': (plies) => oneGame(makeRepertoire(Position.start(), plies, ' {[%eval 0.1]}')),
  plies: (count) => oneGame('Nf3 Nf6 Ng1 Ng8\n'.repeat(count / 4)),
  suite,
};

export const inputParts = (name: string): Iterable<string> | undefined => {
  const [, kind = '', count] = /^([a-z-]+)-(\d+)\.(?:pgn|epd)$/.exec(name) ?? [];
  return MAKERS[kind]?.(Number(count));
};

/** Writes the file of that name into the folder, if it is the name of an input. */
export function provideInput(folder: string, name: string): void {
  const path = join(folder, name);
  const parts = existsSync(path) ? undefined : inputParts(name);
  if (!parts) return;
  let pending = '';
  writeFileSync(path, '');
  for (const part of parts) {
    pending += part;
    if (pending.length < 2 ** 20) continue;
    appendFileSync(path, pending);
    pending = '';
  }
  appendFileSync(path, pending);
}
