import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect, it, vi } from 'vitest';
import { describeWith } from '../../engines';
import { BoardDriver } from '../board/driver';
import { useWorkbench } from '../use-workbench';

const SUITE = [
  'k7/8/2K5/8/8/8/8/7R w - - bm #2; id "Rook mate";',
  'k7/8/1K6/8/8/8/8/7R w - - bm Rh2; id "Wrong key";',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - id "Counts"; D1 20; D4 197281;',
  'k7/8/8/8/8/8/8/8 w - - bm Kb1; id "No king";',
].join('\n');

const editor = useWorkbench({
  files: {
    'tactics.epd': SUITE,
    'position.fen': '6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1\n',
    'game.pgn': '1. h4 a5 2. Rh3 Ra6 *\n',
    'paused.js': "const fen = '4k3/8/8/8/8/8/3P4/4K3 b - - 1 7';\ndebugger;\n",
  },
  settings: {
    'plyline.suite.movetime': 1500,
    'terminal.integrated.gpuAcceleration': 'off',
    launch: { configurations: [{ name: 'Pause', type: 'node', request: 'launch', program: 'paused.js' }] },
  },
});

const row = (label: string | RegExp): Locator =>
  editor().page.locator('.test-explorer').getByRole('treeitem', { name: label });
const tab = (name: string): Locator => editor().page.locator('.tab', { hasText: name });
const pick = (label: string): Promise<void> =>
  editor().page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).click();

/** code-server is a remote, so settings of machine scope are kept apart from the user's. */
function setEnginePath(path: string): void {
  const machine = join(editor().folder, '..', 'home', 'Machine');
  mkdirSync(machine, { recursive: true });
  writeFileSync(join(machine, 'settings.json'), JSON.stringify({ 'plyline.engine.path': path }));
}

