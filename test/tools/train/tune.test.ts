import { expect, it } from 'vitest';
import { currentPosition } from '../../../src/chess/history';
import { Random } from '../../../tools/random';
import { parseConstants, readConstants, withValues } from '../../../tools/train/tune/constants';
import { playPair } from '../../../tools/train/tune/self-play';
import { initialState, playRound } from '../../../tools/train/tune/spsa';
import { positionOf } from '../../core/games';
import { makeCore } from '../../engine/selective/cores';

const parameters = [
  { name: 'A', start: 100, step: 10 },
  { name: 'B', start: -50, step: 5 },
];
const schedule = { parameters, rounds: 3000, rate: 0.01, seed: 1 };

/** The best setting is A = 140 and B = -30, and the nearer one wins a game more often. */
function run(state, lastRound) {
  const flaw = ({ A, B }) => ((A - 140) / 10) ** 2 + ((B + 30) / 5) ** 2;
  while (state.round < lastRound) {
    const luck = new Random(state.round + 7777).next();
    state = playRound(schedule, state, (first, second) => (luck < 0.5 + (flaw(second) - flaw(first)) / 100 ? 1 : -1));
  }
  return state;
}

it('finds the best setting from noisy results', () => {
  const { values } = run(initialState(schedule), schedule.rounds);
  expect(Math.abs(values.A - 140)).toBeLessThan(10);
  expect(Math.abs(values.B + 30)).toBeLessThan(5);
});

it('goes on from a saved state exactly as if it had not stopped', () => {
  const saved = JSON.stringify(run(initialState(schedule), 20));
  expect(run(JSON.parse(saved), 50)).toEqual(run(initialState(schedule), 50));
});

it('reads and rewrites the marked constants, and no others', () => {
  const source = 'const A = 100; // ±10\nconst C = 3;\nconst B = -50; // ±5\n';
  expect(parseConstants(source)).toEqual(parameters);
  expect(withValues(source, { A: 139.6, C: 9 })).toBe(source.replace('100', '140'));
});

it("finds the search's constants, each under a name of its own", () => {
  const names = readConstants().map(({ name }) => name);
  expect(names).toContain('REVERSE_FUTILITY_PER_DEPTH');
  expect(new Set(names).size).toBe(names.length);
});

it('counts a pair of games for the core that plays better', () => {
  const sound = makeCore().search;
  const { search } = makeCore();
  // It may only ever play its first legal move.
  const hasty = (request) => search({ ...request, searchMoves: currentPosition(request).legalMoves().slice(0, 1) });
  const start = positionOf('startpos');
  expect([playPair(sound, hasty, start, 500), playPair(hasty, sound, start, 500)]).toEqual([2, -2]);
});
