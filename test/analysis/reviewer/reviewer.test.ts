import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { annotationOf } from '../../../src/analysis/annotate/annotate';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { Reviewer } from '../../../src/analysis/reviewer/reviewer';
import { type Folder, ReviewStore, recall } from '../../../src/analysis/reviewer/store';
import { PositionRefused } from '../../../src/engine/engine';
import { applyEdits } from '../../../src/text/edit';
import { sourceDigest } from '../../../tools/build-core';
import { erraticEngine, poolOf } from '../mock-engines';
import { memoryFolder } from './memory-folder';

const GAME = '[White "Ister"]\n\n1. e4 e5 2. Nf3 (2. f4 exf4 3. Nf3) Nc6 3. Bb5 a6 4. Ba4 Nf6 5. h3 h6 6. a3 Rh7 *\n';

function reviewerOn(folder?: Folder, limits = EFFORTS.normal) {
  const search = vi.fn(erraticEngine(2).search);
  return { search, reviewer: new Reviewer(poolOf({ search }), { limits }, { folder }) };
}

async function all(outcomes) {
  const list = [];
  for await (const outcome of outcomes) list.push(outcome);
  return list;
}

describe('a game is searched once', () => {
  it('whoever asks first, for whichever side, and however it is written', async () => {
    const folder = memoryFolder();
    const first = await reviewerOn(folder).reviewer.review(GAME, { side: 'white' });
    const annotated = applyEdits(GAME, annotationOf(first, {}).edits);
    const retyped = GAME.replace('Ister', 'Oda').replace('a6', 'a6 {[%clk 0:01:00] Morphy}').replaceAll('\n', '\r\n');
    const { reviewer, search } = reviewerOn(folder);
    expect(annotated).toContain('was best');
    for (const text of [GAME, annotated, retyped]) {
      expect((await reviewer.review(text, {})).review).toEqual(first.review);
    }
    expect(search).not.toHaveBeenCalled();
  });

  it('and a variation costs only its own searches', async () => {
    const folder = memoryFolder();
    await reviewerOn(folder).reviewer.review(GAME, {});
    const { reviewer, search } = reviewerOn(folder);
    const { review } = await reviewer.review(GAME, { variations: true });
    expect(review.variations).toHaveLength(3);
    const asked = search.mock.calls.map(([{ start, moves }]) => start.playAll(moves).key);
    expect(asked.filter((key) => review.moves.slice(3).some((move) => move.key.startsWith(key)))).toEqual([]);
  });

  it('also where two copies are under way at once', async () => {
    const [one, two] = [reviewerOn(memoryFolder()), reviewerOn(memoryFolder())];
    await one.reviewer.review(GAME, {});
    await all(two.reviewer.reviewAll([{ text: GAME }, { text: GAME }], {}));
    expect(two.search.mock.calls.length).toBe(one.search.mock.calls.length);
  });

  const REPEATED = '[FEN "8/5ppp/7k/8/8/8/5PPP/Q5K1 w - - 0 1"] 1. Qd1 Kg6 2. Qa1 Kh6 3. Qd1 Kg6 4. Qa1 Kh6';
  it.each([
    ['piece letters', '1. Nf3 Nf6 2. Nc3 Nc6 3. Rb1 Rb8 *', '1. Sf3 Sf6 2. Sc3 Sc6 3. Tb1 Tb8 *'],
    ['move numbers', `${REPEATED} *`, `${REPEATED.replace(/(\d)\. /g, '3$1. ')} *`],
    ['a draw that nobody claimed', `${REPEATED} 1/2-1/2`, `${REPEATED} 1-0`],
    ['the fifty-move count', `${REPEATED} *`, `${REPEATED.replace('0 1', '97 1')} *`],
    ["the author's question marks", '1. e4 e5 *', '1. e4? e5 *'],
  ])('but again with other %s', async (_, one, other) => {
    const { reviewer } = reviewerOn(memoryFolder());
    const [first, second] = [await reviewer.review(one, {}), await reviewer.review(other, {})];
    expect(second.review.entries).not.toEqual(first.review.entries);
    expect(second.review.moves).toEqual((await reviewerOn().reviewer.review(other, {})).review.moves);
  });
});

