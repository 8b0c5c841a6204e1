import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { annotateText } from '../../../src/analysis/annotate/annotate';
import { engineSignature, ReviewCache } from '../../../src/collection/insights/review-cache';
import { chooseGames, reviewChosen } from '../../../src/collection/insights/reviews';
import { finish } from '../../../src/text/steps';
import { erraticEngine, poolOf } from '../../analysis/mock-engines';
import { choose, gameText, insightsOf, memoryStore, reviewerWith } from './games';

const bare = (text) => text.replace(/ \{.*?\}/g, '');

describe('choosing games', () => {
  it('takes the annotated copy of a game that comes twice, and both of a rematch', () => {
    const [game, rematch] = [gameText(), gameText()];
    const { games, copies } = choose([bare(game), bare(rematch), game]);
    expect([games.map(({ isAnnotated }) => isAnnotated), copies]).toEqual([[true, false], 1]);
  });

  it('takes both sides where no player is named, and the exact name where both fit', () => {
    const sidesIn = (text, player) =>
      finish(chooseGames([{ file: '', line: 1, column: 1, text }], { player })).games[0].sides;
    expect(sidesIn('[White "Ister"]\n\n1. e4 e5 *', undefined)).toEqual(['white', 'black']);
    expect(sidesIn('[White "Ister, Vela"]\n[Black "Ister"]\n\n1. e4 e5 *', 'Ister')).toEqual(['black']);
  });

  it('searches a game whose scores stop early', () => {
    expect(choose([gameText().replace(/8\. a4[\s\S]*/, bare)]).games[0].isAnnotated).toBe(false);
  });

  it('reads a game in which only the mistakes have scores, for the side that was judged', async () => {
    const { text } = await annotateText(bare(gameText({ result: '0-1' })), poolOf(erraticEngine()), {
      limits: { nodes: 1 },
      evaluations: 'mistakes',
      side: 'white',
    });
    const { games, phases } = await insightsOf([text]);
    expect(text).toContain(`White: ${games[0].accuracy}% accuracy`);
    expect(phases.flatMap(({ moves }) => moves).length).toBe(text.match(/was\s+best/g).length);
    expect(choose([text], 'Dovrik').games[0].isAnnotated).toBe(false);
  });

  it('names the place of a fault, and keeps the moves before it', () => {
    const { games, faults } = choose([
      gameText().replace('9. Re1', '9. Re5'),
      gameText({ tags: { Variant: 'Atomic' } }),
    ]);
    expect(games).toHaveLength(1);
    expect(faults).toMatchObject([
      { line: 22, column: 4, isError: true },
      { message: expect.stringContaining('Atomic'), isError: false },
    ]);
  });
});

describe('the cache', () => {
  it('gives the same review with no search, whatever the line ends', async () => {
    const [text, store] = [bare(gameText()), memoryStore()];
    const first = await reviewChosen(choose([text]).games[0], reviewerWith(erraticEngine(), store));
    const again = await reviewChosen(choose([text.replaceAll('\n', '\r\n')]).games[0], reviewerWith(undefined, store));
    const facts = ({ report }) => report.moves.map(({ node, ...move }) => move);
    expect(first.report.white.counts.blunder).toBeGreaterThan(0);
    expect(facts(again)).toEqual(facts(first));
  });

  const ask = (store, settings, question, answer) =>
    new ReviewCache(store, async () => settings).remember(question, async () => answer);

  it('forgets with other settings or another release, whose entries it clears', async () => {
    const files = new Map();
    await ask(memoryStore(files), 'quick', 'game', 'old');
    expect(await ask(memoryStore(files), 'quick', 'game', 'new')).toBe('old');
    expect(await ask(memoryStore(files), 'deep', 'game', 'new')).toBe('new');
    expect(await ask(memoryStore(files, 'another network'), 'quick', 'game', 'new')).toBe('new');
    expect(files.size).toBe(1);
  });

  it('never answers from an entry that is altered, cut short or misplaced', async () => {
    const damage = fc.constantFrom(
      (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)),
      (bytes, at) => bytes.slice(0, at),
      (_bytes, _at, other) => other,
    );
    const property = fc.asyncProperty(damage, fc.nat(), async (harm, at) => {
      const files = new Map();
      for (const game of ['one', 'other']) await ask(memoryStore(files), '', game, { cp: 123 });
      const [[name, bytes], [, other]] = files;
      files.set(name, harm(bytes, at % bytes.length, other));
      expect(await ask(memoryStore(files), '', 'one', 'computed')).toBe('computed');
      expect(await ask(memoryStore(files), '', 'one', 'again')).toBe('computed');
    });
    await fc.assert(property, { seed: 17, numRuns: 60 });
  });

  it.each(['programs', 'write', 'folders'])('only costs time where the store fails at %s', async (step) => {
    const fail = vi.fn(() => Promise.reject(new Error('The disk is full.')));
    expect(await ask({ ...memoryStore(), [step]: fail }, '', 'game', 'computed')).toBe('computed');
    expect(fail).toHaveBeenCalled();
  });

  it('tells engines apart by their play', async () => {
    const [one, same, other] = await Promise.all([1, 1, 9].map((calm) => engineSignature(poolOf(erraticEngine(calm)))));
    expect(one).toEqual(same);
    expect(one).not.toEqual(other);
  });
});
