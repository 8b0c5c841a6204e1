import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FORK, gameText, HANGS, LONDON, lostBy, times } from '../../collection/insights/games';
import { useWorkbench } from '../use-workbench';

const dated = (day: number) => ({ tags: { Date: `2024.06.${10 + day}` } });
const ANALYSED = [
  ...times(8, (day) => gameText({ moves: LONDON, scores: { 12: 4 }, ...dated(day) })),
  ...times(4, (day) => lostBy(HANGS, dated(day))),
  ...times(3, (day) => lostBy(FORK, dated(day))),
].join('');
const MISSED_MATE = '[White "Ister, Vela"]\n[Black "Orn, Tace"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1\n';

const editor = useWorkbench({
  files: { 'analysed.pgn': ANALYSED.replaceAll('\n', '\r\n'), 'new.pgn': MISSED_MATE },
  settings: { 'plyline.annotation.effort': 'quick' },
});

const pickPlayer = () =>
  editor().page.locator('.quick-input-list .monaco-list-row', { hasText: 'Ister, Vela' }).click();
const frames = () => editor().page.locator('iframe.webview');
const page = () => frames().first().contentFrame().frameLocator('#active-frame');
const board = () => frames().last().contentFrame().frameLocator('#active-frame');

it("shows one player's insights from the whole workspace, and caches the game that it had to review", async () => {
  await editor().runCommand('Plyline: Show Insights');
  await pickPlayer();
  await page().getByText('16 games from 2024-06-10 to 2024-06-17: 8 of 16 points').waitFor({ timeout: 90_000 });
  expect(await page().locator('article').first().innerText()).toMatch(/about \d/);
  const stored = readdirSync(join(editor().folder, '..', 'home'), { recursive: true, encoding: 'utf8' });
  expect(stored.filter((path) => /plyline.reviews-2.\w{2}.\w{32}$/.test(path))).toHaveLength(1);
});

it('has the page back after a reload', async () => {
  await Promise.all([editor().page.waitForEvent('load'), editor().runCommand('Developer: Reload Window')]);
  await page().getByText('16 games from 2024-06-10').waitFor({ timeout: 120_000 });
});

it('leads from a figure to its move on the board, though the file has changed since', async () => {
  writeFileSync(join(editor().folder, 'new.pgn'), `1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 *\n\n${MISSED_MATE}`);
  const figure = page().locator('details', { hasText: "Bishop's Opening" });
  await figure.locator('summary').click();
  await figure.getByRole('button', { name: /4\. d3.*Orn, Tace/ }).click();
  await expect.poll(() => board().locator('[aria-current]').first().innerText()).toContain('d3??');
});

it('drills the moves of a piece of advice, refutes a wrong answer, and shows no text', async () => {
  const advice = page().locator('.lessons p', { hasText: 'could be taken on its new square' });
  await advice.locator('+ button').click();
  const says = (text: RegExp) =>
    expect
      .poll(() => board().locator('.exercise').allTextContents(), { timeout: 90_000 })
      .toEqual([expect.stringMatching(text)]);
  const type = async (move: string) => {
    await board().locator('#move').fill(move);
    await board().locator('#move').press('Enter');
  };
  // The four games have one position.
  await says(/1 left.*better move than 5\. Ba6\?\?/);
  await type('Nxe5');
  await says(/Nxe5 is not it.*5\.\.\. Nxe5/);
  await board().getByRole('button', { name: 'Try again' }).click();
  await type('d3');
  await says(/This one will come back/);
  expect(await editor().page.locator('.monaco-editor[data-uri^="untitled:"]').filter({ visible: true }).count()).toBe(
    0,
  );
  const stored = () => readdirSync(join(editor().folder, '..', 'home'), { recursive: true, encoding: 'utf8' });
  expect(stored().filter((path) => /plyline.*practice.[a-h][1-8]\.json$/.test(path))).toHaveLength(1);
});

it('makes puzzles from the mistakes', async () => {
  await editor().page.locator('.explorer-folders-view').getByText('new.pgn').click({ button: 'right' });
  await editor().page.getByRole('menuitem', { name: 'Make Puzzles from My Mistakes' }).click({ delay: 200 });
  await pickPlayer();
  await editor().notifications.filter({ hasText: '1 puzzle from 1 game.' }).waitFor({ timeout: 90_000 });
  await editor().notifications.getByRole('button', { name: 'Save Puzzles...' }).waitFor();
  await board().locator('.exercise', { hasText: 'Orn, Tace' }).waitFor();
  expect(await editor().page.locator('.view-line', { hasText: 'Qxf7#' }).filter({ visible: true }).count()).toBe(0);
});
