import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installExtension } from '../editor/code-server';
import { Workbench } from '../editor/workbench';
import { packageExtension, VSIX } from '../package';
import { ROOT, runAsScript } from '../script';

const SHOTS = [
  { name: 'hover-dark', theme: 'dark', file: 'opera-game.pgn', text: 'b5 ' },
  { name: 'hover-light', theme: 'light', file: 'puzzles.py', text: '2B5/2BP2b1' },
] as const;

/** Long enough for the search behind the first hover to end. */
const DEEPENING_MS = 1500;

/** Writes the pictures of the hover in docs/images, from the samples and the packaged extension. */
async function takeHoverScreenshots(): Promise<void> {
  await packageExtension();
  await installExtension(VSIX);
  const editor = await Workbench.start({
    files: Object.fromEntries(SHOTS.map(({ file }) => [file, readFileSync(join(ROOT, 'samples', file))])),
    settings: { 'editor.hover.above': false, 'workbench.activityBar.location': 'hidden' },
    viewport: { width: 900, height: 600 },
    scale: 2,
  });
  try {
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    for (const { name, theme, file, text } of SHOTS) {
      await editor.setTheme(theme);
      await editor.openFile(file);
      await editor.hover(text, 'Depth');
      await editor.page.waitForTimeout(DEEPENING_MS);
      const hover = await (await editor.hover(text, 'Depth')).boundingBox();
      const top = (await editor.page.locator('.part.editor').boundingBox())?.y ?? 0;
      const clip = { x: 0, y: top, width: 900, height: (hover ? hover.y + hover.height + 16 : 600) - top };
      await editor.page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`), clip });
    }
  } finally {
    await editor.close();
  }
}

runAsScript(__filename, takeHoverScreenshots);
