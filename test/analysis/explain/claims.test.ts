// Plays out the reasons for many bad moves, reading only their words, with chess.js as the judge.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess, type Move as ChessJsMove, type Color } from 'chess.js';
import { expect, test } from 'vitest';
import { explainError } from '../../../src/analysis/explain/explain';
import { isTactical, type Reason } from '../../../src/analysis/explain/reason';
import { judge } from '../../../src/analysis/verdict';
import { makeFen } from '../../../src/chess/fen/fen';
import { historyFrom } from '../../../src/chess/history';
import type { Move } from '../../../src/chess/move';
import { makeSanLine } from '../../../src/chess/notation/san';
import type { Position } from '../../../src/chess/position';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { searched, useProbe } from './evidence';

const probe = useProbe();

const WORTH: Record<string, number> = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };
const LETTERS: Record<string, string> = { pawn: 'p', knight: 'n', bishop: 'b', rook: 'r', queen: 'q', king: 'k' };
const COUNTS: Record<string, number> = { a: 1, the: 1, two: 2, three: 3, four: 4, five: 5 };
const MEN = '(?:(?:a|the|two|three|four) (?:pawn|knight|bishop|rook|queen|exchange)s?(?:, | and | for )?)+';

const lead = (chess: Chess, color: Color): number =>
  chess
    .board()
    .flat()
    .reduce((sum, piece) => sum + (piece ? (WORTH[piece.type] ?? 0) * (piece.color === color ? 1 : -1) : 0), 0);

function worthOf(words: string): number {
  const worth = (men: string): number =>
    [...men.matchAll(/(\w+) (pawn|knight|bishop|rook|queen|exchange)/g)].reduce(
      (sum, [, count = '', role = '']) => sum + (COUNTS[count] ?? Number.NaN) * (WORTH[LETTERS[role] ?? ''] ?? 2),
      0,
    );
  const [won = '', given = ''] = words.split(' for ');
  return worth(won) - worth(given);
}

function targetsOf({ after, to, color }: ChessJsMove): string[] {
  const chess = new Chess(after);
  const men = chess.board().flatMap((row) => row.flatMap((piece) => (piece && piece.color !== color ? [piece] : [])));
  return men.filter(({ square }) => chess.attackers(square, color).includes(to)).map(({ type }) => type);
}

/** Returns what it could check. */
function check(position: Position, { kind, direction, text: whole, line }: Reason): string[] {
  // What supports the main point is about moves that its line does not hold.
  const [text = ''] = whole.split(/ (?:It also|That costs|It would)/);
  const chess = new Chess(makeFen(position));
  const winner = (direction === 'misses') === (chess.turn() === 'w') ? 'w' : 'b';
  const leads = [lead(chess, winner)];
  const played = makeSanLine(position, line).map((san) => {
    const move = chess.move(san);
    leads.push(lead(chess, winner));
    return move;
  });
  const shown = direction === 'misses' ? played : played.slice(1);
  if (isTactical(kind)) expect(text).toMatch(new RegExp(shown.map(({ san }) => san.replace('+', '\\+')).join('.*')));
  const checks: Record<string, [RegExp, (match: string[]) => void]> = {
    mate: [
      /mate in (\d)/,
      ([, moves]) => expect([chess.isCheckmate(), shown.length]).toEqual([true, 2 * Number(moves) - 1]),
    ],
    hanging: [
      /^(?:Hangs|Leaves|Misses taking) the (\w+) on (\w\d)/,
      ([, role = '', to]) => expect(shown[0]).toMatchObject({ captured: LETTERS[role], to }),
    ],
    fork: [
      /a (\w+) fork of (\w+) and (\w+)/,
      ([, forker = '', one = '', other = '']) => {
        const [, threat] = /which threatens \d+\.+ (\S+),/.exec(text) ?? [];
        const moves = threat ? ['--', threat].map((san) => chess.move(san)).slice(1) : played;
        const forks = moves.filter(({ color, piece }) => color === winner && piece === LETTERS[forker]).map(targetsOf);
        expect(forks).toContainEqual(expect.arrayContaining([LETTERS[one], LETTERS[other]]));
      },
    ],
    // What a move loses counts from before it or, where it took what was due anyway, from after it.
    material: [
      new RegExp(`(?:^Loses|^Misses winning|costs|wins|loses) (${MEN})(?!.*runs into)`),
      ([, men = '']) => expect(leads.slice(0, 2).map((start) => (leads.at(-1) ?? 0) - start)).toContain(worthOf(men)),
    ],
  };
  return Object.entries(checks).flatMap(([name, [pattern, verify]]) => {
    const match = pattern.exec(text);
    if (match) verify(match);
    return match ? [name] : [];
  });
}

test('what is said about arbitrary bad moves in the sample games is so on the board', {
  timeout: 120_000,
}, async () => {
  const text = readFileSync(join(__dirname, '..', '..', '..', 'samples', 'classics.pgn'), 'utf8');
  const positions = splitGames(text).flatMap(({ start, end }) =>
    parseGame(text.slice(start, end)).mainLine.moves.map(({ before }) => before),
  );
  const checked: string[] = [];
  for (const [index, position] of positions.entries()) {
    const moves = position.legalMoves();
    const evidence = await searched(historyFrom(position), moves[(7 * index) % moves.length] as Move, 1500, probe);
    const { move, before, after } = evidence;
    if (move === before.moves[0] || !judge(before.score, after.score, position.turn)) continue;
    const { reason, better } = await explainError(evidence, (request) =>
      probe({ ...request, nodes: request.nodes / 10 }),
    );
    expect(() => checked.push(...check(position, reason)), `${makeFen(position)} ${reason.text}`).not.toThrow();
    expect(better[0]).toBe(before.moves[0]);
  }
  expect(checked.length).toBeGreaterThan(40);
  expect([...new Set(checked)]).toEqual(expect.arrayContaining(['mate', 'hanging', 'material']));
});
