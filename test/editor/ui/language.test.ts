import type { Locator } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { useWorkbench } from '../use-workbench';

const OPERA = `[Event "Paris Opera"]
[Date "1858.??.??"]
[White "Morphy, Paul"]
[Black "Duke and Count"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4?! {[%eval 0.95] The pin achieves nothing.}
(3... exd4 4. Nxd4 Nf6 $14) 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3! 1-0
`;

const CLUB = `${OPERA}
[Event "Club night"]
[White "Anna $(bug)"]
[Black "Ben"]

1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 5. O-O Be7 *

[Event "Unfinished"]

1. d4 d5 2. c4 `;

const NOTES = `# Notes

\`\`\`pgn
${OPERA}\`\`\`

\`\`\`chess
fen: r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3
arrows: f3->e5 b5->c6
squares: f7
orientation: black
size: 200
\`\`\`

\`\`\`fen
8/8/8/8/8/8/8/4K3 w - - 0 1
\`\`\`

\`\`\`pgn
[Event "Back rank"]
[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]

{Find the mate.} 1. Ra8# {[#]} (1. Ra7 $14 h6 $22) 1-0
\`\`\`

Afterwards.
`;

const editor = useWorkbench({
  settings: { 'breadcrumbs.enabled': true },
  files: {
    'club.pgn': CLUB,
    'notes.md': NOTES,
    'suite.epd': '# Mate in one\n6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank";\n',
    'latin.pgn': Buffer.from('[White "R\xe9ti"]\n\n1. Nf3 d5 2. Ng6 *\n', 'latin1'),
    'many.pgn': Array.from({ length: 1600 }, (_, index) => `[Event "Game ${index + 1}"]\n\n1. e4 *\n\n`).join(''),
    'huge.pgn': Buffer.alloc(51 * 2 ** 20, '1. e4 *\n'),
  },
});

const shown = (text: string): Locator => editor().page.locator('.editor-instance .view-line', { hasText: text });

/** How many different colours these pieces of text are drawn in. */
async function coloursOf(...texts: string[]): Promise<number> {
  const spans = editor().page.locator('.editor-instance .view-line span[class^="mtk"]');
  const classOf = (text: string): Promise<string | null> =>
    spans.filter({ hasText: text }).first().getAttribute('class');
  return new Set(await Promise.all(texts.map(classOf))).size;
}

