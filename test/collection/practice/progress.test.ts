import { describe, expect, it } from 'vitest';
import { repertoireDeck } from '../../../src/collection/practice/deck';
import { type Grade, Progress } from '../../../src/collection/practice/progress';
import { parseGame } from '../../../src/pgn/read/parse';
import { finish } from '../../../src/text/steps';
// Users' editors hold progress like this. Never change it: add a file for a new version.
import versionOne from './progress-v1.json';

const DAY = 86_400_000;
const START = Date.parse('2025-03-01T12:00:00Z');
const { cards } = finish(repertoireDeck([parseGame('1. e4 e5 2. Nf3 Nc6 3. Bb5 *')], 'white'));

function open(stored?: unknown) {
  const state = { stored, now: START };
  const save = (progress: unknown): void => {
    state.stored = JSON.parse(JSON.stringify(progress));
  };
  const progress = new Progress({ load: () => state.stored, save }, () => state.now);
  return { state, progress, due: () => progress.toPractise(cards).map((card) => cards.indexOf(card)) };
}

describe('the progress of drills', () => {
  it('of version 1 says what is due, and goes on from there', () => {
    const { state, progress, due } = open(versionOne);
    expect(due()).toEqual([2]);
    state.now += DAY;
    expect(due()).toEqual([1, 2]);
    state.now += DAY + 1;
    expect(due()).toEqual([1, 0, 2]);
    progress.record(cards[0]?.key ?? '', 'solved');
    expect(progress.timeToNext(cards.slice(0, 1))).toBeGreaterThan(5 * DAY);
  });

  it('waits longer after each success, less after a hint, and least after a failure', () => {
    const waitAfter = (...grades: Grade[]): number => {
      const { state, progress } = open();
      for (const grade of grades) {
        state.now += progress.timeToNext([{ key: 'a' }]);
        progress.record('a', grade);
      }
      return progress.timeToNext([{ key: 'a' }]);
    };
    const waits = [
      waitAfter('solved', 'failed'),
      waitAfter('solved'),
      waitAfter('solved', 'hinted'),
      waitAfter('solved', 'solved'),
    ];
    expect(new Set(waits).size).toBe(4);
    expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  });

  it('takes a damaged card for a new one, and bears a clock that was put back', () => {
    const [first = '', second = ''] = Object.keys(versionOne.cards);
    const { state, progress, due } = open({ version: 1, cards: { ...versionOne.cards, [first]: { due: 'soon' } } });
    expect(due()).toEqual([0, 2]);
    state.now -= 30 * DAY;
    progress.record(second, 'solved');
    expect(state.stored).toMatchObject({ cards: { [second]: { reps: 2 } } });
  });

  it('of a newer version is left alone', () => {
    const { state, progress } = open({ version: 2 });
    expect(() => progress.record('a', 'solved')).toThrow('newer Plyline');
    expect(state.stored).toEqual({ version: 2 });
  });
});