describe('many games', () => {
  it('come in order, each with its outcome, and a refused position costs one game', async () => {
    const search = (request) =>
      request.start.playAll(request.moves).fullmoves > 50
        ? Promise.reject(new PositionRefused('No.'))
        : erraticEngine().search(request);
    const texts = ['[FEN "7k/p7/8/8/8/8/8/7K w - - 0 70"] 70. Kh2 *', '1. e4 Ke3 *', '[Variant "Atomic"] 1. e4 *', '*'];
    const reviewer = new Reviewer(poolOf({ search }), { limits: EFFORTS.normal });
    const sources = texts.map((text) => ({ text }));
    const outcomes = await all(reviewer.reviewAll(sources, {}));
    expect(outcomes.map(({ source, kind, notice }) => [source.text, kind, notice?.isError])).toEqual([
      [texts[0], 'skipped', true],
      [texts[1], 'reviewed', true],
      [texts[2], 'skipped', false],
      [texts[3], 'skipped', undefined],
    ]);
  });

  it('stop with their engines, even if none needs a search', async () => {
    const { reviewer } = reviewerOn(memoryFolder());
    await reviewer.review(GAME, {});
    await reviewer.pool.dispose().catch(() => undefined);
    await expect(all(reviewer.reviewAll([{ text: GAME }], {}))).rejects.toThrow('stopped');
  });
});

describe('the store', () => {
  const ask = async (folder, settings, question, answer) =>
    (await new ReviewStore(folder, async () => settings).remember(question, async () => answer)).answer;

  it('keeps the answers of other settings apart', async () => {
    const folder = memoryFolder();
    await ask(folder, 'quick', 'game', 'old');
    expect([await ask(folder, 'quick', 'game', 'new'), await ask(folder, 'deep', 'game', 'new')]).toEqual([
      'old',
      'new',
    ]);
  });

  it.each(['src/core/eval/network.bin', 'src/analysis/explain/words.ts', 'package-lock.json'])(
    'has another fingerprint when %s changes',
    (path) => {
      const root = mkdtempSync(join(tmpdir(), 'plyline-digest-'));
      for (const folder of ['src/core/eval', 'src/analysis/explain'])
        mkdirSync(join(root, folder), { recursive: true });
      writeFileSync(join(root, 'package-lock.json'), '');
      const digests = ['one', 'one', 'other'].map((text) => {
        writeFileSync(join(root, path), text);
        return sourceDigest(root).toString('hex');
      });
      rmSync(root, { recursive: true });
      expect(digests.map((digest) => digest === digests[0])).toEqual([true, true, false]);
    },
  );

  it('never answers from an entry that is altered, cut short or misplaced', async () => {
    const damage = fc.constantFrom(
      (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)),
      (bytes, at) => bytes.slice(0, at),
      (_bytes, _at, other) => other,
    );
    const property = fc.asyncProperty(damage, fc.nat(), async (harm, at) => {
      const files = new Map();
      for (const game of ['one', 'other']) await ask(memoryFolder(files), '', game, { cp: 123 });
      const [[name, bytes], [, other]] = files;
      files.set(name, harm(bytes, at % bytes.length, other));
      expect(await ask(memoryFolder(files), '', 'one', 'computed')).toBe('computed');
      expect(await ask(memoryFolder(files), '', 'one', 'again')).toBe('computed');
    });
    await fc.assert(property, { seed: 17, numRuns: 60 });
  });

  it('makes room by deleting the oldest entries, whichever build wrote them', async () => {
    const files = new Map();
    const folder = memoryFolder(files);
    const { name } = await new ReviewStore(memoryFolder(), async () => '').remember('game', async () => 0);
    for (const old of ['a', 'b', 'c', 'd']) await folder.write(name.slice(0, 2), old, new Uint8Array(512 * 1024));
    await ask(folder, '', 'game', 'kept');
    expect([...files.keys()].map((path) => path.slice(3))).toEqual(['b', 'c', 'd', name]);
    expect(await recall(folder, name)).toBe('kept');
  });

  it.each(['read', 'write', 'list', 'stat'])('only costs time where its folder fails to %s', async (step) => {
    const fail = vi.fn(() => Promise.reject(new Error('The disk is full.')));
    expect(await ask({ ...memoryFolder(), [step]: fail }, '', 'game', 'computed')).toBe('computed');
    expect(fail).toHaveBeenCalled();
  });
});
