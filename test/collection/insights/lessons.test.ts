import { expect, it } from 'vitest';
import { InsightsPage } from '../../../src/collection/insights/page';
import { writtenMove } from '../../../src/collection/insights/played-game';
import { insightsJson } from '../../../src/collection/insights/print';
import { parseSavedTab } from '../../../src/collection/insights/saved-tab';
import { gameText, HANGS, insightsOf, lostBy, times } from './games';
// Users' editors hold tabs like this. Never change it: add a file for a new version.
import versionOne from './tab-v1.json';

const lostAt = (ply: number, moves: string) => () =>
  gameText({ result: '0-1', moves, scores: { [ply]: -10 }, words: { [ply]: 'Blunder. d3 was best.' } });
const IGNORES_ATTACK = lostAt(7, 'e4 e5 Nf3 Nc6 Bb5 a6 h3 axb5 d3 d6');

const hanging = async (games: string[]) => {
  const insights = await insightsOf([...games, ...times(10, () => gameText())]);
  return { insights, weakness: insights.weaknesses.find(({ kind }) => kind === 'hanging-pieces') };
};

it("gives the same weakness other advice, by what the player's errors have in common", async () => {
  const [careless, deaf] = [await hanging(times(3, () => lostBy(HANGS))), await hanging(times(3, IGNORES_ATTACK))];
  expect(careless.weakness.advice).toMatch(
    /^In all 3, the piece that moved could be taken.* 5\. Ba6\?\? against Dovrik/,
  );
  expect(deaf.weakness.advice).toMatch(/^In all 3, something was under attack already.* 4\. h3\?\?/);
});

it('gives no piece of advice twice', async () => {
  const { weaknesses } = (await hanging(times(3, () => lostBy(HANGS)))).insights;
  const isAboutSquare = weaknesses.map(({ advice }) => advice.includes('on its new square'));
  expect(isAboutSquare.toSorted()).toEqual([false, true]);
});

it('has a button for each piece of advice, which leads to exactly its moves', async () => {
  const { insights } = await hanging([...times(2, () => lostBy(HANGS)), ...times(3, IGNORES_ATTACK)]);
  const page = new InsightsPage(insights);
  const buttons = [...page.html.split('</article>')[0].matchAll(/data-drill="(\d+)">([^<]+)/g)];
  expect(buttons.map(([, figure, label]) => [label, ...page.movesOf(Number(figure)).map(writtenMove)])).toEqual([
    ['Drill These 3', '4. h3??', '4. h3??', '4. h3??'],
    ['Drill These 2', '5. Ba6??', '5. Ba6??'],
  ]);
  const { weaknesses, moves } = JSON.parse(insightsJson(insights));
  expect(weaknesses[0].lessons[1].moves.map((index) => moves[index].san)).toEqual(['Ba6', 'Ba6']);
});

it('reads a tab of version 1, and no damaged or newer one', () => {
  const { scroll, ...tab } = versionOne;
  expect([versionOne, { ...versionOne, version: 2 }, { version: 1 }, null].map(parseSavedTab)).toEqual([
    tab,
    undefined,
    undefined,
    undefined,
  ]);
});
