import type { Page } from 'playwright-core';
import { makeFen } from '../../src/chess/fen/fen';
import { Position } from '../../src/chess/position';
import { installExtension } from '../editor/code-server';
import { Workbench } from '../editor/workbench';
import { packageExtension, VSIX } from '../package';

const HOVERS = 9;
const LINE_LENGTH = 5_000_000;

/** Longer than the search that goes on behind a hover. */
const PAUSE_MS = 1200;

/** Varied, so that no hover is served from the cache, and each with a move number of its own to point at. */
function* positions(): Generator<string, never> {
  for (let game = 0; ; game++) {
    let position = Position.start();
    for (let ply = 0; ply < 12; ply++) {
      const moves = position.legalMoves();
      position = position.playAll(moves.splice((game * (ply + 1) + ply * 7) % moves.length, 1));
    }
    yield makeFen(position).replace(/\d+$/, `${1000 + game}`);
  }
}

/** The milliseconds, by the page's own clock, from the pointer's last move until a hover holds `text`. */
function watchForHover(page: Page, text: string): Promise<number> {
  return page.evaluate(
    (wanted) =>
      new Promise<number>((resolve) => {
        let movedAt = 0;
        addEventListener('mousemove', (event) => (movedAt = event.timeStamp), true);
        new MutationObserver((_, observer) => {
          const hover = document.querySelector('.monaco-editor .monaco-hover:not(.hidden)');
          if (!movedAt || !hover?.textContent?.includes(wanted)) return;
          observer.disconnect();
          resolve(performance.now() - movedAt);
        }).observe(document.body, { childList: true, subtree: true, attributes: true });
      }),
    text,
  );
}

async function timeHovers(editor: Workbench, targets: readonly string[], expected: string): Promise<number[]> {
  const times: number[] = [];
  for (const target of targets) {
    await editor.page.mouse.move(0, 0);
    await editor.page.waitForTimeout(PAUSE_MS);
    const [time] = await Promise.all([watchForHover(editor.page, expected), editor.hover(target, expected)]);
    times.push(time);
  }
  return times;
}

const median = (times: readonly number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

/** How long a hover takes to appear in a real editor, beside VS Code's own hover on a link. */
export async function run(): Promise<void> {
  const source = positions();
  const take = (count: number): string[] => Array.from({ length: count }, () => source.next().value);
  const [[first = ''], short, long] = [take(1), take(HOVERS), take(HOVERS)];
  const links = short.map((_, index) => `https://example.org/${index}`);
  const record = (fen: string): string => `{"fen":"${fen}"},`;
  const padding = record(first).repeat(LINE_LENGTH / 2 / record(first).length);
  const ending = (fen: string): string => fen.slice(-4);

  await packageExtension();
  await installExtension(VSIX);
  const editor = await Workbench.start({
    files: {
      'short.txt': [first, ...short, ...links].join('\n'),
      'minified.txt': padding + long.map(record).join('') + padding,
    },
    settings: { 'editor.wordWrap': 'on' },
  });
  try {
    await editor.openFile('short.txt');
    await editor.hover(links[0] ?? '', 'link');
    const own = median(await timeHovers(editor, links, 'link'));
    const print = (label: string, ms: number): void =>
      console.log(`${label.padEnd(46)}${ms.toFixed(0).padStart(5)} ms  ${(ms / own).toFixed(2)}x`);
    print("VS Code's own hover, on a link", own);
    print('The first FEN', median(await timeHovers(editor, [ending(first)], 'Depth')));
    print('A new FEN', median(await timeHovers(editor, short.map(ending), 'Depth')));
    print('A FEN seen before', median(await timeHovers(editor, short.map(ending), 'Depth')));
    await editor.openFile('minified.txt');
    await editor.goTo(1, padding.length);
    print('A new FEN amid a minified 5 MB line', median(await timeHovers(editor, long.map(ending), 'Depth')));
  } finally {
    await editor.close();
  }
}
