import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import type { Workbench } from '../../../tools/editor/workbench';

/** Works the analysis board with the pointer and the keys. */
export class BoardDriver {
  constructor(readonly editor: () => Workbench) {}

  find(selector: string, filter?: { hasText?: string; hasNotText?: string }): Locator {
    return this.editor().webview.locator(selector, filter);
  }

  button(name: string): Locator {
    return this.editor().webview.getByRole('button', { name, exact: true });
  }

  get fen(): Locator {
    return this.editor().webview.getByRole('textbox', { name: 'FEN' });
  }

  /** Opens a file and clicks on `text`. */
  async goTo(file: string, text: string): Promise<void> {
    await this.editor().openFile(file);
    // A click is lost if the picker that opened the file is still closing over the text. After a reload VS Code may also
    // take the board's group for the active one while the text has the focus, until the text's group is focused anew.
    const placeAfterClick = async () => {
      await this.editor().page.locator('.editor-group-container').first().locator('.tab.active .label-name').click();
      await this.editor().clickText(text);
      return this.editor().page.locator('.statusbar').textContent();
    };
    await expect.poll(placeAfterClick, { interval: 600 }).toMatch(/Ln \d+, Col (?:[2-9]|\d\d)/);
  }

  /** What a file of the workspace holds on disk. The editor saves each edit by itself. */
  read(name: string): string {
    const path = join(this.editor().folder, name);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  async saved(text: string, name = 'edit.pgn'): Promise<void> {
    await expect.poll(() => this.read(name)).toBe(`${text}\n`);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.editor().page.keyboard.press(key);
  }

  /** Waits until the FEN field holds `part`. */
  async shows(part: string): Promise<void> {
    await expect.poll(() => this.fen.inputValue()).toContain(part);
  }

  async says(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(async () => (await this.find(selector).allTextContents()).join('\n')).toMatch(text);
  }

  /** Takes the focus from any field, so that the keys are the board's. VS Code notices a moment later. */
  async focus(): Promise<void> {
    await this.find('.player .side').first().click();
    await this.editor()
      .page.locator('.editor-group-container.active .tab.active', { hasText: 'Analysis Board' })
      .waitFor();
  }

  async load(text: string): Promise<void> {
    await this.fen.fill(text);
    await this.fen.press('Enter');
    await this.shows(text.split(' ', 1).join());
    await this.focus();
  }

  async type(move: string): Promise<void> {
    await this.find('#move').fill(move);
    await this.find('#move').press('Enter');
  }

  async click(...squares: string[]): Promise<void> {
    for (const square of squares) await this.square(square).click();
  }

  async drag(from: string, to: string, button: 'left' | 'right' = 'left'): Promise<void> {
    const { mouse } = this.editor().page;
    await this.square(from).hover();
    await mouse.down({ button });
    const box = await this.square(to).boundingBox();
    if (box) await mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
    await mouse.up({ button });
  }

  /** Waits until a piece, such as `wn`, is drawn on the square. */
  drawn(piece: string, square: string): Promise<void> {
    return this.find(`g[data-piece="${piece}"][data-square="${square}"]`).waitFor();
  }

  /** Those of the matching elements that are cut off, by the panel, by a parent or by their own size. */
  async clipped(selector: string): Promise<string[]> {
    await this.find(selector).first().waitFor();
    return this.find(selector).evaluateAll(async (elements) => {
      const entries = await new Promise<IntersectionObserverEntry[]>((resolve) => {
        const observer = new IntersectionObserver(resolve);
        for (const element of elements) observer.observe(element);
      });
      return entries
        .filter(
          ({ intersectionRatio, target }) => intersectionRatio < 0.98 || target.scrollWidth > target.clientWidth + 1,
        )
        .map(({ target }) => target.outerHTML.slice(0, 100));
    });
  }

  /** What axe-core finds that is serious or worse. */
  async violations(): Promise<string[]> {
    const frame = await (await this.find('body').elementHandle())?.ownerFrame();
    if (!frame) throw new Error('The board is not open.');
    if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(axe.source);
    const { violations } = (await frame.evaluate('axe.run({ resultTypes: ["violations"] })')) as axe.AxeResults;
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id}: ${target} ${failureSummary}`));
  }

  private square(name: string): Locator {
    return this.find(`rect[data-square="${name}"]`);
  }
}
