// Plays out every claim that annotation makes, reading only its text, with chess.js as the judge.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess, type Color, type Move, type Square } from 'chess.js';
import { afterAll, expect, test } from 'vitest';
import { makeSanLine } from '../../../src/chess/notation/san';
import { createBatchEngines } from '../../../src/node/create-engine';
import { withoutCommands } from '../../../src/pgn/commands';
import type { Game } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { WORKER_PATH } from '../../engines';
import { describeShared, sharedPath } from '../../shared-data';
import { annotate } from '../mock-engines';

const GAMES = process.env.PLYLINE_WHOLE_CORPUS ? Infinity : 6;
const WORTH: Record<string, number> = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };
const LETTERS: Record<string, string> = { pawn: 'p', knight: 'n', bishop: 'b', rook: 'r', queen: 'q' };
const COUNTS: Record<string, number> = { a: 1, the: 1, two: 2, three: 3, four: 4, five: 5 };

const engine = createBatchEngines({ workerPath: WORKER_PATH, hashMb: 1 }, 1);
afterAll(() => engine.dispose());

const lead = (chess: Chess, color: Color): number =>
  chess
    .board()
    .flat()
    .reduce((sum, piece) => sum + (piece ? (WORTH[piece.type] ?? 0) * (piece.color === color ? 1 : -1) : 0), 0);

function worthOf(words: string): number {
  if (words === 'the exchange') return 2;
  const [won = 0, given = 0] = words
    .split(' for ')
    .map((pieces) =>
      [...pieces.matchAll(/(\w+) (pawn|knight|bishop|rook|queen)/g)].reduce(
        (sum, [, count = '', role = '']) => sum + (COUNTS[count] ?? Number.NaN) * (WORTH[LETTERS[role] ?? ''] ?? 0),
        0,
      ),
    );
  return won - given;
}

/** No check stands, and no piece can be taken for nothing or by a cheaper one. */
function isQuiet(chess: Chess): boolean {
  if (chess.isCheckmate()) return true;
  const wins = ({ captured = 'k', piece, to, after }: Move): boolean =>
    (WORTH[captured] ?? 0) >
    (new Chess(after).moves({ verbose: true }).some((reply) => reply.to === to) ? (WORTH[piece] ?? 0) : 0);
  return !chess.inCheck() && !chess.moves({ verbose: true }).some((move) => move.captured && wins(move));
}

/** `chess` stands before the bad move, and is left there. `sans` start with it for what it allows. */
function checkClaim(chess: Chess, claim: string, sans: readonly string[]): void {
  const isMissed = claim.startsWith('Misses');
  const winner = isMissed === (chess.turn() === 'w') ? 'w' : 'b';
  const leads = [lead(chess, winner)];
  const played = sans.map((san) => {
    const move = chess.move(san);
    leads.push(lead(chess, winner));
    return move;
  });
  const line = isMissed ? played : played.slice(1);
  // What a move loses counts from before it or, where it took what was due anyway, from after it.
  const gains = leads
    .slice(0, isMissed ? 1 : 2)
    .flatMap((start) => leads.slice(isMissed ? 1 : -1).map((end) => end - start));
  const mate = /mate in (\d+)/.exec(claim);
  const named = /the (\w+) on (\w\d)/.exec(claim);
  if (mate) expect([chess.isCheckmate(), line.length]).toEqual([true, 2 * Number(mate[1]) - 1]);
  else if (claim.includes('stalemate')) expect(chess.isStalemate()).toBe(true);
  else if (claim.includes('repetition')) expect(repeatsWithin(chess, sans.length)).toBe(true);
  else if (named) {
    expect(line[0]).toMatchObject({ captured: LETTERS[named[1] ?? ''], to: named[2] as Square });
    expect(Math.max(...gains)).toBeGreaterThanOrEqual(Math.max(1, worthOf(`a ${named[1]}`) - 1));
  } else {
    const [, words = ''] =
      /^(?:Loses|Misses winning|Misses a [\w ]+ that wins) (.*?)(?: to a [\w ]+)?$/.exec(claim) ?? [];
    if (words === 'material') expect(Math.max(...gains)).toBeGreaterThan(0);
    else expect(gains).toContain(worthOf(words));
    if (claim.includes('fork')) expect(line.some((move) => move.color === winner && targetsOf(move) >= 2)).toBe(true);
  }
  for (const _ of played) chess.undo();
}

/** Whether one of the last moves has brought back a position. */
function repeatsWithin(chess: Chess, plies: number): boolean {
  const boards = chess.history({ verbose: true }).map(({ after }) => after.split(' ', 2).join(' '));
  return boards.slice(-plies).some((board) => boards.indexOf(board) < boards.lastIndexOf(board));
}

function targetsOf({ after, to, color }: Move): number {
  const chess = new Chess(after);
  const enemies = chess
    .board()
    .flatMap((row) => row.flatMap((piece) => (piece && piece.color !== color ? [piece] : [])));
  return enemies.filter(({ square }) => chess.attackers(square, color).includes(to)).length;
}

const sansOf = ({ start, mainLine }: Game): string[] =>
  start
    ? makeSanLine(
        start,
        mainLine.moves.map(({ move }) => move),
      )
    : [];

/** Returns the claims that it checked. */
async function checkGames(file: string): Promise<string[]> {
  const text = readFileSync(file, 'utf8');
  const claims: string[] = [];
  for (const { start, end } of splitGames(text).slice(0, GAMES)) {
    const sans = sansOf(parseGame(text.slice(start, end)));
    const game = parseGame(await annotate(`${sans.join(' ')} *`, engine, { limits: { nodes: 1000 } }));
    const chess = new Chess();
    for (const [index, { comments, variations }] of game.mainLine.moves.entries()) {
      const words = withoutCommands(comments[0]?.text ?? '');
      const better = variations[0]?.moves.map((node) => game.text.slice(node.start, node.end)) ?? [];
      const san = sans[index] as string;
      const [, claim, shown] =
        /^\w+\. ((?:Allows|Gives|Leaves|Loses|Misses)[^:.]*)(?:: (.*))?\. \S+ was best\.$/.exec(words) ?? [];
      const place = `${sans.slice(0, index + 1).join(' ')} {${words}}`;
      if (claim) {
        const line = shown?.split(' ').filter((word) => !/^\d/.test(word));
        const proof = claim.startsWith('Misses') ? (line ?? better) : [san, ...(line ?? [])];
        expect(() => checkClaim(chess, claim, proof), place).not.toThrow();
        claims.push(claim);
      } else if (words)
        expect(words).toMatch(/^(Inaccuracy\.|\w+\. The evaluation goes from \S+ to \S+) \S+ was best\.$/);
      if (words) {
        for (const move of better) chess.move(move);
        expect(better.length > 0 && (isQuiet(chess) || repeatsWithin(chess, 1)), `${place} ${better}`).toBe(true);
        for (const _ of better) chess.undo();
      }
      chess.move(san);
    }
  }
  return claims;
}

test('every claim about the sample games holds, and every line ends quietly', async () => {
  expect((await checkGames(join(__dirname, '..', '..', '..', 'samples', 'classics.pgn'))).length).toBeGreaterThan(3);
});

describeShared('games from Lichess', () => {
  test('every claim holds, and every line ends quietly', { timeout: 600_000 }, async () => {
    expect((await checkGames(sharedPath('corpus', 'lichess', 'puzzle-games.pgn'))).length).toBeGreaterThan(15);
  });
});
