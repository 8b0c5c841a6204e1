import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';
import { AFTER_E5, AFTER_F4, AFTER_NF3, HOSTILE, MATE_IN_ONE, MOVES, START } from './files';

export function describeText(board: BoardDriver): void {
  const { editor } = board;

  describe('the board and the text', () => {
    it('opens on the move at the cursor, with a score, lines and an arrow', async () => {
      await board.goTo('study.pgn', 'Nf3');
      await editor().runCommand('Plyline: Open Analysis Board');
      await board.shows(AFTER_NF3);
      await board.drawn('wn', 'f3');
      await board.says('.engine .score', /^[+-]?\d\.\d\d$/);
      await expect.poll(() => board.find('.lines .line').count()).toBe(3);
      await board.says('.engine-status', /Depth \d+/);
      await board.says('.opening', "King's Knight Opening");
      expect(await board.find('.arrow.best').count()).toBe(1);
      expect(await board.find('.last-move').evaluateAll((all) => all.map((one) => one.dataset.at))).toEqual([
        'g1',
        'f3',
      ]);
    });

    it('steps with the keys as soon as it opens, moves the cursor and announces the move', async () => {
      await board.press('ArrowDown');
      await board.shows(AFTER_F4);
      await board.says('[data-announces="move"]', 'Move 2, White pawn f2 to f4');
      await board.says('[data-announces="score"]', /Best move: \w+/);
      await board.press('Home');
      await board.shows(START);
      await board.press('End', 'ArrowLeft');
      await board.says('.move[aria-current]', 'Bb5');
      await editor().page.locator('.tab', { hasText: 'study.pgn' }).click();
      const column = `{${HOSTILE}} ${MOVES}`.indexOf('Bb5') + 1;
      await editor()
        .page.locator('.statusbar', { hasText: `Ln 3, Col ${column}` })
        .waitFor();
    });

    it("draws the move's arrows and squares, and shows markup as text", async () => {
      await board.find('.arrow.green[data-at="b5c6"]').waitFor();
      expect(await board.find('.ring.red[data-at="e5"]').count()).toBe(1);
      await board.says('.player-name', HOSTILE);
      await board.says('.comment', HOSTILE);
      expect(await board.find('img, a').count()).toBe(0);
    });

    it('follows the cursor into a variation, another game and a FEN', async () => {
      await editor().clickText('f4');
      await board.shows(AFTER_F4);
      await editor().clickText('d5');
      await board.says('.player-name', 'Second');
      await board.button('Previous game').click();
      await board.says('.game-heading', '1 of 2');
      await board.goTo('notes.txt', '5ppp');
      await board.shows(MATE_IN_ONE);
    });

    it('follows a move that the game has, explores one that it lacks, and writes that as one undo step', async () => {
      await board.goTo('edit.pgn', 'e5');
      await board.shows(AFTER_E5);
      await board.drag('g1', 'f3');
      await board.says('.move-list [aria-current]', 'Nf3');
      expect(await board.find('.explored').count()).toBe(0);
      await board.click('d7', 'd6');
      await board.says('.explored', '2... d6');
      await board.type('Nd4xd5');
      await board.says('.fields .error', 'Nd4xd5');
      await board.type('d4');
      await board.says('.explored', '3. d4');
      await board.button('Add to PGN').click();
      await board.saved('1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4) *');
      await board.says('.move-list [aria-current]', 'd4');
      // The keys that follow an undo are the board's, however soon they come.
      await board.press('ControlOrMeta+z', 'f', 'f', 'f', 'f', 'm');
      await board.saved('1. e4 e5 2. Nf3 Nc6 *');
      await board.find('#move:focus').waitFor();
      await board.press('ControlOrMeta+Shift+z');
      await board.saved('1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4) *');
    });

    it('promotes and deletes a variation, and writes a glyph, a comment and shapes', async () => {
      await board.find('.move-list .move', { hasText: 'd6' }).click();
      await board.says('.move-list [aria-current]', 'd6');
      await board.press('u');
      await board.saved('1. e4 e5 2. Nf3 d6 (2... Nc6) 3. d4 *');
      await board.find('.move-list .move', { hasText: 'Nc6' }).click({ button: 'right' });
      await board.says('.move-list [aria-current]', 'Nc6');
      expect(await board.violations()).toEqual([]);
      await board.find('[role="menuitem"]:has-text("Delete the variation")').click();
      await board.saved('1. e4 e5 2. Nf3 d6 3. d4 *');
      await board.press('c');
      await board.button('Good move').click();
      await board.saved('1. e4 e5 2. Nf3! d6 3. d4 *');
      await board.find('textarea').fill('A } here');
      await board.press('Enter');
      await board.says('.notes .error', 'cannot hold');
      expect(await board.violations()).toEqual([]);
      await board.find('textarea').fill('Développe');
      await board.find('[role="tab"]:has-text("Depths")').click();
      await board.press('c');
      await expect.poll(() => board.find('textarea').inputValue()).toBe('Développe');
      await board.press('Enter');
      await board.saved('1. e4 e5 2. Nf3! {Développe} 2... d6 3. d4 *');
      await board.drag('f3', 'e5', 'right');
      await board.saved('1. e4 e5 2. Nf3! {Développe [%cal Gf3e5]} 2... d6 3. d4 *');
      await board.type('@Re5');
      await board.saved('1. e4 e5 2. Nf3! {Développe [%cal Gf3e5] [%csl Re5]} 2... d6 3. d4 *');
    });

    it("writes an engine's line as a variation", async () => {
      await board.says('.lines li:nth-child(3)', /2\.\.\./);
      await board.find('.engine[data-status="finished"]').waitFor();
      const row = board.find('.lines li', { hasNotText: '2... d6' }).first();
      const line = (await row.locator('.line').textContent())?.trim();
      await row.hover();
      await row.getByRole('button', { name: /Add line/ }).click();
      await board.saved(`1. e4 e5 2. Nf3! {Développe [%cal Gf3e5] [%csl Re5]} 2... d6 (${line}) 3. d4 *`);
    });
  });

  describe("the hover's link", () => {
    it('opens the hovered move, though the text is wrapped anew around a cursor elsewhere', async () => {
      await editor().page.locator('.tab', { hasText: 'Analysis Board' }).click({ button: 'middle' });
      await board.goTo('wrapped.pgn', 'Nh4');
      await (await editor().hover('Qh6', 'Open board')).getByText('Open board').click();
      await board.find('.engine[data-status="finished"]').waitFor();
      await board.says('.move[aria-current]', 'Qh6');
    });
  });

  describe('a game in Markdown', () => {
    it('is followed as it is typed, written to, and reviewed from the board', async () => {
      await board.goTo('lesson.md', 'g6');
      await board.says('.move[aria-current]', 'g6');
      await board.press('End', 'ArrowLeft');
      await editor().page.keyboard.insertText('2. Nc3 ');
      await board.says('.move[aria-current]', 'Nc3');
      await board.type('Bg7');
      await board.button('Add to PGN').click();
      await board.saved('# Lesson\n\n```pgn\n1. c4 g6 2. Nc3 Bg7 *\n```', 'lesson.md');
      await board.button('Review game').click();
      await board.find('.graph').waitFor();
      // VS Code keeps a progress notification for a moment after its work is done.
      await editor().notifications.filter({ hasText: 'Reviewing' }).waitFor({ state: 'detached' });
      expect(await editor().notifications.count()).toBe(0);
    });
  });

  describe('a game of 100,000 moves', () => {
    it('is shown a page at a time', async () => {
      await board.goTo('long.pgn', 'Nc3');
      await board.says('.page', '99,400 later moves');
      await board.focus();
      await board.press('End', 'ArrowLeft');
      await board.says('.page', '99,400 earlier moves');
      await board.shows(' 99999 50000');
      expect(await board.find('.move').count()).toBe(600);
    });
  });
}
