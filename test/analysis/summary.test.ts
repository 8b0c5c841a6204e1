import { expect, test } from 'vitest';
import { reportGame } from '../../src/analysis/report';
import { closingWords, describePhases, summaryOf, turningPoints } from '../../src/analysis/summary';
import { parseGame } from '../../src/pgn/read/parse';

const SANS =
  'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5 Qb3 Nce7 O-O O-O Rfe1 c6'.split(' ');

/** The game with a score from each of these plies on. */
function gameWith(scores: Record<number, number>) {
  const scoreAt = (ply: number): number => scores[ply] ?? (ply > 0 ? scoreAt(ply - 1) : 0.2);
  const game = parseGame(`${SANS.map((san, index) => `${san} {[%eval ${scoreAt(index + 1)}]}`).join(' ')} *`);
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

test('a turning point names its idea, without the moves', () => {
  const { game, report } = gameWith({ 4: 5 });
  const reason = {
    kind: 'fork',
    direction: 'allows',
    text: 'Loses a rook to a fork: 3. Nc7+ Kd7. A draw becomes a loss.',
    line: [],
    shapes: [],
  } as const;
  const moves = report.moves.map((move) => (move.verdict ? { ...move, reason } : move));
  expect(turningPoints(game, { ...report, moves })[0]?.text).toBe(
    '2... Nc6?? turns a level position into a lost one: it allows a fork.',
  );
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
  expect(closingWords(game, report)).toMatch(
    /^White: \d+% accuracy, \d+ ACPL, 1 blunder; Black: [^.]+, 2 blunders\. Opening: C54 [^.]+\. Turning point: 5\.\.\. exd4\?\? [^.]+\.$/,
  );
});
