import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { afterAll, describe, expect, it } from 'vitest';
import { START_FEN } from '../../src/chess/fen/fen';
import { adjudicate } from '../../tools/match/adjudication';
import { type Match, playMatch } from '../../tools/match/match';
import { readOpenings } from '../../tools/match/openings';
import type { Contestant, Pace } from '../../tools/match/player';
import { estimateElo, logLikelihoodRatio } from '../../tools/match/statistics';
import { Tally } from '../../tools/match/tally';
import { CLI_PATH, FAKE_ENGINE } from '../engines';

const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
afterAll(() => rmSync(folder, { recursive: true }));

const node = (args: string[], pace: Pace = { nodes: 500 }): Contestant => {
  return { program: { path: process.execPath, args }, options: {}, pace };
};

async function play(contestants: Match['contestants'], more: Partial<Match> = {}): Promise<Tally> {
  const rules = { adjudicate: false, marginMs: 0 };
  return (await playMatch({ contestants, openings: [START_FEN], pairs: 1, concurrency: 1, rules, ...more }, () => {}))
    .tally;
}

describe('statistics', () => {
  it('a 75% score is 191 Elo, and four times the games halve the error', () => {
    const [few, many] = [estimateElo([0, 0, 100, 200, 100]), estimateElo([0, 0, 400, 800, 400])];
    expect(few.elo).toBeCloseTo(190.85, 2);
    // A standard error of sqrt(1/32 / 400), times 1.96, times the slope 400 / ln 10 / (0.75 * 0.25).
    expect(few.error).toBeCloseTo(16.05, 1);
    expect(many.error).toBeCloseTo(few.error / 2, 1);
  });

  it('the sequential test is even at the midpoint, and leans to the nearer hypothesis', () => {
    const even = [10, 20, 40, 20, 10];
    expect(logLikelihoodRatio(even, -10, 10)).toBeCloseTo(0);
    // 100 pairs of variance 0.075, against a score of 0.52875.
    expect(logLikelihoodRatio(even, 0, 20)).toBeCloseTo((-100 * 0.02875 ** 2) / 0.15, 2);
  });

  it('a one-sided match ends the test', () => {
    const tally = new Tally([0, 20]);
    for (let pair = 0; pair < 20; pair++) {
      tally.add(pair, 'white', { winner: 'white', reason: '' });
      tally.add(pair, 'black', { winner: pair % 2 ? 'black' : undefined, reason: '' });
    }
    expect(tally).toMatchObject({ wins: 30, draws: 10, losses: 0, pairs: [0, 0, 0, 10, 10] });
    expect(tally.verdict).toMatch(/^H1/);
  });

  it('gives no Elo for a clean sweep, which any large difference would explain', () => {
    const tally = new Tally();
    tally.add(0, 'white', { winner: 'black', reason: '' });
    tally.add(0, 'black', { winner: 'white', reason: '' });
    expect(tally.standing()).toBe('2 games: +0 =0 -2 (0.0%), Elo not bounded yet');
  });
});

it('adjudicates only what both engines agree on for long enough', () => {
  const scores = (length: number, cp: number): { cp: number }[] => Array(length).fill({ cp });
  const games = [scores(8, -800), scores(7, 800), [...scores(9, 800), { cp: 100 }], scores(59, 0), scores(60, 0)];
  expect(games.map(adjudicate)).toEqual(['black', undefined, undefined, undefined, 'draw']);
});

it('reads EPD and FEN openings, and names a bad line', () => {
  const path = join(folder, 'openings.epd');
  writeFileSync(path, `${START_FEN.replace(' 0 1', ' id "a";')}\r\n\r\n${START_FEN}\n`);
  expect(readOpenings(path, 1)).toEqual([START_FEN, START_FEN]);
  writeFileSync(path, `${START_FEN}\nhello`);
  expect(() => readOpenings(path, 1)).toThrow(/openings\.epd:2: /);
});

it('plays an opening with both colours and writes games that chess.js replays to mate', async () => {
  const pgnPath = join(folder, 'games.pgn');
  const plyline = node([CLI_PATH, 'uci'], { nodes: 5000 });
  const tally = await play([plyline, plyline], { openings: ['7r/8/8/8/8/2k5/8/K7 b - - 0 7'], pgnPath });
  expect(tally).toMatchObject({ wins: 1, losses: 1, pairs: [0, 0, 1, 0, 0], faults: [[], []] });
  const games = readFileSync(pgnPath, 'utf8').split(/(?=\[Event)/);
  expect(games).toHaveLength(2);
  for (const game of games) {
    const board = new Chess();
    board.loadPgn(game);
    expect([board.isCheckmate(), board.getHeaders().Result]).toEqual([true, '0-1']);
  }
});

it.each([
  ['crash', 'crash'],
  ['illegal', 'illegal move'],
])('an engine with the fault "%s" loses each game', async (fault, name) => {
  const tally = await play([node([FAKE_ENGINE, 'none']), node([FAKE_ENGINE, fault])]);
  expect(tally).toMatchObject({ wins: 2, faults: [[], [name, name]] });
});

it('an engine that never moves loses on time', async () => {
  const slow = node([FAKE_ENGINE, 'hang-in-search'], { baseMs: 10, incrementMs: 0 });
  const tally = await play([slow, node([FAKE_ENGINE, 'illegal'])]);
  expect(tally.faults).toEqual([['time loss'], ['illegal move']]);
});
