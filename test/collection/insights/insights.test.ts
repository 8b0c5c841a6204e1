import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InsightsPage } from '../../../src/collection/insights/page';
import { writtenMove } from '../../../src/collection/insights/played-game';
import { insightsJson, insightsText } from '../../../src/collection/insights/print';
import { describeShared, sharedPath } from '../../shared-data';
import { FORK, gameText, HANGS, insightsOf, LONDON, lostBy, PLAYER, times } from './games';

const kindsOf = async (texts) => (await insightsOf(texts)).weaknesses.map(({ kind }) => kind);
const wins = (count, more = {}) => times(count, () => gameText(more));

describe('what costs the most', () => {
  it('is ranked by the points lost, and not by how often it happens', async () => {
    const harmless = times(8, () => gameText({ scores: { 9: -2, 10: 1 }, words: { 9: FORK } }));
    const games = [...harmless, ...times(3, () => lostBy(FORK)), ...times(4, () => lostBy(HANGS))];
    const [first, second] = (await insightsOf(games)).weaknesses.filter(({ kind }) => kind !== 'phase');
    // From 50% to Lichess's 2.46% for -10.
    expect(first).toMatchObject({ kind: 'hanging-pieces', games: 4, points: expect.closeTo(4 * 0.4754, 2) });
    expect(second).toMatchObject({ kind: 'allowed-tactics', games: 11, points: expect.closeTo(3 * 0.4754, 2) });
    expect(first.text).toBe('In 4 of 15 games, 4 moves left a piece or a pawn where it could simply be taken.');
  });

  it('is not claimed from nine games, or from a thing that cost points in two', async () => {
    const nine = await insightsOf(times(9, () => lostBy(HANGS)));
    expect(nine.weaknesses).toEqual([]);
    expect(insightsText(nine)).toContain('Too few games to say: it takes 10 finished ones, not 9.');
    expect(await kindsOf(times(10, () => lostBy(HANGS)))).toContain('hanging-pieces');
    expect(await kindsOf([...wins(20), lostBy(HANGS), lostBy(HANGS)])).toEqual([]);
  });

  it('tells a loss on time from giving up, and neither from a lost position', async () => {
    const lost = (Termination, scores = {}) =>
      times(3, () => gameText({ result: '0-1', tags: { Termination }, scores }));
    expect(await kindsOf([...wins(7), ...lost('Dovrik, Pell won on time')])).toEqual(['flagged']);
    expect(await kindsOf([...wins(7), ...lost('Mortimer won by resignation')])).toEqual(['early-ends']);
    expect(await kindsOf([...wins(7), ...lost('Time forfeit', { 2: -5 })])).toEqual([]);
  });

  it('blames an opening only where it is clearly worse than the others', async () => {
    const london = (result) => gameText({ moves: LONDON, result, scores: { 9: -10 } });
    const clear = await insightsOf([...wins(10), ...times(6, () => lostBy('', { moves: LONDON }))]);
    expect(clear.weaknesses[0]).toMatchObject({ label: "The Queen's Pawn Game with White", points: 6 });
    const mixed = [
      ...wins(6),
      ...times(4, () => lostBy('')),
      ...times(6, (index) => london(index < 2 ? '1-0' : '0-1')),
    ];
    expect(await kindsOf(mixed)).not.toContain('opening');
  });

  it('blames time trouble only where the errors are more frequent in it', async () => {
    const clocks = Object.fromEntries(
      [1, 3, 5, 7, 9, 11, 13, 15, 17, 19].map((ply) => [ply, `[%clk 0:0${ply < 11 ? '3:00' : '0:05'}]`]),
    );
    const errAt = (ply) => times(12, () => gameText({ result: '0-1', scores: { [ply]: -10 }, words: clocks }));
    expect(await kindsOf(errAt(15))).toContain('time-trouble');
    expect(await kindsOf([...errAt(15), ...errAt(5), ...errAt(7)])).not.toContain('time-trouble');
  });
});