it('runs a suite in the Test Explorer, and a failure leads to the board', async () => {
  const { page } = editor();
  await editor().runCommand('Testing: Focus on Test Explorer View');
  await row(/tactics\.epd/).click();
  await page.keyboard.press('ArrowRight');
  await row(/Rook mate/).waitFor();
  await editor().runCommand('Test: Run All Tests');
  for (const label of [/Rook mate \(Passed/, /Wrong key \(Failed/, /Counts \(Passed/, /No king \(Errored/])
    await row(label).waitFor();

  await editor().openFile('tactics.epd');
  await editor().goTo(2);
  await editor().runCommand('Test: Peek Output');
  await page
    .getByText(/Expected\sRh2,\sfound\s1\.\sRh8#/)
    .first()
    .waitFor();
  const button = page.getByText('Open on the Board').first();
  await button.waitFor();
  await editor().screenshot('suite-failure');
  await button.click();
  await expect.poll(() => editor().webview.getByLabel('FEN', { exact: true }).inputValue()).toMatch(/^k7\/8\/1K6/);
  await editor().runCommand('View: Close All Editors');

  await row(/Wrong key/).hover();
  await row(/Wrong key/)
    .getByLabel('Run Test')
    .click();
  await expect.poll(() => editor().webview.getByLabel('FEN', { exact: true }).inputValue()).toMatch(/^k7\/8\/1K6/);
  await editor().screenshot('suite-board');
  await editor().runCommand('View: Close All Editors');
});

it('keeps each result on its position when a line is added, and says when a run was stopped', async () => {
  const { page } = editor();
  await editor().openFile('tactics.epd');
  await editor().goTo(1);
  const slow = 'r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - bm Bb5; id "Added";\n';
  await page.keyboard.insertText(slow.repeat(16));
  for (const label of [/Added \(Not yet run/, /Rook mate \(Passed/, /Wrong key \(Failed/]) {
    await row(label).first().waitFor();
  }
  await editor().save('tactics.epd');
  await editor().runCommand('Test: Run All Tests');
  const run = page.locator('.test-output-peek-tree .monaco-list-row').first();
  const cancel = run.getByLabel('Cancel Test Run');
  await cancel.waitFor({ state: 'attached' });
  await run.hover();
  await cancel.click();
  await editor()
    .notifications.filter({ hasText: /Stopped after \d+ of 20\. Plyline/ })
    .waitFor();
  await editor().runCommand('Notifications: Clear All Notifications');
});

it('follows a folder of suites that is renamed', async () => {
  const [first, second] = ['before', 'after'].map((name) => join(editor().folder, name));
  mkdirSync(first);
  writeFileSync(join(first, 'mates.epd'), SUITE);
  await row(/before.mates\.epd/).waitFor();
  renameSync(first, second);
  await row(/after.mates\.epd/).waitFor();
  expect(await row(/before.mates\.epd/).count()).toBe(0);
});

it('opens the board from a FEN in the terminal', async () => {
  const { page } = editor();
  await editor().runCommand('Terminal: Create New Terminal');
  const rows = page.locator('.terminal-wrapper.active .xterm-rows');
  await rows
    .getByText(/[$#%>]/)
    .first()
    .waitFor();
  await page.keyboard.insertText("printf 'Fen: %s b - - 3 9\\n' 4k3/8/8/8/8/8/4P3/4K3");
  await page.keyboard.press('Enter');
  const fen = rows.getByText(/^Fen:\s4k3/);
  // The terminal replaces a row's elements whenever it draws, so the one that was found can be gone at once.
  await vi.waitFor(() => fen.hover({ force: true, position: { x: 80, y: 6 } }), { timeout: 30_000 });
  await page.getByText('Open on the analysis board').waitFor();
  await vi.waitFor(() => fen.click({ force: true, position: { x: 80, y: 6 }, modifiers: ['ControlOrMeta'] }), {
    timeout: 30_000,
  });
  await new BoardDriver(editor).shows('4k3/8/8/8/8/8/4P3/4K3 b - - 3 9');
  await editor().runCommand('Terminal: Kill All Terminals');
  await editor().runCommand('View: Close All Editors');
});

it("opens the board from a FEN in the debugger's variables", async () => {
  const { page } = editor();
  await editor().runCommand('Debug: Start Debugging');
  await page.locator('.debug-variables .monaco-list-row', { hasText: '4k3' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Analysis Board' }).hover();
  await page.keyboard.press('Enter');
  await new BoardDriver(editor).shows('4k3/8/8/8/8/8/3P4/4K3 b - - 1 7');
  await editor().runCommand('Debug: Stop');
  await editor().runCommand('View: Close All Editors');
});

it('switches the algorithm behind the hover', async () => {
  await editor().openFile('position.fen');
  await editor().runCommand('Plyline: Select Search Algorithm...');
  await pick('minimax');
  await editor().hover('5ppp', /#-1.*Ra1#.*minimax/);
});

it('takes no engine from a workspace', async () => {
  const [program, trace] = [join(editor().folder, 'program'), join(editor().folder, 'was-run')];
  writeFileSync(program, `#!/bin/sh\ntouch "${trace}"\n`, { mode: 0o755 });
  mkdirSync(join(editor().folder, '.vscode'));
  const settings = { 'plyline.engine.path': program, 'plyline.algorithm': 'alphabeta' };
  writeFileSync(join(editor().folder, '.vscode', 'settings.json'), JSON.stringify(settings));
  // The algorithm shows that the file has been read.
  await editor().hover('5ppp', /Ra1#.*alphabeta/);
  expect(existsSync(trace)).toBe(false);
});

describeWith('stockfish', (stockfish) => {
  it('is offered by the picker, and then answers the hover', async () => {
    await editor().runCommand('Plyline: Select Engine...');
    await editor().page.locator('.quick-input-list').getByText('Browse...').waitFor();
    await editor().screenshot('select-engine');
    await pick('stockfish');
    await editor()
      .notifications.filter({ hasText: /now analyses with Stockfish/ })
      .waitFor();
    await editor().hover('5ppp', /#-1.*Ra1#.*stockfish/);
  });

  it('analyses on the board, and is told to stop while the board is hidden', async () => {
    const board = new BoardDriver(editor);
    const [program, log] = [join(editor().folder, '..', 'overheard'), join(editor().folder, '..', 'heard.log')];
    writeFileSync(program, `#!/bin/sh\ntee -a "${log}" | "${stockfish}"\n`, { mode: 0o755 });
    const orders = () => readFileSync(log, 'utf8').match(/^(?:go.*|stop)$/gm) ?? [];
    setEnginePath(program);
    await editor().runCommand('Plyline: Open Analysis Board');
    await board.says('.engine', 'overheard');
    await board.load('r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3');
    await board.says('.lines li:first-child', '3...');
    await board.press('d');
    await expect.poll(() => orders().at(-1)).toBe('go infinite');

    await editor().runCommand('View: Join All Editor Groups');
    await tab('position.fen').click();
    // Joining the groups moves the board, which may stop and start once more before it is hidden.
    const lastingOrder = async () => {
      const count = orders().length;
      await editor().page.waitForTimeout(500);
      return orders().length === count && orders().at(-1);
    };
    await expect.poll(lastingOrder).toBe('stop');

    await tab('Analysis Board').click();
    await expect.poll(() => orders().at(-1)).toMatch(/^go/);
    await tab('Analysis Board').click({ button: 'middle' });
  });
});

it('refuses a program that is no engine', async () => {
  await editor().runCommand('Plyline: Select Engine...');
  await editor().page.locator('.quick-input-list').getByText('Browse...').click();
  await editor().page.locator('.quick-input-title', { hasText: 'Select a UCI Engine' }).waitFor();
  await editor().page.locator('.quick-input-list').getByText('program', { exact: true }).click();
  await editor()
    .notifications.filter({ hasText: /The engine program exited unexpectedly/ })
    .waitFor();
});

it('says so in the hover when the chosen engine has gone', async () => {
  setEnginePath(join(editor().folder, 'absent'));
  await editor().hover('5ppp', /Cannot start the engine .*absent: there is no such program/);
});

it('offers the review on the board again once it is cancelled', async () => {
  const board = new BoardDriver(editor);
  // This engine searches until it is told to stop, so the review cannot end by itself.
  setEnginePath(`"${process.execPath}" "${join(__dirname, '..', '..', 'node', 'uci', 'fake-engine.cjs')}" no-limits`);
  await editor().runCommand('View: Close All Editors');
  await editor().openFile('game.pgn');
  await editor().runCommand('Plyline: Open Analysis Board');
  await board.says('.engine', 'no-limits');
  await board.button('Review game').click();
  await board.button('Reviewing…').waitFor();
  await editor().notifications.filter({ hasText: 'Reviewing' }).getByRole('button', { name: 'Cancel' }).click();
  await board.button('Review game').waitFor();
  expect(await board.find('.graph').count()).toBe(0);
});
