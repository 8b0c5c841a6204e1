import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useWorkbench } from '../use-workbench';

const opera = readFileSync(join(__dirname, '..', '..', '..', 'samples', 'opera-game.pgn'), 'utf8');
const FOOL = '[Event "Short"]\n[White "Dovrik, Pell"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n';
/** Copies of a game would be searched only once, so each gets the author's question marks on other moves. */
const markedBy = (bits: number): string =>
  opera.replace(/(?<=\b([1-9])\. )[\w-]+/g, (move, number) => ((bits >> (number - 1)) & 1 ? `${move}?` : move));
const DATABASE = FOOL + Array.from({ length: 300 }, (_, index) => `${markedBy(299 - index)}\n`).join('');
const OLD = '1. f3 {[%eval 0.11]} e5 {[%eval 0.11]} 2. g4 {[%eval 0.11]} Qh4# 0-1\n';

const editor = useWorkbench({
  files: { 'game.pgn': opera, 'database.pgn': DATABASE, 'old.pgn': OLD },
  settings: { 'plyline.annotation.effort': 'quick' },
});

test('Annotate Game writes its verdicts and sums the game up', async () => {
  await editor().openFile('game.pgn');
  await editor().runCommand('Plyline: Annotate Game');
  await editor()
    .notifications.filter({ hasText: /White \(Morphy.*\d+% accuracy/ })
    .waitFor();
  await editor()
    .page.locator('.codelens-decoration', { hasText: /White \d+%, \d+ ACPL/ })
    .waitFor();
  await editor().screenshot('annotation');
  expect(await editor().save('game.pgn')).toMatch(/\?\??!? \{\[%eval [^}]*was\sbest\.\}/);
  await editor().runCommand('Plyline: Remove Engine Annotations');
  expect(await editor().save('game.pgn')).toBe(opera);
});

test('old evaluations that contradict the verdicts are counted, and replaced on request', async () => {
  await editor().openFile('old.pgn');
  await editor().runCommand('Plyline: Annotate Game');
  const offer = editor().notifications.filter({ hasText: /contradict the new verdicts on \d moves?/ });
  await offer.getByRole('button', { name: 'Replace Evaluations' }).click();
  await editor().notifications.filter({ hasText: 'Replaced the evaluations of 1 game.' }).waitFor();
  await editor().screenshot('annotation-replaced');
  const text = await editor().save('old.pgn');
  expect([text.includes('0.11'), text]).toEqual([false, expect.stringContaining('g4?? {[%eval #-1]')]);
});

test('a run with options shows the time left, and cancelling keeps the finished games', async () => {
  await editor().openFile('database.pgn');
  await editor().runCommand('Plyline: Annotate with Options...');
  for (const answer of ['All 301 games', 'Both sides', 'Quick', 'Variations too']) {
    await editor().page.locator('.quick-input-list .monaco-list-row', { hasText: answer }).click();
  }
  await editor().page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  const progress = editor().notifications.filter({ hasText: /[1-9]\d* of 301 games, about .* left/ });
  await progress.waitFor();
  await editor().screenshot('annotation-progress');
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await editor()
    .notifications.filter({ hasText: /Stopped\. Annotated \d+ of 301 games/ })
    .waitFor();
  const games = (await editor().save('database.pgn')).split(/(?=\[Event )/);
  expect([games[0]?.includes('g4??'), games.at(-1)]).toEqual([true, `${opera}\n`]);
});