describe('the figures', () => {
  it('never make a game cost more than the points that it did not bring', async () => {
    const scores = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 21, maxLength: 21 });
    const results = fc.constantFrom(['1-0', 0], ['1/2-1/2', 0.5], ['0-1', 1], ['*', 0]);
    let costly = 0;
    const property = fc.asyncProperty(scores, results, async (scores, [result, lost]) => {
      const { phases } = await insightsOf([gameText({ result, scores })]);
      const points = phases.reduce((sum, phase) => sum + phase.points, 0);
      if (points > 0) costly++;
      return points <= lost + 1e-9;
    });
    await fc.assert(property, { seed: 17, numRuns: 30 });
    expect(costly).toBeGreaterThan(8);
  });

  it('count a win as thrown away once it was held, and lead to where it went for good', async () => {
    const { thrownWins, savedLosses } = await insightsOf([
      gameText({ result: '1/2-1/2', scores: { 4: 5, 7: 0, 10: 6, 15: 0 } }),
      gameText({ result: '0-1', scores: { 4: 5, 5: 0, 17: -9 } }),
      gameText({ result: '1-0', scores: { 3: -5, 8: 5 } }),
      gameText({ result: '*', scores: { 4: 5, 9: 0 } }),
    ]);
    expect(thrownWins).toMatchObject({ games: 1, outOf: 2, moves: [{ points: 0.5 }] });
    expect(thrownWins.moves.map(writtenMove)).toEqual(['8. a4??']);
    expect(savedLosses).toMatchObject({ games: 1, outOf: 2 });
    expect(savedLosses.moves.map(writtenMove)).toEqual(['4. c3']);
  });

  it("take Black's results and scores from Black's side", async () => {
    const { overall, colors, motifs } = await insightsOf([gameText({ result: '1-0', scores: { 10: 8 } })], 'dovrik');
    expect([overall.losses, colors[0].label, writtenMove(motifs[0].moves[0])]).toEqual([1, 'With Black', '5... d6??']);
  });

  it('give no percentage from four games', async () => {
    expect((await insightsOf(wins(4))).overall).toMatchObject({ wins: 4, score: undefined, accuracy: undefined });
    expect((await insightsOf(wins(5))).overall).toMatchObject({ score: 100, accuracy: expect.closeTo(99.5, 0) });
  });

  it('find a trend by the dates, in whatever order the games stand, and none in noise', async () => {
    const dated = (isBad) =>
      times(20, (day) =>
        (isBad(day) ? lostBy : (_, more) => gameText(more))('', { tags: { Date: `2024.06.${30 - day}` } }),
      );
    expect((await insightsOf(dated((day) => day > 10))).trend.direction).toBe('up');
    expect((await insightsOf(dated((day) => day < 9))).trend.direction).toBe('down');
    expect((await insightsOf(dated((day) => day % 3 === 0))).trend.direction).toBe('steady');
    expect((await insightsOf(dated((day) => day > 10).slice(1))).trend.direction).toBeUndefined();
  });

  it("take no motif from a user's words, and give the JSON its documented fields", async () => {
    const insights = await insightsOf([
      lostBy('Blunder. Not a pin, I just hung the queen. d4 was best.'),
      lostBy(HANGS),
    ]);
    expect(insights.motifs.map(({ kind }) => kind)).not.toContain('pin');
    expect(JSON.parse(insightsJson(insights)).moves.map(({ motif }) => motif)).toContainEqual({
      kind: 'hanging',
      way: 'allows',
    });
  });

  it("find the motif in another program's lines, with no search", async () => {
    const text = `[White "${PLAYER}"]\n\n1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} Nc6 {[%eval 0.2]}
      3. Ng5?? {Blunder. Bb5 was best.} {[%eval -4.5]} (3. Bb5 a6 4. Ba4 Nf6) 3... Qxg5 {[%eval -4.5]}
      4. d3 {[%eval -4.6]} Qd8 {[%eval -4.6]} 0-1`;
    expect((await insightsOf([text])).motifs).toMatchObject([{ kind: 'hanging', allowed: 1 }]);
  });
});

describe('the page', () => {
  it("shows a user's text as text, and has the moves of every figure", async () => {
    const name = '<img src=x> & Co';
    const insights = await insightsOf(
      times(10, () => lostBy(HANGS, { tags: { White: name, Black: '<b>' } })),
      name,
    );
    const page = new InsightsPage(insights);
    const lists = [...page.html.matchAll(/data-list="(\d+)"/g)].map(([, id]) => page.list(Number(id)));
    expect(lists.filter((list) => list.match(/5\. Ba6\?\?/g)?.length === 10).length).toBeGreaterThanOrEqual(5);
    expect(page.html + lists.join('')).not.toMatch(/<img|<b>/);
    expect(page.html).toContain('&#60;img src=x&#62; &#38; Co');
  });
});

describeShared("a titled player's analysed games", () => {
  it('have the results of their tags, and each place in the JSON holds its move', async () => {
    const file = readFileSync(sharedPath('corpus', 'lichess', 'annotated-exports.pgn'), 'utf8');
    const texts = file.split(/^(?=\[Event )/m).slice(0, 15);
    const json = JSON.parse(insightsJson(await insightsOf(texts, 'GABUZYAN_CHESSMOOD')));
    const won = texts.filter((text) => /\[White "GABUZ[\s\S]*"1-0"|\[Black "GABUZ[\s\S]*"0-1"/.test(text));
    expect(json.overall).toMatchObject({ games: 15, wins: won.length });
    expect(json.moves.length).toBeGreaterThan(40);
    for (const { game, line, column, san, fen } of json.moves) {
      const own = texts.filter((text) => text.includes(`"${json.games[game].opponent}"`));
      expect(own.some((text) => text.split('\n')[line - 1]?.startsWith(san, column - 1))).toBe(true);
      expect(new Chess(fen).move(san).color).toBe(json.games[game].color[0]);
    }
  });
});
