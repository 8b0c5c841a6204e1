import { expect, it } from 'vitest';
import { currentPosition } from '../../../src/chess/history';
import { Random } from '../../../tools/random';
import { parseConstants, readConstants, withValues } from '../../../tools/train/tune/constants';
import { effectsOf, improved, settingsOf } from '../../../tools/train/tune/experiment';
import { isContested, playPair } from '../../../tools/train/tune/self-play';
import { positionOf } from '../../core/games';
import { makeCore } from '../../engine/selective/cores';

const parameters = [
  { name: 'A', start: 100, step: 10 },
  { name: 'B', start: -50, step: 5 },
];

/** A step up of A adds 0.05 to the first setting's lead, which is 8.7 Elo. B does nothing, and luck does far more. */
const rounds = Array.from({ length: 4000 }, (_, seed) => {
  const [first, second] = settingsOf(parameters, seed);
  return { seed, lead: (first.A - second.A) / 400 + new Random(seed + 7777).next() - 0.5 };
});

it('tells each effect from noisy results, within the error that it states', () => {
  const [a, b] = effectsOf(parameters, rounds);
  expect(a.error).toBeCloseTo(0.8, 1);
  expect(Math.abs(a.elo - 8.7)).toBeLessThan(3 * a.error);
  expect(Math.abs(b.elo)).toBeLessThan(3 * b.error);
});

it('moves a constant further the surer its effect is, and no further than was tried', () => {
  const values = [-9, -1, 0, 2, 9].map((elo) => improved({ ...parameters[0], elo, error: 2 }));
  expect(values).toEqual([90, 97.5, 100, 105, 110]);
});

it('keeps a constant that may be a divisor more than a step above zero', () => {
  expect(improved({ name: 'A', start: 20, step: 14, elo: -9, error: 2 })).toBe(15);
  expect(improved({ name: 'B', start: 0, step: 1, elo: -9, error: 2 })).toBe(-1);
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
  // Each queen can take the other, which is not the first legal move.
  const start = positionOf('rnb1kbnr/ppp1pppp/8/3q4/3Q4/8/PPP1PPPP/RNB1KBNR w KQkq - 0 1');
  const terms = { nodes: 500, referee: makeCore().search };
  expect(playPair(sound, hasty, start, terms)).toBeGreaterThan(1.8);
  expect(playPair(hasty, sound, start, terms)).toBeLessThan(-1.8);
});

it('begins no game where the result is settled', () => {
  const terms = { nodes: 5000, referee: makeCore().search };
  const withoutQueen = 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
  const withoutPawn = 'rnbqkbnr/p1pppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
  const answers = ['8/8/4k3/8/8/3BK3/8/8 w - - 0 1', withoutQueen, withoutPawn].map((fen) =>
    isContested(positionOf(fen), terms),
  );
  expect(answers).toEqual([false, false, true]);
});
