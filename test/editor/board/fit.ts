import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';

export function describeFit(board: BoardDriver): void {
  const { editor } = board;

  describe('a game with evaluations', () => {
    it('shows players, clocks, verdicts and accuracy, and jumps to a move of the graph', async () => {
      await board.goTo('scholar.pgn', 'Bc4');
      await board.says('.player[data-color="white"]', /^North1510.*4:50$/);
      await board.says('.move.blunder', 'Nf6??');
      await board.says('.accuracy', /\d+% accuracy\n\d+% accuracy/);
      await board.find('.graph .dot.blunder:not(.pointed)').click();
      await board.says('.move[aria-current]', 'Nf6');
      expect(await board.find('.badge').getAttribute('data-text')).toBe('??');
    });

    it('shows the time spent on each move, and dims the clocks in the text', async () => {
      await board.button('Show the time spent on each move').click();
      await board.find('.graph .time.blunder').hover({ force: true });
      await board.says('.graph .tip', '3... Nf6??: 39 s');
      await board.button('Show the time spent on each move').click();
      const clock = editor().page.locator('.view-line span span', { hasText: '0:04:58' });
      await expect.poll(() => clock.evaluate((span) => getComputedStyle(span).opacity)).toBe('0.5');
    });

    it('has all of that in sight beside the text and the Explorer, with a large board and the comment box', async () => {
      expect((await board.find('.chessboard').boundingBox())?.width).toBeGreaterThanOrEqual(480);
      expect(await board.clipped('.graph, .side-review .link, .lines, .fields, .remarks, .move[aria-current]')).toEqual(
        [],
      );
      await board.press('c');
      await board.find('textarea:focus').waitFor();
      expect(await board.clipped('.notes textarea, .notes button')).toEqual([]);
      await board.press('Escape');
    });

    it('loses no key while it moves over the text for an exercise, and back', async () => {
      const groups = editor().page.locator('.editor-group-container');
      const root = board.find('main');
      await root.evaluate(({ dataset }) =>
        document.addEventListener('keydown', () => Object.assign(dataset, { keys: `${dataset.keys ?? ''}k` })),
      );
      let pressed = '';
      for (const [button, count] of [
        ['Retry my mistakes as black', 1],
        ['Stop', 2],
      ] as const) {
        await expect.poll(() => groups.count()).toBe(3 - count);
        await board.button(button).click();
        for (let more = 5; more > 0; pressed += 'k') {
          await board.press('Shift');
          if ((await groups.count()) === count) more--;
        }
      }
      expect(await root.getAttribute('data-keys')).toBe(pressed);
    });

    it('asks for a better move, and has the engine judge it', async () => {
      await board.button('Retry my mistakes as black').click();
      await board.says('.retry', '3... Nf6 was a blunder');
      expect(await board.find('.line, .gauge, .move').count()).toBe(0);
      await board.type('a6');
      await board.says('.retry', /a6 is not it.*Qxf7#/);
      await board.drawn('wq', 'f7');
      expect(await board.violations()).toEqual([]);
      await board.button('Try again').click();
      await board.drawn('wq', 'h5');
      await board.drag('g7', 'g6');
      await board.says('.retry', 'Solved');
      await board.button('Next').click();
      await board.says('.retry', '1 of 1');
      await board.button('Back to the game').click();
    });
  });

  describe('the fit', () => {
    it('has help, and no serious violation in any theme', async () => {
      await board.press('?');
      await board.says('.help', 'Flip the board');
      expect(await board.violations()).toEqual([]);
      await board.press('Escape', 'ArrowRight');
      await board.says('.move[aria-current]', 'Nf6');
      for (const theme of ['light', 'high-contrast', 'dark'] as const) {
        await editor().setTheme(theme);
        await board.find(`body.vscode-${theme}`).waitFor();
        expect((await board.violations()).join('\n'), theme).toBe('');
      }
    });

    it('fits a column of 300 px', async () => {
      await editor().runCommand('View: Toggle Primary Side Bar Visibility');
      await editor().page.setViewportSize({ width: 648, height: 900 });
      const widths = () =>
        board.find('html').evaluate(({ clientWidth, scrollWidth }) => [clientWidth <= 300, scrollWidth - clientWidth]);
      await expect.poll(widths).toEqual([true, 0]);
      expect(await board.clipped('.player-name, .tabs header button, .engine header button, .toolbar button')).toEqual(
        [],
      );
      await editor().page.setViewportSize({ width: 1500, height: 900 });
    });

    it('survives a reload, with its explored line and a finished review', async () => {
      await board.type('d3');
      await board.says('.explored', '4. d3');
      await Promise.all([editor().page.waitForEvent('load'), editor().runCommand('Developer: Reload Window')]);
      await board.find('.explored').waitFor({ timeout: 120_000 });
      await board.says('.explored [aria-current]', '4. d3');
      await board.says('.move-list [aria-current]', 'Nf6');
      expect(await board.find('.chessboard').getAttribute('data-orientation')).toBe('black');
      await board.goTo('lesson.md', 'g6');
      await board.says('.move[aria-current]', 'g6');
      await board.find('.graph').waitFor();
    });

    it("has kept a drill's progress through the reload", async () => {
      await editor().openFile('puzzles.pgn');
      await editor().runCommand('Plyline: Drill This File');
      await board.says('.drill', /1 left.*Black to move/);
    });
  });

  describe('"Search to Depth..." away from any position', () => {
    it('asks for one, and says first when minimax would take long', async () => {
      await editor().page.locator('.tab', { hasText: 'Analysis Board' }).click({ button: 'middle' });
      await editor().runCommand('Plyline: Select Search Algorithm...');
      await editor().answer('minimax');
      await board.goTo('lesson.md', 'Lesson');
      await editor().runCommand('Plyline: Search to Depth...');
      await editor().page.getByText('There is no position at the cursor').waitFor();
      await editor().answer('startpos');
      await editor().page.getByText('should the minimax search').waitFor();
      await editor().answer('8');
      await editor()
        .page.getByText(/Depth 8 would take minimax about/)
        .waitFor();
      await editor().page.getByRole('button', { name: 'Search Anyway' }).click();
      await board.says('.depths tbody', '206,604');
      await editor().runCommand('Plyline: Stop Analysis');
      await board.says('.depths-bar', /Minimax search to depth 8: stopped after depth \d/);
    });
  });
}
