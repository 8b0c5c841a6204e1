import { mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { repertoireDeck } from '../../../src/collection/practice/deck';
import { type Grade, Progress } from '../../../src/collection/practice/progress';
import { progressFiles } from '../../../src/node/progress-files';
import { parseGame } from '../../../src/pgn/read/parse';
import { finish } from '../../../src/text/steps';
import { MemoryProgress } from './memory-progress';
// Users' editors hold progress like these. Never change them: add a file for a new version.
import versionOne from './progress-v1.json';
import versionTwo from './progress-v2.json';

const DAY = 86_400_000;
const START = Date.parse('2025-03-01T12:00:00Z');
const { cards } = finish(repertoireDeck([parseGame('1. e4 e5 2. Nf3 Nc6 3. Bb5 *')], 'white'));

async function open(store = new MemoryProgress()) {
  const clock = { now: START };
  const progress = await Progress.open(store, () => clock.now);
  return { clock, progress, due: () => progress.toPractise(cards).map((card) => cards.indexOf(card)) };
}

describe('the progress of drills', () => {
  it.each([
    [1, () => new MemoryProgress(versionOne)],
    [2, () => new MemoryProgress(undefined, versionTwo)],
  ])('of version %i says what is due, and goes on from there', async (_, store) => {
    const { clock, progress, due } = await open(store());
    expect(due()).toEqual([2]);
    clock.now += DAY;
    expect(due()).toEqual([1, 2]);
    clock.now += DAY + 1;
    expect(due()).toEqual([1, 0, 2]);
    await progress.record(cards[0].key, 'solved');
    expect(progress.timeToNext(cards.slice(0, 1))).toBeGreaterThan(5 * DAY);
  });

  it('of version 1 moves into the files, and is removed only once it is there', async () => {
    const store = new MemoryProgress(versionOne);
    const full = { ...store.files, write: () => Promise.reject(new Error('The disk is full.')) };
    await expect(Progress.open({ ...store, files: full })).rejects.toThrow('full');
    expect(store.earlier).toBe(versionOne);
    await open(store);
    expect([store.earlier, store.texts]).toEqual([undefined, versionTwo]);
  });

  it("of another browser's version 1 does not undo a later answer", async () => {
    const store = new MemoryProgress(undefined, versionTwo);
    const { clock, progress } = await open(store);
    clock.now += DAY;
    await progress.record(cards[1].key, 'solved');
    const texts = { ...store.texts };
    store.earlier = versionOne;
    await open(store);
    expect(store.texts).toEqual(texts);
  });

  it('keeps the answers of two windows in one folder, each in a small file', async () => {
    const root = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'practice');
    const store = Object.assign(new MemoryProgress(), { files: progressFiles(root) });
    const [one, other] = [await open(store), await open(store)];
    await one.progress.record(cards[0].key, 'solved');
    await other.progress.record('another position d3e4', 'solved');
    await other.progress.record(cards[2].key, 'solved');
    expect([(await open(store)).due(), readdirSync(root).sort()]).toEqual([[1], ['b5.json', 'e4.json']]);
  });

  it('waits longer after each success, less after a hint, and least after a failure', async () => {
    const waitAfter = async (...grades: Grade[]): Promise<number> => {
      const { clock, progress } = await open();
      for (const grade of grades) {
        clock.now += progress.timeToNext([{ key: 'a' }]);
        await progress.record('a', grade);
      }
      return progress.timeToNext([{ key: 'a' }]);
    };
    const waits = await Promise.all([
      waitAfter('solved', 'failed'),
      waitAfter('solved'),
      waitAfter('solved', 'hinted'),
      waitAfter('solved', 'solved'),
    ]);
    expect(new Set(waits).size).toBe(4);
    expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  });

  it('takes a damaged card for a new one, and bears a clock that was put back', async () => {
    const [first = '', second = ''] = Object.keys(versionOne.cards);
    const store = new MemoryProgress({ version: 1, cards: { ...versionOne.cards, [first]: { due: 'soon' } } });
    const { clock, progress, due } = await open(store);
    expect(due()).toEqual([0, 2]);
    clock.now -= 30 * DAY;
    await progress.record(second, 'solved');
    expect(JSON.parse(store.texts['f3.json'])).toMatchObject({ cards: { [second]: { reps: 2 } } });
  });

  it('keeps a copy of a damaged file, and loses no other', async () => {
    const store = new MemoryProgress(undefined, { ...versionTwo, 'e4.json': '{"version":2,"ca' });
    expect([(await open(store)).due(), store.texts['e4.json.damaged']]).toEqual([[0, 2], '{"version":2,"ca']);
  });

  it('of a newer version is left alone', async () => {
    const texts = { 'e4.json': '{"version":3}' };
    const store = new MemoryProgress(versionOne, texts);
    await expect(open(store)).rejects.toThrow('newer Plyline');
    expect([store.texts, store.earlier]).toEqual([texts, versionOne]);
  });
});
