import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';
import { AFTER_E5 } from './files';

export function describeLearning(board: BoardDriver): void {
  const { editor } = board;

  describe("the workspace's games", () => {
    it('says where a game left the repertoire, and opens that', async () => {
      await board.goTo('scholar.pgn', 'e5');
      await board.find('.repertoire button', { hasText: 'White left the repertoire: 2. Bc4' }).click();
      await board.button('Open the repertoire').click();
      await editor().page.locator('.tab.active', { hasText: 'white.pgn' }).waitFor();
      await board.says('.move[aria-current]', 'e5');
    });

    it("lists the moves played, narrows them to a player, and opens a game at the board's position", async () => {
      await board.find('[role="tab"]:has-text("Explorer")').click();
      await board.says('.explorer-moves', /2\. Nf3.*2\. Bc4/);
      expect(await board.violations()).toEqual([]);
      await board.find('.explorer-bar input').fill('nor');
      await board.find('.suggestions button', { hasText: 'North' }).click();
      await board.says('.explorer-moves > * > :nth-child(-n+2)', /^2\. Bc4\n1\n2\. Nf3★\n0$/);
      await board.find('.explorer-games button', { hasText: 'North – South' }).click();
      await board.says('.player-name', 'North');
      await board.shows(AFTER_E5);
      await board.find('.explorer:not([aria-busy="true"]) .explorer-moves button').first().click();
      await board.find('[role="tab"]:has-text("Moves")').click();
      await board.says('.move[aria-current]', 'Bc4');
    });
  });

  describe('a drill', () => {
    it('hides the answers, accepts an equally good move, gives a hint and plays the other side', async () => {
      await editor().openFile('puzzles.pgn');
      await editor().runCommand('Plyline: Drill This File');
      await board.says('.drill', '2 left');
      const answers = editor().page.locator('.monaco-editor[data-uri$="/puzzles.pgn"]');
      await answers.waitFor({ state: 'hidden' });
      await editor().screenshot('drill');
      await board.drawn('wr', 'b1');
      await board.drag('b1', 'b7');
      await board.says('.drill', '1. Rb7 is good. Keep going.');
      await board.type('Ra8');
      await board.says('.drill', 'Solved');
      expect(await board.violations()).toEqual([]);
      await board.press('Space');
      await board.says('.drill', 'Black to move');
      await board.focus();
      await board.press('h');
      await board.find('.ring[data-at="d4"]').waitFor();
      await board.type('Nc2');
      await board.drawn('wk', 'd2');
      await board.button('Stop').click();
      await answers.waitFor();
      await board.says('.move[aria-current]', 'Kd2');
      await board.button('Flip the board').click();
    });
  });
}