describe('PGN as a language', () => {
  it('colours tags, values, comments, the main line and variations apart, and puts actions above a game', async () => {
    await editor().openFile('club.pgn');
    await expect.poll(() => coloursOf('Event', 'Paris', 'pin', 'Bg4', 'Nxd4')).toBe(5);
    await editor().waitForLenses();
  });

  it('repairs a slip from the light bulb', async () => {
    const { page } = editor();
    await page.locator('.squiggly-error').waitFor();
    await editor().waitForLenses();
    await editor().clickText('Bb6');
    await page.locator('.lightBulbWidget').waitFor();
    const offer = page.locator('.action-widget .monaco-list-row.focused', { hasText: 'Bb5' });
    // VS Code drops a request that one of its own overtakes, and then says that there are no actions.
    const refusal = page.locator('.monaco-editor-overlaymessage');
    const ask = async (): Promise<boolean> => {
      await page.keyboard.press('Escape');
      await refusal.waitFor({ state: 'detached' });
      await page.keyboard.press('ControlOrMeta+.');
      await offer.or(refusal).first().waitFor();
      return offer.isVisible();
    };
    await expect.poll(ask).toBe(true);
    await editor().screenshot('language-quick-fix');
    await page.keyboard.press('Enter');
    await shown('3. Bb5 a6').waitFor();
    await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  });

  it('goes to a game by its name, which stays text', async () => {
    const { page } = editor();
    await editor().setTheme('light');
    await editor().runCommand('Plyline: Go to Game...');
    await page.locator('.quick-input-list .monaco-list-row', { hasText: /Anna \$.?\(bug\)/ }).waitFor();
    await editor().screenshot('language-go-to-game');
    await editor().quickInput.fill('unfinished');
    await expect.poll(() => page.locator('.quick-input-list .monaco-list-row').count()).toBe(1);
    await page.keyboard.press('Enter');
    await page.locator('.statusbar-item', { hasText: 'Ln 16, Col 1' }).waitFor();
  });

  it('completes a move and a tag as they are typed', async () => {
    const { page } = editor();
    const suggestion = (text: string): Locator =>
      page.locator('.suggest-widget .monaco-list-row.focused', { hasText: text });
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('d');
    await suggestion("Queen's Gambit Accepted").waitFor();
    await editor().screenshot('language-completion');
    await page.keyboard.press('Tab');
    await shown('2. c4 dxc4').waitFor();
    // Enter ends the row and keeps the word, though it is no legal move and one is on offer.
    await page.keyboard.type(' 3. f');
    await suggestion('f').waitFor();
    await page.keyboard.press('Enter');
    expect(await editor().save('club.pgn')).toMatch(/dxc4 3\. f\r?\n/);
    for (const _ of ' 3. f\n') await page.keyboard.press('Backspace');
    await editor().goTo(17);
    await page.keyboard.type('[Si');
    await suggestion('Site').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('Here');
    expect(await editor().save('club.pgn')).toContain('[Event "Unfinished"]\n[Site "Here"]\n1. d4');
  });

  it('reaches a game beyond those that the picker lists, and the breadcrumbs and actions follow', async () => {
    const { page } = editor();
    await editor().openFile('many.pgn');
    await page.locator('.monaco-breadcrumb-item', { hasText: 'Games 1–500' }).waitFor();
    await editor().runCommand('Plyline: Go to Game...');
    await page.locator('.quick-input-title', { hasText: '1500 of 1600' }).waitFor();
    await editor().quickInput.fill('1580');
    await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: 'Game 1580' }).waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.monaco-breadcrumb-item', { hasText: 'Game 1580' }).waitFor();
    await editor().waitForLenses();
    await editor().screenshot('language-many-games');
  });

  it('colours an EPD file', async () => {
    await editor().setTheme('dark');
    await editor().openFile('suite.epd');
    await expect.poll(() => coloursOf('Mate', 'ppp', 'bm', 'back')).toBe(4);
    await editor().screenshot('language-epd');
  });

  it('warns of the wrong encoding when a file opens and when a fix is asked for, and reopens it', async () => {
    await editor().openFile('latin.pgn');
    const warning = editor().notifications.filter({ hasText: 'wrong encoding' });
    await warning.waitFor();
    await editor().runCommand('Notifications: Clear All Notifications');
    await warning.waitFor({ state: 'detached' });
    await editor().page.locator('.squiggly-error').waitFor();
    await editor().waitForLenses();
    await editor().clickText('Ng6');
    // The light bulb's own request, soon after a click, cancels one that is still on its way.
    const askForFixes = async (): Promise<number> => {
      if ((await warning.count()) === 0) await editor().page.keyboard.press('ControlOrMeta+.');
      return warning.count();
    };
    await expect.poll(askForFixes, { interval: 1500, timeout: 30_000 }).toBe(1);
    await editor().screenshot('language-encoding');
    await warning.getByRole('button', { name: 'Reopen as Windows-1252' }).click();
    await shown('Réti').waitFor();
  });

  it('points to the command line for a file that is too large', async () => {
    await editor().page.locator('.explorer-item', { hasText: 'huge.pgn' }).click();
    await editor()
      .notifications.filter({ hasText: /plyline check.*huge\.pgn is 51 MB/ })
      .waitFor();
    await editor().screenshot('language-too-large');
    await editor().runCommand('Notifications: Clear All Notifications');
  });

  it('colours Markdown fences, and draws them in the preview with any error in its place', async () => {
    await editor().openFile('notes.md');
    await expect.poll(() => coloursOf('Event', 'Paris', 'pin', 'Bg4')).toBe(4);
    await editor().runCommand('Markdown: Open Preview to the Side');
    const images = editor().webview.locator('.plyline img');
    const widths = (): Promise<number[]> =>
      images.evaluateAll((all: HTMLImageElement[]) => all.map((image) => image.naturalWidth));
    await expect.poll(widths).toEqual([320, 200, 320, 240]);
    expect(await editor().webview.locator('.plyline-error').innerText()).toMatch(/king/);
    expect(await editor().webview.locator('.plyline-title').first().innerText()).toBe('Morphy, Paul – Duke and Count');
    await editor().page.locator('.squiggly-error').waitFor();
    const answer = editor().webview.getByText('Ra8#');
    expect(await answer.isVisible()).toBe(false);
    await editor().webview.getByText('Solution').click();
    await answer.scrollIntoViewIfNeeded();
    await editor().screenshot('language-markdown');
  });
});
