import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { ROOT } from '../script';
import { type EditorWindow, openWindow, type WindowOptions } from './window';

export type Theme = 'light' | 'dark' | 'high-contrast';

const THEME_CLASSES: Record<Theme, string> = { light: 'vs', dark: 'vs-dark', 'high-contrast': 'hc-black' };

/** Drives a real editor, with the packaged extension installed, as a user would. */
export class Workbench {
  readonly page: Page;
  /** The workspace folder on disk. */
  readonly folder: string;

  private constructor(private readonly window: EditorWindow) {
    this.page = window.page;
    this.folder = window.folder;
  }

  /** Resolves once the editor is up and Plyline's commands are known to it. */
  static async start(options: WindowOptions = {}): Promise<Workbench> {
    const workbench = new Workbench(await openWindow(options));
    try {
      await workbench.page.locator('.explorer-folders-view').waitFor({ timeout: 120_000 });
      await workbench.search('>Plyline: ', 'Plyline: ');
      await workbench.page.keyboard.press('Escape');
      return workbench;
    } catch (error) {
      await workbench.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.window.close();
  }

  /** The input box of the palette, or of any picker or question. */
  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget input[type="text"]');
  }

  get notifications(): Locator {
    return this.page.locator('.notification-list-item');
  }

  /** The contents of the visible webview. */
  get webview(): FrameLocator {
    return this.page.locator('iframe.webview').filter({ visible: true }).contentFrame().frameLocator('#active-frame');
  }

  /** Opens a file in the first editor group. A window that is still restoring itself may move the focus away again. */
  async openFile(name: string): Promise<void> {
    await retry(`${name} did not open with the focus.`, 3, async () => {
      await this.page.locator('.editor-group-container').first().focus();
      await (await this.search(name, basename(name))).click();
      await this.page
        .locator(`.monaco-editor.focused[data-uri$="/${encodeURI(name)}"] .view-line`)
        .first()
        .waitFor({ timeout: 10_000 });
    });
  }

  /** Runs a command by its title in the palette, such as "Plyline: Open Analysis Board". */
  async runCommand(title: string): Promise<void> {
    await (await this.search(`>${title}`, title)).click();
  }

  /** Answers the question that is showing. */
  async answer(text: string): Promise<void> {
    await this.quickInput.fill(text);
    await this.quickInput.press('Enter');
  }

  /** Puts the cursor at a place in the active editor. Both count from 1. */
  async goTo(line: number, column = 1): Promise<void> {
    await (await this.search(`:${line}:${column}`, `line ${line}`)).click();
  }

  /** The actions above a game come late and push its text down, so wait for them before aiming a click at it. */
  async waitForLenses(): Promise<void> {
    await this.page
      .locator('.codelens-decoration', { hasText: 'Open Board' })
      .filter({ visible: true })
      .first()
      .waitFor();
  }

  /**
   * Clicks on the first place where `text` shows in an editor. Hints and lenses come late and push the text along, so
   * it clicks again if the text has moved from under the pointer.
   */
  async clickText(text: string, button: 'left' | 'right' = 'left'): Promise<void> {
    await retry(`"${text}" did not keep still.`, 4, async (attempt) => {
      if (attempt > 1 && button === 'right') await this.page.keyboard.press('Escape');
      const aim = await this.middleOf(text);
      await this.page.mouse.click(aim.x, aim.y, { button });
      const { x, y } = await this.middleOf(text);
      if (Math.hypot(x - aim.x, y - aim.y) > 2) throw new Error('The text moved.');
    });
  }

  /**
   * Rests the pointer on the first place where `text` shows in an editor, and returns the hover once it holds
   * `expected`. A hover asked for before the extension is active stays empty, so it tries again.
   */
  async hover(text: string, expected: string | RegExp = /\S/): Promise<Locator> {
    const hover = this.page.locator('.monaco-editor .monaco-hover').filter({ visible: true });
    await retry(`No hover on "${text}" held ${expected}.`, 6, async () => {
      await this.page.mouse.move(0, 0);
      await hover.waitFor({ state: 'detached' });
      const { x, y } = await this.middleOf(text);
      await this.page.mouse.move(x, y, { steps: 2 });
      await hover.filter({ hasText: expected, hasNotText: 'Loading...' }).waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Saves the active editor, which must have changes, and returns the file's text. */
  async save(name: string): Promise<string> {
    const dirty = this.page.locator(`.tab.dirty[data-resource-name="${basename(name)}"]`);
    await dirty.click();
    await this.runCommand('File: Save');
    await dirty.waitFor({ state: 'detached' });
    return readFileSync(join(this.folder, name), 'utf8');
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.page.emulateMedia({
      colorScheme: theme === 'light' ? 'light' : 'dark',
      forcedColors: theme === 'high-contrast' ? 'active' : 'none',
    });
    await this.page.locator(`.monaco-workbench.${THEME_CLASSES[theme]}`).waitFor();
  }

  /** Writes build/screenshots/`name`.png. */
  async screenshot(name: string, of: Page | Locator = this.page): Promise<void> {
    await of.screenshot({ path: resolve(ROOT, 'build', 'screenshots', `${name}.png`) });
  }

  /** Types into the palette and returns the row with that label, by preference exactly that one. */
  private async search(query: string, label: string): Promise<Locator> {
    const labels = this.page.locator('.quick-input-list .monaco-list-row .label-name');
    const row = labels.filter({ hasText: label }).first();
    // The list is not refreshed when a command or a file turns up later, so ask again.
    await retry(`The palette never offered "${label}".`, 15, async (attempt) => {
      if (attempt > 1) await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.quickInput.fill(query, { timeout: 1500 });
      await row.waitFor({ timeout: 1500 * Math.min(attempt, 3) });
    });
    const exact = labels.getByText(label, { exact: true });
    return (await exact.count()) > 0 ? exact.first() : row;
  }

  private async middleOf(text: string): Promise<{ x: number; y: number }> {
    const found = await this.page.waitForFunction((wanted) => {
      for (const line of document.querySelectorAll('.editor-instance .view-line')) {
        const index = (line.textContent ?? '').replaceAll('\u00a0', ' ').indexOf(wanted);
        if (index < 0) continue;
        const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        let offset = index + Math.floor(wanted.length / 2);
        for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
          if (offset < node.length) {
            const range = new Range();
            range.setStart(node, offset);
            range.setEnd(node, offset + 1);
            const box = range.getBoundingClientRect();
            return { x: box.x + box.width / 3, y: box.y + box.height / 2 };
          }
          offset -= node.length;
        }
      }
      return undefined;
    }, text);
    return (await found.jsonValue()) as { x: number; y: number };
  }
}

async function retry(failure: string, attempts: number, action: (attempt: number) => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action(attempt);
    } catch (cause) {
      if (attempt === attempts) throw new Error(failure, { cause });
    }
  }
}
