import { describe, expect, it } from 'vitest';
import { BoardDriver } from '../board/driver';
import { useWorkbench } from '../use-workbench';

const GAME = '[Event "Club"]\r\n\r\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\r\n';
const CODE = `${'\n'.repeat(14)}board = Board("6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1")\n`;

describe.each([
  ['without', false],
  ['with', true],
])('in a browser %s shared memory', (_, sharedMemory) => {
  const editor = useWorkbench({
    web: { sharedMemory },
    files: {
      'game.pgn': GAME,
      'engine.py': CODE,
      'club.pgn': '[White "Ister, Vela"]\r\n\r\n1. d4 Nf6 2. c4 e6 3. Nc3 1-0\r\n',
      'more/league.pgn': '[White "Dovrik, Pell"]\n\n1. c4 e6 2. d4 Nf6 3. g3 0-1\n',
      'plans.md': 'Study rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3 again.\n',
    },
    // A program in the settings may have been synced from a desktop.
    settings: { 'plyline.annotation.effort': 'quick', 'plyline.engine.path': 'stockfish', 'plyline.engine.threads': 2 },
  });
  const board = new BoardDriver(editor);

  it('shows the hover on a FEN in code, from a worker of the browser', async () => {
    await editor().openFile('engine.py');
    await editor().hover('5ppp', /#-1.*Ra1#.*Plyline/);
    const host = editor()
      .page.workers()
      .find((worker) => worker.url().startsWith('blob:'));
    expect(await host?.evaluate('typeof SharedArrayBuffer')).toBe(sharedMemory ? 'function' : 'undefined');
  });

  // api/collection.test.ts covers the desktop. In a browser the worker has no disk, and is handed every file.
  it('finds references, and only then counts games in the hover', async () => {
    await editor().openFile('club.pgn');
    await editor().waitForLenses();
    expect(await (await editor().hover('e6', 'Depth')).innerText()).not.toContain('your games');
    await editor().clickText('e6');
    await editor().runCommand('References: Find All References');
    await editor().page.getByText('3 results in 3 files').waitFor();
    await editor().hover('e6', 'Reached in 2 of your games');
  });

  it('offers no engine that needs a process', async () => {
    const { page } = editor();
    await page.keyboard.press('F1');
    await editor().quickInput.fill('>Plyline: Select');
    const rows = page.locator('.quick-input-list .monaco-list-row', { hasText: 'Plyline: Select' });
    await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining('Algorithm')]);
    await page.keyboard.press('Escape');
  });

  it('analyses on the board, and stops a search that would not end', async () => {
    await board.goTo('game.pgn', 'Nf6');
    await editor().runCommand('Plyline: Open Analysis Board');
    await board.says('.lines li:first-child', 'Qxf7#');
    await board.goTo('game.pgn', 'Nc6');
    await editor().runCommand('Plyline: Search to Depth...');
    await editor().answer('60');
    const running = editor().page.locator('.statusbar').getByText('Searching to depth 60');
    await running.click();
    await running.waitFor({ state: 'detached' });
    await editor().runCommand('Plyline: Search to Depth...');
    await editor().answer('5');
    await expect.poll(() => board.find('table tbody tr').count()).toBe(5);
    await editor().screenshot(`browser-${sharedMemory}`);
    await editor().runCommand('View: Close All Editors');
  });

  it('explains a position on the board, and the move that led to it', async () => {
    await board.goTo('game.pgn', 'Qh5');
    await editor().runCommand('Plyline: Open Analysis Board');
    await board.find('[role="tab"][aria-label="Explanation"]').click();
    await board.says('.explanation', 'White threatens mate with 4. Qxf7#.');
    await board.goTo('game.pgn', 'Nf6');
    await board.says('.explanation .blunder', 'allows mate in 1');
    await editor().runCommand('View: Close All Editors');
  });

  it('reviews and annotates a game', async () => {
    await editor().openFile('game.pgn');
    await editor().runCommand('Plyline: Review Game');
    await editor().page.locator('.squiggly-warning').first().waitFor();
    await editor().runCommand('Plyline: Annotate Game');
    expect(await editor().save('game.pgn')).toMatch(/Nf6\?\?\s+\{\[%eval #1\]/);
  });
});
