import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { pgnOf, StandInSites } from '../../stand-in-sites';
import { useWorkbench } from '../use-workbench';

const sites = new StandInSites();
const proxy = await sites.start();
afterAll(() => sites.close());
// The stand-in is also the proxy. Nothing listens at this address, for which VS Code makes no exception as it does for
// 127.0.0.1, so the games can only come through the proxy.
const address = proxy.replace('127.0.0.1', '127.0.0.2');
vi.stubEnv('PLYLINE_LICHESS_URL', address).stubEnv('PLYLINE_CHESSCOM_URL', address);

const MARKED = '[Event "?"]\n\n1. e4 e5\n<<<<<<< HEAD\n(1... c5)\n=======\n(1... e6)\n>>>>>>> pupil\n2. Nf3 *\n';
const LESSON = '1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *\n\n[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Rb8# 1-0\n';
const workbench = useWorkbench({
  files: { 'marked.pgn': MARKED, 'lesson.pgn': LESSON },
  settings: { 'http.proxy': proxy },
});
const notification = (text: string) => workbench().notifications.filter({ hasText: text }).first();
const read = (name: string) => readFileSync(join(workbench().folder, name), 'utf8');

async function choose(label: string): Promise<void> {
  await workbench().page.locator('.quick-input-list .monaco-list-row', { hasText: label }).click();
}

it('fetches through the proxy, adds to unsaved changes, and leads to the insights', async () => {
  const games = [1, 2, 3].map((day) => ({ id: `1000000${day}`, at: `2024-01-0${day}T10:00:00` }));
  const { page } = workbench();
  sites.games = games.slice(0, 2);
  await workbench().runCommand('Plyline: Fetch Games...');
  await page.getByPlaceholder('A user name on Lichess').fill('ann_1');
  await choose('ann_1 on Lichess');
  await choose('All games');
  await notification('Added 2 games').waitFor();
  expect(read('ann_1-lichess.pgn')).toBe(sites.games.map((game) => pgnOf(game)).join('\n'));

  await workbench().openFile('ann_1-lichess.pgn');
  await page.keyboard.type('; Mine\n');
  sites.games = games;
  await workbench().runCommand('Plyline: Fetch Games...');
  await choose('ann_1 on Lichess');
  await choose('All games');
  await notification('Added 1 game').waitFor();
  await workbench().screenshot('fetched');
  await notification('Added 1 game').getByText('Show Insights').click();
  await workbench().webview.getByText('Ann_1').first().waitFor({ timeout: 90_000 });
  expect(await workbench().save('ann_1-lichess.pgn')).toBe(`; Mine\n${games.map((game) => pgnOf(game)).join('\n')}`);
});

it('merges conflict markers with a quick fix', async () => {
  const { page } = workbench();
  await workbench().openFile('marked.pgn');
  await page.locator('.squiggly-error').first().waitFor();
  await workbench().goTo(4, 3);
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').getByText('Merge Conflicts by Moves').waitFor();
  await workbench().screenshot('conflict-markers');
  await page.keyboard.press('Enter');
  await notification('Merged both sides').waitFor();
  expect(await workbench().save('marked.pgn')).toBe('[Event "?"]\n\n1. e4 e5\n(1... c5)\n(1... e6)\n2. Nf3 *\n');
});

it('sets up a driver with which git merges by moves', async () => {
  const { folder } = workbench();
  const git = (...words: string[]) =>
    execFileSync('git', ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...words], {
      stdio: 'pipe',
    });
  const commit = (moves: string) => {
    writeFileSync(join(folder, 'lines.pgn'), moves);
    git('add', 'lines.pgn');
    git('commit', '-m', 'Edit');
  };
  git('init');
  await workbench().runCommand('Plyline: Set Up Git to Merge by Moves');
  await notification('Git now merges').waitFor();
  commit('1. e4 e5 *');
  git('checkout', '-b', 'pupil');
  commit('1. e4 e5 (1... e6) *');
  git('checkout', '-');
  commit('1. e4 e5 (1... c5) *');
  git('merge', '--no-edit', 'pupil');
  expect(read('lines.pgn')).toBe('1. e4 e5 (1... c5) (1... e6) *');
});

it('exports a page, warns of an error in it, and shows it in a remote window', async () => {
  const { page } = workbench();
  await workbench().openFile('lesson.pgn');
  await workbench().runCommand('Plyline: Export as HTML');
  await page.getByRole('button', { name: 'OK' }).click();
  await page
    .getByText(/it shows an error\. Line 5: Rb8#/)
    .first()
    .waitFor();
  await page.getByRole('button', { name: 'Show Page' }).click();
  await workbench().webview.getByLabel('Go to the end').click();
  expect(await workbench().webview.locator('.current').innerText()).toBe('Bc4');
});
