import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ENDINGS, Generator, TABLES_PATH } from '../../tools/endings/generator';

const SHIPPED = readFileSync(TABLES_PATH);
const COMPILE_MS = 120_000;

/**
 * Wins, draws and losses for White to move, and then for Black. From the statistics of Ronald de Man's Syzygy tables,
 * as syzygy-tables.info publishes them.
 */
const PUBLISHED = {
  KQvK: [18081, 0, 0, 0, 2896, 25160],
  KQvKQ: [467214, 646911, 5091],
  KQQvK: [707175, 0, 0, 0, 35294, 1672594],
  KRvK: [21959, 0, 0, 0, 2796, 25260],
  KRvKQ: [386313, 78518, 883075, 1108111, 8963, 2142],
  KQRvK: [864052, 0, 0, 0, 17684, 1690204],
  KRvKR: [392459, 946389, 9058],
  KRRvK: [1040963, 0, 0, 0, 4900, 1702988],
  KBvK: [0, 24178, 0, 0, 28056, 0],
  KBvKQ: [0, 342019, 1137179, 1115754, 3462, 0],
  KQBvK: [962339, 0, 0, 0, 160147, 1547741],
  KBvKR: [0, 1431462, 47736, 473447, 874459, 0],
  KRBvK: [1170995, 0, 0, 0, 150238, 1557650],
  KBvKB: [52, 1479132, 14],
  KBBvK: [625902, 644640, 0, 0, 1004378, 703510],
  KNvK: [0, 25750, 0, 0, 28056, 0],
  KNvKQ: [0, 305896, 1261326, 1111906, 7310, 0],
  KQNvK: [1030802, 0, 0, 0, 164666, 1543222],
  KNvKR: [4, 1396546, 170672, 651492, 696413, 1],
  KRNvK: [1238446, 0, 0, 0, 156789, 1551099],
  KNvKB: [5, 1567216, 1, 2, 1479195, 1],
  KBNvK: [1352913, 6665, 0, 0, 309147, 1398741],
  KNvKN: [5, 1567216, 1],
  KNNvK: [154, 1437574, 0, 0, 1707858, 30],
  KPvK: [62480, 19184, 0, 0, 35210, 48802],
  KPvKQ: [385976, 601733, 3993795, 3349631, 21317, 20],
  KQPvK: [3273697, 0, 0, 0, 145936, 4978796],
  KPvKR: [816810, 871949, 3292745, 3703102, 340191, 6727],
  KRPvK: [3938586, 0, 0, 0, 125934, 4998798],
  KPvKB: [1174317, 3807159, 28, 104, 4212608, 232968],
  KBPvK: [4141811, 174804, 0, 0, 859923, 4264809],
  KPvKN: [1622140, 3359329, 35, 208, 4095612, 608446],
  KNPvK: [4405320, 169405, 0, 0, 947832, 4176900],
  KPvKP: [1606514, 1242545, 868985],
  KPPvK: [3555030, 58312, 0, 0, 302686, 3522058],
};

it('has the published numbers of wins, draws and losses in all 35 endings', { timeout: COMPILE_MS }, async () => {
  const generator = await Generator.create(SHIPPED);
  const counts = ENDINGS.map((ending) => [ending.name, ending.turns.flatMap((turn) => generator.count(ending, turn))]);
  expect(Object.fromEntries(counts)).toEqual(PUBLISHED);
});

it('makes the shipped bytes again for the first endings', { timeout: COMPILE_MS }, async () => {
  const generator = await Generator.create();
  const directoryEnd = generator.tables.length;
  for (const ending of ENDINGS.slice(0, 2)) generator.add(ending);
  const made = generator.tables.subarray(directoryEnd);
  expect(made.length).toBeGreaterThan(10_000);
  expect(made.equals(SHIPPED.subarray(directoryEnd, generator.tables.length))).toBe(true);
});

it('ships version 1 of the format, within the megabyte that core/layout.ts gives it', () => {
  expect(SHIPPED.subarray(0, 8).toString('latin1')).toBe('PLYE\x01\0\0\0');
  expect(SHIPPED.length).toBeLessThan(2 ** 20);
});
