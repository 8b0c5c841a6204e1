import { expect, test } from 'vitest';
import type { Reason } from '../../src/analysis/explain/reason';
import { reportGame } from '../../src/analysis/report';
import { briefSummaryOf, describePhases, summaryOf, turningPoints } from '../../src/analysis/summary';
import { parseGame } from '../../src/pgn/read/parse';
import { movesFrom } from './explain/evidence';

const SANS =
  'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5 Qb3 Nce7 O-O O-O Rfe1 c6'.split(' ');

/** The game with a score from each of these plies on. */
function gameWith(scores: Record<number, number>, result = '*') {
  const scoreAt = (ply: number): number => scores[ply] ?? (ply > 0 ? scoreAt(ply - 1) : 0.2);
  const game = parseGame(`${SANS.map((san, index) => `${san} {[%eval ${scoreAt(index + 1)}]}`).join(' ')} ${result}`);
  return { game, report: reportGame(game) };
}

test('the turning points are the largest swings and the one that decided the game, in order', () => {
  const { game, report } = gameWith({ 4: 5, 7: -5, 10: 4, 13: 0, 16: 1.6 });
  expect(turningPoints(game, report)).toEqual([
    { ply: 7, text: '4. c3?? turns a winning position into a lost one.' },
    { ply: 10, text: '5... exd4?? turns a winning position into a lost one.' },
    { ply: 16, text: '8... d5? turns a level position into a worse one.' },
  ]);
});

test('an error in a lost position turns nothing, and a quiet game has no turning point', () => {
  const lost = gameWith({ 4: 3, 8: 9 });
  expect(turningPoints(lost.game, lost.report).map(({ ply }) => ply)).toEqual([4]);
  const quiet = gameWith({});
  expect(turningPoints(quiet.game, quiet.report)).toEqual([]);
});

// biome-ignore format: one case to a row
test.each<[Reason['kind'], Reason['direction'], string, number | undefined, string]>([
  ['hanging', 'allows', 'Qg5 Nxg5', 9, 'loses the queen'],
  ['fork', 'misses', 'Qh4 a3 Qxe4+', 1, 'misses winning a pawn with a fork'],
  ['mate', 'allows', 'Bc5 Bc4 Nc6 Ng5 a6 Qf3 a5 Qxf7#', undefined, 'allows mate in 4'],
  ['pawn-break', 'misses', 'd5', undefined, 'misses a pawn break (2... d5)'],
  ['pawn-break', 'misses', 'Nf6', undefined, 'misses 2... Nf6'],
  ['evaluation', 'allows', 'Nc6 Bb5 a6', undefined, 'allows 3. Bb5'],
])('a turning point of kind %s that %s %s names the men or the key move', (kind, direction, sans, material, words) => {
  const { game, report } = gameWith({ 4: 5 });
  const moves = report.moves.map((move) => {
    const line = move.verdict && movesFrom(move.node.before, sans);
    return line ? { ...move, reason: { kind, direction, material, line, text: '', shapes: [] } } : move;
  });
  expect(turningPoints(game, { ...report, moves })[0]?.text).toBe(
    `2... Nc6?? turns a level position into a lost one: it ${words}.`,
  );
});

test('the move that lost the game is told, beside a larger swing before it', () => {
  const resigned = gameWith({ 3: -5, 6: 0, 23: -1.2 }, '0-1');
  expect(briefSummaryOf(resigned.game, resigned.report)).toMatch(
    /Turning points: 2\. Nf3\?\? .*; 12\. Rfe1\? turns a level/,
  );
  expect(turningPoints(resigned.game, resigned.report).at(-1)?.ply).toBe(23);
});

test('the summary gives accuracy by phase, and for one player only what that player did', () => {
  const { game, report } = gameWith({ 4: 5, 23: 0 });
  expect(describePhases(report.white)).toMatch(/^opening 100%, middlegame [1-6]\d%$/);
  const summary = summaryOf(game, report, 'white');
  expect(summary[0]).toContain(`By phase: ${describePhases(report.white)}.`);
  expect(summary.filter((sentence) => sentence.startsWith('Turning point'))).toEqual([
    'Turning point: 12. Rfe1?? turns a winning position into a level one.',
  ]);
});

test("a turning point of an engine match is worded by the opponent's scores, like its verdict", () => {
  const own = ['-1.20', '-0.30', '-1.20', '-0.30', '-1.20', '-0.30', '-1.20', '+4.00', '-1.20'];
  const moves = 'e4 e5 Nf3 Nc6 Bb5 a6 O-O axb5 d4'.split(' ').map((san, ply) => `${san} {${own[ply]}/18 1s}`);
  const game = parseGame(`${moves.join(' ')} *`);
  expect(turningPoints(game, reportGame(game))).toEqual([
    { ply: 7, text: '4. O-O?? turns a level position into a lost one.' },
  ]);
});

test('the closing words are three sentences, and name only the move that decided the game', () => {
  const { game, report } = gameWith({ 4: 5, 7: -5, 10: 4 });
  expect(briefSummaryOf(game, report)).toMatch(
    /^White: \d+% accuracy, \d+ ACPL, 1 blunder; Black: [^.]+, 2 blunders\. Opening: C54 [^.]+\. Turning point: 5\.\.\. exd4\?\? [^.]+\.$/,
  );
});
