import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';

export function describeKeeping(board: BoardDriver): void {
  const { editor } = board;
  const type = (text: string) => editor().page.keyboard.type(text);
  const tab = (name: string) => editor().page.locator('.tab', { hasText: name });
  const reload = async (part: string) => {
    await Promise.all([editor().page.waitForEvent('load'), editor().runCommand('Developer: Reload Window')]);
    await board.find(part).waitFor({ timeout: 120_000 });
  };

  describe("the user's work", () => {
    it('goes into the open comment box, whatever was clicked meanwhile', async () => {
      await board.goTo('keep.pgn', 'c5');
      await editor().runCommand('Plyline: Open Analysis Board');
      await board.find('[role="tab"]:has-text("Moves")').click();
      await board.says('.move[aria-current]', 'c5');
      await board.focus();
      await board.press('c');
      await board.button('Interesting move').click();
      await type('Uncommon');
      await board.focus();
      await type(' but sound');
      await board.press('Enter');
      // As if Enter had begun a new line. The box closes somewhere among these letters.
      await editor().page.keyboard.type('uuuuuuuuuuuuuuu', { delay: 60 });
      await board.saved('1. e4 e5 (1... c5!? {Uncommon but sound}) *', 'keep.pgn');
    });

    it('goes into the text from an explored move, with its arrows', async () => {
      await board.type('c3');
      await board.type('@d2d4');
      await board.find('.arrow.green[data-at="d2d4"]').waitFor();
      await board.focus();
      await type('cAlapin');
      await board.press('Enter');
      await board.saved('1. e4 e5 (1... c5!? {Uncommon but sound} 2. c3 {[%cal Gd2d4] Alapin}) *', 'keep.pgn');
    });

    it('is not harmed by a word typed with no box open', async () => {
      await board.find('.notes').waitFor({ state: 'detached' });
      for (const text of ['but stuff', 'Uncommon', 'try this', 'sound']) {
        await board.press('End');
        await type(text);
      }
      await board.press('ArrowLeft');
      await board.says('.move[aria-current]', 'c5');
      expect(board.read('keep.pgn')).toMatch(/^1\. e4 e5 \(/);
    });

    it("is not undone by an earlier deletion's offer", async () => {
      await board.find('.move-list .move', { hasText: 'c5' }).click({ button: 'right' });
      await board.find('[role="menuitem"]:has-text("Delete the variation")').click();
      await board.button('Undo').waitFor();
      await board.type('@Rd4');
      await board.button('Undo').waitFor({ state: 'detached' });
    });

    it("outlasts a reload and a click on the text's tab, if it is a position that was set up", async () => {
      await board.focus();
      await board.press('s');
      await board.find('#place:focus').waitFor();
      await type('-d8 Qh9\n');
      await board.says('.setup .error', 'Qh9');
      await board.press('Backspace', '5', 'Enter');
      await board.drawn('wq', 'h5');
      await board.button('Analyse').click();
      await board.shows('rnb1kbnr');
      await reload('#fen');
      await board.focus();
      await tab('keep.pgn').click();
      // A webview polls its focus. If that comes back between two polls, VS Code never learns of it.
      await new Promise((resume) => setTimeout(resume, 1000));
      await board.focus();
      await board.type('a6');
      await board.shows('rnb1kbnr/1p');
    });

    it('goes on from a selected node of the search tree', async () => {
      await board.load('4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1');
      await board.find('[role="tab"]:has-text("Search tree")').click();
      await board.find('.node', { hasText: '1. exd5' }).click();
      await board.says('.player[data-color="white"] .lead', '+1');
      await board.says('.player.to-move', 'Black');
      await board.type('Kd7');
      await board.shows('8/3k4/8/3P4/');
      await board.find('[role="tab"]:has-text("Moves")').click();
    });

    it('is a drill that outlasts a click on a file, and a reload that shows no answer', async () => {
      await editor().openFile('puzzles.pgn');
      await editor().runCommand('Plyline: Drill This File');
      await board.find('.drill').waitFor();
      await editor().runCommand('File: Focus on Files Explorer');
      await editor().page.locator('.explorer-folders-view .monaco-list-row', { hasText: 'other.txt' }).click();
      await tab('other.txt').waitFor();
      await tab('Analysis Board').click();
      await board.says('.drill', 'to move');
      await reload('.drill');
      const answers = editor().page.locator('.monaco-editor[data-uri$="/puzzles.pgn"]');
      expect([await answers.isVisible(), await board.find('.move').count()]).toEqual([false, 0]);
      await board.button('Stop').click();
      await editor().page.locator('.monaco-editor[data-uri$="/other.txt"]').waitFor();
      await board.says('.move-list', /Ra7|Nc2/);
    });
  });
}
