import { expect, test } from 'vitest';
import { annotate, erratic, strip } from './annotating';
import { runTrial } from './edit-trials';

test("after any edits, strip takes nothing of the user's, and says so if it leaves anything of Plyline's", () => {
  // Ten games, twenty times each.
  const seeds = Array.from({ length: 200 }, (_, n) => (n % 10) + 500 * Math.floor(n / 10));
  // Here the user changes an early move, and later plays two of the game's moves again with a score of 0.00.
  seeds.push(47_215);
  const outcomes = seeds.map((seed) => ({ seed, ...runTrial(seed) }));
  expect(outcomes.filter(({ losesText, leavesText, warns }) => losesText || (leavesText && !warns))).toEqual([]);
  expect(outcomes.filter(({ leavesText }) => !leavesText).length).toBeGreaterThan(outcomes.length / 2);
});

test("a summary follows the author's introduction as a signed paragraph, and strips back", () => {
  const text = `{My best game.} ${'Nf3 Nf6 Ng1 Ng8 '.repeat(5)}*\n`;
  const annotated = annotate(text, erratic());
  expect(annotated).toMatch(/\{My best game\.\n\nPlyline: [^{}]+\} Nf3/);
  expect(strip(annotated)).toBe(text);
});
