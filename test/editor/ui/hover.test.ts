import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../../tools/script';
import { useWorkbench } from '../use-workbench';

const NAME = 'club games 100%.pgn';

// The folder is untrusted, and asks for an engine that does not exist.
const editor = useWorkbench({
  untrusted: true,
  settings: { 'security.workspace.trust.startupPrompt': 'never' },
  files: {
    '.vscode/settings.json': '{ "plyline.engine.path": "./from-the-workspace" }',
    [NAME]: `${'\n'.repeat(14)}1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n`,
  },
});

const statusBar = () => editor().page.locator('.statusbar');

it('draws the whole hover, with the built-in engine, in an untrusted workspace', async () => {
  await editor().openFile(NAME);
  await statusBar().getByText('Restricted Mode').waitFor();
  const hover = await editor().hover('Nf6', 'Depth');
  expect(await hover.innerText()).toMatch(
    /#1 · White mates in 1\s.*\s+.*is checkmate\.\s+4\.\sQxf7#\s+Depth \d+ · Plyline/,
  );
  await expect.poll(() => hover.locator('img').evaluate((image: HTMLImageElement) => image.naturalHeight)).toBe(200);
  const hidden = await hover.locator('.monaco-hover-content').evaluate((box) => box.scrollHeight - box.clientHeight);
  expect(hidden).toBeLessThanOrEqual(1);
});

it('names the engine in the status bar, and keeps a log', async () => {
  await statusBar().getByText('Plyline', { exact: true }).waitFor();
  await editor().runCommand('Plyline: Show Log');
  await expect.poll(() => editor().page.locator('.part.panel').innerText()).toMatch(/Plyline\s[\d.]+\sis\sactive/);
  await editor().runCommand('View: Toggle Panel Visibility');
});

it('searches deeper from its link, until the status bar is clicked', async () => {
  await (await editor().hover('Nc6', 'Depth')).getByText('Search deeper').click();
  await editor().page.getByText('How many plies').waitFor();
  await editor().answer('60');
  await statusBar().getByText('Searching to depth 60').click();
  await statusBar().getByText('Searching to depth 60').waitFor({ state: 'detached' });
  await editor().runCommand('View: Close Editors in Other Groups');
});

it('offers the commands in the context menu', async () => {
  await editor().openFile(NAME);
  await editor().waitForLenses();
  await editor().clickText('Qh5', 'right');
  await editor().page.getByRole('menuitem', { name: 'Plyline' }).hover();
  await editor().page.getByRole('menuitem', { name: 'Annotate Game' }).waitFor();
  await editor().page.getByRole('menuitem', { name: 'Copy FEN' }).click({ delay: 200 });
  await expect
    .poll(() => editor().page.evaluate(() => navigator.clipboard.readText()))
    .toBe('r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3');
});

it('opens the manual, with its pictures and its links', async () => {
  await editor().runCommand('View: Close All Editors');
  await expect.poll(() => editor().page.locator('iframe.webview').count()).toBe(0);
  await editor().runCommand('Plyline: Open Manual');
  const picture = editor().webview.locator('img').first();
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await editor().webview.getByRole('link', { name: 'Write chess' }).click();
  await editor().page.locator('.tab', { hasText: 'Preview writing.md' }).waitFor();
  await editor().runCommand('View: Close All Editors');
});

it('leads from the walkthrough to a sample game', async () => {
  await editor().runCommand('Welcome: Open Walkthrough...');
  await editor().page.getByPlaceholder('Select a walkthrough').waitFor();
  await editor().quickInput.fill('Plyline');
  await editor().page.locator('.quick-input-list').getByText('Get Started with Plyline').click();
  // It begins with the player's own games.
  await editor().page.getByRole('button', { name: 'Fetch Games', exact: true }).waitFor();
  await editor().screenshot('walkthrough-fetch');
  await editor().page.locator('.step-title', { hasText: 'Point at a move' }).click();
  const picture = editor().page.locator('.getting-started-media img');
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await editor().screenshot('walkthrough');
  await editor().page.getByRole('button', { name: 'Open Sample Game' }).click();
  expect(await (await editor().hover('Nxb8', 'Depth')).innerText()).toContain('White mates in 1');
});

it("shows an annotated game in colour on the extension's page, and no broken picture", async () => {
  await editor().runCommand('Extensions: Show Installed Extensions');
  await editor().page.locator('.extension-list-item', { hasText: 'Plyline' }).first().click();
  const tokens = editor().webview.locator('pre', { hasText: 'Qd8+!!' }).locator('span');
  const colours = () => tokens.evaluateAll((all) => new Set(all.map((token) => getComputedStyle(token).color)).size);
  await expect.poll(colours).toBeGreaterThan(2);
  expect(await editor().webview.locator('img').count()).toBe(0);
  await editor().screenshot('extension-page');
});

it('comes in a package of under 12 MB', () => {
  expect(statSync(join(ROOT, 'plyline.vsix')).size).toBeLessThan(12_000_000);
});
