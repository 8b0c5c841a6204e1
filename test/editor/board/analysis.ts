import { describe, expect, it } from 'vitest';
import type { BoardDriver } from './driver';
import { MATE_IN_ONE, START } from './files';

export function describeAnalysis(board: BoardDriver): void {
  const { editor } = board;

  describe('the position', () => {
    it('takes a pasted FEN, and says what is wrong with a bad one', async () => {
      await board.focus();
      await board.fen.fill('8/8/8/8/8/8/8/K7 w - - 0 1');
      await board.fen.press('Enter');
      await board.says('.fields .error', /king/);
      for (const fen of [MATE_IN_ONE, '7k/P7/8/8/8/8/8/K7 w - - 0 1']) {
        await editor().page.evaluate((text) => navigator.clipboard.writeText(text), fen);
        await board.press('ControlOrMeta+v');
        await expect.poll(() => board.fen.inputValue()).toBe(fen);
      }
      await board.drawn('wp', 'a7');
      expect(board.read('edit.pgn')).toMatch(/^1\. e4/);
    });

    it('asks what a pawn promotes to', async () => {
      await board.click('a7', 'a8');
      await board.button('knight').waitFor();
      await board.press('Escape');
      await board.drawn('wp', 'a7');
      await board.drag('a7', 'a8');
      await board.button('rook').click();
      await board.shows('R6k/8/8/8/8/8/8/K7 b');
      expect(await board.find('.check').getAttribute('data-at')).toBe('h8');
      await board.says('.player[data-color="white"] .lead', '+5');
    });

    it('castles in Chess960 by moving the king onto its rook', async () => {
      await board.load('1k6/8/8/8/8/8/8/5KR1 w G - 0 1');
      await board.drawn('wk', 'f1');
      await board.drag('f1', 'g1');
      await board.shows('1k6/8/8/8/8/8/8/5RK1 b');
      await board.drawn('wr', 'f1');
    });

    it('is set up piece by piece, and refused while it is impossible', async () => {
      await board.press('s');
      await board.button('Clear the board').click();
      await board.button('white king').click();
      await board.click('e1');
      await board.button('Analyse').click();
      await board.says('.setup .error', /king/);
      expect(await board.violations()).toEqual([]);
      await board.find('#place').fill('ke8 Rh1');
      await board.press('Enter');
      await board.find('#place').fill('pa7');
      await editor().webview.getByLabel('White O-O', { exact: true }).check();
      await editor().webview.getByLabel('Side to move').selectOption('white');
      await board.button('Analyse').click();
      await board.shows('4k3/p7/8/8/8/8/8/4K2R w K - 0 1');
    });

    it('is flipped, and exported as SVG', async () => {
      await board.press('f');
      await board.find('.chessboard[data-orientation="black"]').waitFor();
      await board.button('More actions').click();
      await board.find('[role="menuitem"]:has-text("Export")').click();
      await expect.poll(() => editor().quickInput.inputValue()).toContain('diagram.svg');
      await board.press('Enter');
      await expect.poll(() => board.read('diagram.svg')).toMatch(/^<svg .*<\/svg>\n$/s);
      await board.says('.notice', 'saved as diagram.svg');
    });

    it('takes Space for the best move after a click on a button', async () => {
      await board.find('.lines .line').first().waitFor();
      await board.button('Flip the board').click();
      await board.press('Space');
      await board.shows(' b ');
      expect(await board.find('.chessboard').getAttribute('data-orientation')).toBe('white');
    });
  });

  describe('the engine', () => {
    it('previews a line and steps through it', async () => {
      await board.load('7k/8/8/8/8/8/R7/1R2K3 w - - 0 1');
      await board.says('.engine .score', '#2');
      await board.find('.engine[data-status="finished"]').waitFor();
      await board.find('.lines [data-ply="3"]').first().hover();
      await board.find('.check[data-at]').waitFor();
      await board.shows('7k/8/8/8/8/8/R7/1R2K3 w');
      await board.focus();
      await board.press('1');
      await board.find('.explored').waitFor();
      await board.press('End');
      await board.says('.lines', 'White wins by checkmate');
    });

    it('shows five lines and the threat, goes deeper, pauses and hides', async () => {
      await board.load('r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3');
      await board.find('.engine select').selectOption('5');
      await expect.poll(() => board.find('.lines .line').count()).toBe(5);
      await board.press('x');
      await board.says('.lines li:first-child', 'Qxf7#');
      expect(await board.find('.arrow.threat').getAttribute('data-at')).toBe('h5f7');
      await board.press('x');
      await board.says('.lines li:first-child', '3...');
      await board.find('.engine[data-status="finished"]').waitFor();
      await board.press('d');
      await board.find('.engine[data-status="searching"]').waitFor();
      await board.press('p');
      await board.says('.engine-status', /Depth \d+ · paused/);
      await board.press('l');
      await board.says('.engine-status', 'Engine hidden');
      expect(await board.find('.arrow, .gauge, .line').count()).toBe(0);
      await board.press('l');
      await board.find('.engine select').selectOption('3');
    });

    it('never shows a line beside an earlier or a later position, however fast the user steps', async () => {
      await board.load(`${START} KQkq - 0 1`);
      for (const move of ['e4', 'e5', 'Nf3', 'Nc6']) await board.type(move);
      await board.says('.explored', 'Nc6');
      await board.focus();
      // After every change to the page: the number of the move to play by the FEN, and at the head of each line.
      const watch = await board.find('body').evaluateHandle((body) => {
        const seen = new Set<string>();
        const observer = new MutationObserver(() => {
          const [, turn, , , , number] = body.querySelector<HTMLInputElement>('#fen')?.value.split(' ') ?? [];
          for (const line of body.querySelectorAll('.lines .line')) {
            seen.add(`${number}${turn === 'w' ? '.' : '...'} ${/^\d+\.+/.exec(line.textContent ?? '')}`);
          }
        });
        observer.observe(body, { subtree: true, childList: true, characterData: true });
        return { seen, observer };
      });
      for (const pause of [0, 5, 20, 60]) {
        for (const key of ['Left', 'Left', 'Left', 'Right', 'Right', 'Right']) {
          await editor().page.keyboard.press(`Arrow${key}`, { delay: pause });
        }
      }
      await board.says('.lines li:first-child .line', /^3\. /);
      await board.press('ArrowLeft');
      await board.says('.lines li:first-child .line', /^2\.\.\. /);
      const pairs = await watch.evaluate(({ seen, observer }) => {
        observer.disconnect();
        return [...seen];
      });
      expect(pairs).toEqual(expect.arrayContaining(['3. 3.', '2... 2...']));
      expect(pairs.filter((pair) => !/^(\S+) \1$/.test(pair))).toEqual([]);
    });

    it('draws the search tree with both node counts, and shows a selected node', async () => {
      await board.load(`${START} KQkq - 0 1`);
      await board.find('[role="tab"]:has-text("Search tree")').click();
      // 1 + 20 + 400 + 8,902.
      await board.says('[data-count="Minimax"]', '9,323 nodes');
      await expect.poll(() => board.find('.node.principal').count()).toBe(4);
      await board.find('.fold[aria-level="2"]').first().click();
      await expect.poll(() => board.find('.node[aria-level="2"]').count()).toBe(20);
      await board.find('.node', { hasText: '1. a3' }).click();
      await board.drawn('wp', 'a3');
      await board.shows('/P7/1PPPPPPP/');
      await board.button('Copy the position').click();
      await expect.poll(() => editor().page.evaluate(() => navigator.clipboard.readText())).toContain('/P7/1PPPPPPP/');
      // Where alpha-beta knows only a bound, it stopped early.
      await board.find('.node[aria-level="2"]', { hasText: 'αβ' }).last().click();
      await board.press('ArrowRight');
      await board.find('.node.cut').first().waitFor();
      await board.says('.node[aria-selected="true"]', 'min');
      expect(await board.violations()).toEqual([]);
    });

    it('lists each depth of "Search to Depth...", and keeps the deepest when it is stopped', async () => {
      await board.goTo('notes.txt', '5ppp');
      await editor().runCommand('Plyline: Search to Depth...');
      await editor().answer('3');
      await board.says('.depths-bar', 'depth 3: finished');
      await board.says('.depths tbody tr:last-child', /^3#11\. Ra8# [\d,]+ ms$/);
      await board.load(`${START} KQkq - 0 1`);
      await board.button('Search to depth…').click();
      await editor().answer('90');
      await board.find('.depths tbody tr:nth-child(5)').waitFor();
      await board.button('Stop').click();
      await board.says('.depths-bar', /stopped after depth \d+/);
      await board.says('.engine-status', `Depth ${await board.find('.depths tbody tr').count()}`);
      expect(await board.violations()).toEqual([]);
      await board.find('[role="tab"]:has-text("Moves")').click();
    });
  });

  describe('a bare position', () => {
    it('opens its explored line as a new game, which the board then follows', async () => {
      await board.load(MATE_IN_ONE);
      await board.type('Ra7');
      await board.button('Open as PGN').click();
      await board.says('.move-list [aria-current]', 'Ra7');
      await board.press('f');
      await board.find('.chessboard[data-orientation="black"]').waitFor();
      await board.press('f');
      await editor().page.locator('.tab.dirty').click();
      await editor().runCommand('View: Revert and Close Editor');
    });
  });
}
