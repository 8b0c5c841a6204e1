import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useWorkbench } from '../use-workbench';

const game = (white: string, black: string, day: number, moves: string): string =>
  `[White "${white}"]\n[Black "${black}"]\n[Date "2024.06.${day}"]\n[WhiteElo "2100"]\n[BlackElo "${1990 + day}"]\n\n${moves}\n\n`;

const GAMES = [
  game('Ister, Vela', 'Orn, Tace', 10, '1. e4 c6 2. d4 d5 1-0'),
  game('Ister, Vela', 'Orn, Ulm', 11, '1. e4 c6 2. Nc3 d5 0-1'),
  game('Ister, Vela', 'Orn, Tace', 12, '1. e4 e5 2. Nf3 f6 3. Nxe5 Ba3 4. Qh5+ 1-0'),
  game('Dovrik, Pell', 'Orn, Tace', 13, '1. e4 e5 2. Nf3 f6 3. Nxe5 Ba3 4. Qh5+ g6 1-0'),
].join('');

const editor = useWorkbench({
  files: {
    'games.pgn': GAMES.replaceAll('\n', '\r\n'),
    'white.pgn': '1. e4 e5 (1... c5 2. Nf3 d6 3. Ba6) 2. Nf3 Nc6 3. Bb5 *\n',
  },
  settings: {
    'plyline.repertoire.white': ['white.pgn'],
    'plyline.annotation.effort': 'quick',
    'files.autoSave': 'afterDelay',
  },
  viewport: { width: 1500, height: 900 },
});

const pick = (hasText: string) => editor().page.locator('.quick-input-list .monaco-list-row', { hasText }).click();
const frames = () => editor().page.locator('iframe.webview');
const report = () => frames().first().contentFrame().frameLocator('#active-frame');
const board = () => frames().nth(1).contentFrame().frameLocator('#active-frame');
const section = (title: string) => report().locator('section', { has: report().getByRole('heading', { name: title }) });

it('lists mistakes and gaps, and takes the answer to a gap from the board', async () => {
  await editor().runCommand('Plyline: Check Repertoire...');
  await pick('Ister, Vela');
  await section('Mistakes').getByText('3. Ba6??').waitFor({ timeout: 120_000 });
  await section('Gaps')
    .getByRole('button', { name: /1\.\.\. c6.*2 games/ })
    .click();
  await board().getByText('Your repertoire has no answer here').waitFor();
  await board()
    .getByRole('button', { name: /^2\. d4.*2100.*2024-06/ })
    .waitFor();
  await board()
    .getByRole('button', { name: /^2\. d4/ })
    .click();
  await board().getByRole('button', { name: 'Add to Repertoire' }).click();
  await expect.poll(() => readFileSync(join(editor().folder, 'white.pgn'), 'utf8')).toContain('(1... c6 2. d4)');
  await section('Gaps')
    .getByRole('button', { name: /2\. d4 2\.\.\. d5/ })
    .waitFor();
  await report().getByRole('button', { name: 'Check 1 Move with the Engine' }).waitFor();
});

it("marks the repertoire's moves in the Explorer", async () => {
  await section('Gaps').getByRole('button', { name: /f6/ }).click();
  await board()
    .getByRole('button', { name: /^3\. Nxe5/ })
    .waitFor();
  await board().locator('.player').first().click();
  await editor().page.keyboard.press('ArrowLeft');
  await board()
    .getByRole('button', { name: /^2\.\.\. Nc6.*has an answer.*Only in your repertoire/ })
    .waitFor();
  await board().getByRole('textbox', { name: 'Player' }).fill('Orn');
  await board().locator('.explorer-note', { hasText: 'Orn, Ulm' }).waitFor();
  await editor().page.keyboard.press('Enter');
});

it("shows an opponent's recurring errors", async () => {
  await editor().runCommand('Plyline: Prepare for an Opponent...');
  await pick('Orn, Tace');
  const page = frames().last().contentFrame().frameLocator('#active-frame');
  await page.getByRole('button', { name: /Ba3\?.*2 games/ }).waitFor({ timeout: 120_000 });
  await page.getByRole('button', { name: /Ba3\?.*2 games/ }).click();
  await expect
    .poll(() => board().getByRole('textbox', { name: 'FEN' }).inputValue())
    .toContain('/4N3/4P3/b7/PPPP1PPP/');
});

it("merges a player's games into a new document", async () => {
  await editor().page.locator('.explorer-folders-view').getByText('games.pgn').click({ button: 'right' });
  await editor().page.getByRole('menuitem', { name: 'Merge Games into a Tree...' }).click({ delay: 200 });
  for (const choice of ['Orn, Tace', 'As Black', 'Whole games']) await pick(choice);
  await editor().notifications.filter({ hasText: 'Merged 3 games into 11 moves.' }).waitFor();
  await editor().page.locator('.view-line', { hasText: 'Games of Orn, Tace as Black' }).waitFor();
});

it('offers to merge the games of a file that is open as a board', async () => {
  await editor().runCommand('View: Revert and Close Editor');
  await editor().runCommand('View: Close All Editors');
  await editor().openFile('games.pgn');
  await editor().page.getByRole('button', { name: 'Open as Board' }).click();
  await editor().webview.locator('.games-bar').waitFor();
  await editor().runCommand('Plyline: Merge Games into a Tree...');
  await pick('The games of games.pgn');
  await editor().page.getByPlaceholder('A player in games.pgn').waitFor();
});
