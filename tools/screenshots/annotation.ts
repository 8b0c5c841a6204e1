import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installExtension } from '../editor/code-server';
import { Workbench } from '../editor/workbench';
import { packageExtension, VSIX } from '../package';
import { ROOT, runAsScript } from '../script';

const WIDTH = 940;

/** Writes docs/images/annotation.png: a sample game as "Annotate Game" leaves it. */
async function takeAnnotationScreenshot(): Promise<void> {
  await packageExtension();
  await installExtension(VSIX);
  const games = readFileSync(join(ROOT, 'samples', 'classics.pgn'), 'utf8').split(/(?=\[Event )/);
  const editor = await Workbench.start({
    files: { 'vienna-1910.pgn': games.find((game) => game.includes('Tartakower')) ?? '' },
    settings: { 'workbench.activityBar.location': 'hidden' },
    viewport: { width: WIDTH, height: 900 },
    scale: 2,
  });
  try {
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    await editor.openFile('vienna-1910.pgn');
    await editor.runCommand('Plyline: Annotate Game');
    await editor.page.locator('.codelens-decoration', { hasText: 'ACPL' }).waitFor({ timeout: 120_000 });
    await editor.runCommand('Notifications: Clear All Notifications');
    const top = (await editor.page.locator('.part.editor').boundingBox())?.y ?? 0;
    const lines = await editor.page.locator('.editor-instance .view-line').count();
    const clip = { x: 0, y: top, width: WIDTH, height: 60 + 19 * lines };
    await editor.page.screenshot({ path: join(ROOT, 'docs', 'images', 'annotation.png'), clip });
  } finally {
    await editor.close();
  }
}

runAsScript(__filename, takeAnnotationScreenshot);
