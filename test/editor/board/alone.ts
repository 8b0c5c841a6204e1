import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';

export function describeAlone(board: BoardDriver): void {
  const { editor } = board;

  describe('a file that is opened as a board', () => {
    it("fills the window's height, and finds a game by the keys", async () => {
      await editor().runCommand('View: Close All Editors');
      await editor().openFile('club.pgn');
      await editor().page.getByRole('button', { name: 'Open as Board' }).click();
      await board.says('.games-bar output', /^400$/);
      expect((await board.find('.chessboard').boundingBox())?.height).toBeGreaterThan(720);
      expect(await board.violations()).toEqual([]);
      await board.find('.games').evaluate((list) => list.scrollTo(0, list.scrollHeight));
      await board.says('.games button:last-child', 'Player400');
      await board.find('.player .side').first().click();
      await board.press('/');
      await editor().page.keyboard.type('player321\n');
      await board.says('.game-heading', '321 of 400');
    });

    it("has VS Code's undo, and gives commands its game", async () => {
      const written = () => board.read('club.pgn').includes('(1. d4)');
      await board.type('d4');
      await board.button('Add to PGN').click();
      await expect.poll(written).toBe(true);
      await board.press('ControlOrMeta+z');
      await expect.poll(written).toBe(false);
      await board.find('.move-list .move', { hasText: 'e5' }).click();
      await board.says('.move[aria-current]', 'e5');
      await editor().runCommand('Plyline: Copy FEN');
      await expect.poll(() => editor().page.evaluate(() => navigator.clipboard.readText())).toContain('/4p3/4P3/');
      await editor().page.getByRole('button', { name: 'Open as Text' }).click();
      await editor()
        .page.locator('.statusbar', { hasText: `Ln ${321 * 4 - 1}, Col 7` })
        .waitFor();
    });
  });

  describe('the sample game', () => {
    it('is two clicks from an explained mistake', async () => {
      await editor().runCommand('Plyline: Select Search Algorithm...');
      await editor().answer('selective');
      await editor().runCommand('Plyline: Open Sample Game');
      await editor().page.locator('.tab.active', { hasText: 'opera' }).waitFor();
      await editor().page.getByRole('button', { name: 'Open Analysis Board' }).click();
      await board.button('Review game').click();
      await board.find('.remarks footer').waitFor({ timeout: 120_000 });
      await board.says('.remarks p', /^\d+\.+ \S+ (Mistake|Blunder)\. (?!From)\w/);
    });
  });
}
