import { Chess } from 'chess.js';
import { chromium } from 'playwright-core';
import { expect, it } from 'vitest';
import { findChromium } from '../../../tools/editor/programs';
import { plyline } from '../../engines';

const GAMES = '1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *\n\n[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8# 1-0\n';

it('steps through the games of an exported page, and into a solution only once it is open', async () => {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-background-networking'] });
  try {
    const page = await browser.newPage();
    await page.setContent(plyline(['export', '-'], GAMES).out);
    const [game, puzzle] = [page.locator('article').first(), page.locator('article').last()];
    const shown = async (article) =>
      (await article.locator('.board [role=img]').getAttribute('aria-label')).split(' ')[5];

    await game.getByLabel('Go to the end').click();
    expect(await shown(game)).toBe('rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR');
    expect(await game.locator('.board use[href="#plyline-wb"][x="80"][y="160"]').count()).toBe(1);
    await game.getByText('c5').click();
    await page.keyboard.press('ArrowRight');
    expect(await game.locator('.current').innerText()).toBe('Nf3');
    for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    expect(await game.locator('.current').innerText()).toBe('e4');

    await puzzle.getByLabel('One move forward').click();
    expect(await shown(puzzle)).toBe('6k1/5ppp/8/8/8/8/8/R3K3');
    await page.getByText('Show all solutions').click();
    await puzzle.getByLabel('One move forward').click();
    expect(await shown(puzzle)).toBe('R5k1/5ppp/8/8/8/8/8/4K3');

    const moves = 'e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=N Qd7 Nf3 Qd8 Be2 h6 O-O h5'.split(' ');
    await page.setContent(plyline(['export', '-'], `1. ${moves.join(' ')} *\n\n${GAMES.repeat(2)}`).out);
    const oracle = new Chess();
    for (const move of moves) {
      oracle.move(move);
      await game.getByLabel('One move forward').click();
      expect(await shown(game)).toBe(oracle.fen().split(' ')[0]);
    }

    await page.setContent(plyline(['export', '-'], GAMES.slice(GAMES.indexOf('[')).repeat(2)).out);
    await page.emulateMedia({ media: 'print' });
    expect((await game.boundingBox()).y).toBe((await puzzle.boundingBox()).y);
  } finally {
    await browser.close();
  }
});
