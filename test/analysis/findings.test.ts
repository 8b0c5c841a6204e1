import { expect, test } from 'vitest';
import { betterLineEdits } from '../../src/analysis/annotate/write';
import { EFFORTS } from '../../src/analysis/assess/effort';
import { reviewGame } from '../../src/analysis/assess/review-game';
import { findingsIn } from '../../src/analysis/findings';
import { parseGame } from '../../src/pgn/read/parse';
import { applyEdits } from '../../src/text/edit';
import { strip, unmarked } from './annotate/annotating';
import { poolOf, scriptedEngine } from './mock-engines';

const engine = scriptedEngine({
  '1. e4 e5': [{ cp: 30 }, 'Nf3 Nc6'],
  '1. e4 e5 2. Ba6': [{ cp: -300 }, 'Nxa6 d3'],
  '1. e4 e5 2. Ba6 Nxa6': [{ cp: -300 }, 'd3'],
});
const BLUNDER = 'Blunder. Hangs the bishop on a6: 2... Nxa6. Nf3 was best.';

const review = (text: string) =>
  reviewGame(parseGame(text), poolOf(engine), { limits: EFFORTS.normal, variations: true });

async function findings(text: string, editedTo = text): Promise<string[][]> {
  const found = findingsIn(parseGame(editedTo), await review(text));
  return found.map(({ start, end, message }) => [editedTo.slice(start, end), message]);
}

test.each<[string, string[][]]>([
  ['2. Ba6', [['Ba6', BLUNDER]]],
  [
    '2. Ba6!',
    [
      ['Ba6', BLUNDER],
      ['!', 'Ba6 is marked !, but it is a blunder: the evaluation goes from +0.30 to -3.00.'],
    ],
  ],
  ['2. Nf3??', [['??', "Nf3 is marked ??, but it is the engine's first choice."]]],
  ['2. Nf3 +-', [['+-', 'Nf3 is marked +-, but the evaluation is 0.00.']]],
  ['2. Nf3! = (2. Ba6?? Nxa6 -+)', []],
  [
    '2. Nf3 (2. Ba6 Nxa6 $10)',
    [
      ['Ba6', `In this variation: ${BLUNDER}`],
      ['$10', 'Nxa6 is marked $10, but the evaluation is -3.00.'],
    ],
  ],
])('1. e4 e5 %s', async (moves, expected) => {
  expect(await findings(`1. e4 e5 ${moves} *`)).toEqual(expected);
});

test('findings follow their moves through edits, and go when the position changes', async () => {
  expect(await findings('1. e4 e5 2. Ba6 *', '{Hm.} 1. e4 (1. d4) e5 2. Ba6 *')).toEqual([['Ba6', BLUNDER]]);
  expect(await findings('1. e4 e5 2. Ba6 *', '1. e4 e6 2. Ba6 *')).toEqual([]);
});

test('the better line is inserted once, and can be stripped', async () => {
  const text = '1. e4 e5 2. Ba6 Nxa6 *';
  const reviewed = await review(text);
  const fix = (current: string): string => {
    const game = parseGame(current);
    const [finding] = findingsIn(game, reviewed);
    return finding?.error?.better ? applyEdits(current, betterLineEdits(game, finding.node, finding.error.better)) : '';
  };
  expect(unmarked(fix(text))).toBe('1. e4 e5 2. Ba6 (2. Nf3 Nc6) 2... Nxa6 *');
  expect(fix(fix(text))).toBe(fix(text));
  expect(strip(fix(text))).toBe(text);
});
