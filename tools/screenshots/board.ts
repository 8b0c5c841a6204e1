// Takes the pictures of the board in docs/images, in a real editor: `npm run screenshots:board`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitGames } from '../../src/pgn/read/split';
import { installExtension } from '../editor/code-server';
import { Workbench } from '../editor/workbench';
import { packageExtension, VSIX } from '../package';
import { ROOT, runAsScript } from '../script';

const IMAGES = join(ROOT, 'docs', 'images');
const FILE = 'byrne-fischer.pgn';

/** Byrne against Fischer from the samples, as the built-in engine annotates it. */
function annotatedGame(): string {
  const text = readFileSync(join(ROOT, 'samples', 'classics.pgn'), 'utf8');
  const input = splitGames(text)
    .map(({ start, end }) => text.slice(start, end))
    .find((game) => game.includes('Fischer'));
  return execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), 'annotate', '-'], {
    input,
    encoding: 'utf8',
  });
}

async function save(editor: Workbench, name: string): Promise<void> {
  await editor.page.mouse.move(0, 0);
  await editor.page.screenshot({ path: join(IMAGES, `${name}.png`) });
}

async function takePictures(editor: Workbench): Promise<void> {
  const find = (selector: string) => editor.webview.locator(selector);
  await editor.openFile(FILE);
  const showBlunder = async () => {
    await find('.main-line .move:has-text("Bxb6")').first().click();
    await find('g[data-piece="wb"][data-square="b6"]').waitFor();
    await find('.engine[data-status="finished"]').waitFor();
  };
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  await editor.runCommand('Plyline: Open Analysis Board');
  await showBlunder();
  await save(editor, 'board-dark');

  await editor.runCommand('View: Close Editor');
  await editor.openFile(FILE);
  await editor.setTheme('light');
  await editor.runCommand('Plyline: Open as Board');
  await showBlunder();
  await save(editor, 'board-light');

  await editor.setTheme('dark');
  await find('body.vscode-dark').waitFor();
  await find('[role="tab"]:has-text("Search tree")').click();
  await find('.node.principal[aria-level="4"]').waitFor();
  // The first few moves may all have exact values, which leaves the cut-offs among the folded ones.
  await find('[aria-level="2"]:has-text("more")').last().click();
  await find('.node[aria-level="2"]:has-text("αβ")').first().dblclick();
  await find('.node.cut').first().waitFor();
  await find('.engine[data-status="finished"]').waitFor();
  await save(editor, 'search-tree');
}

runAsScript(__filename, async () => {
  await packageExtension();
  await installExtension(VSIX);
  mkdirSync(IMAGES, { recursive: true });
  const editor = await Workbench.start({
    files: { [FILE]: annotatedGame() },
    settings: {
      'plyline.board.analysisSeconds': 4,
      'workbench.activityBar.location': 'hidden',
      'editor.fontSize': 12,
      'editor.stickyScroll.enabled': false,
      'editor.lineNumbers': 'off',
    },
    viewport: { width: 1400, height: 900 },
  });
  await takePictures(editor).finally(() => editor.close());
});
