import type { Letters } from '../../src/chess/notation/letters';
import type { Document, Layout, Subscription } from '../../src/language/document';
import { MERGED_EDITS } from '../../src/language/large-edits';
import { applyEdits, type Edit, sortEdits } from '../../src/text/edit';

/** A document for tests that need no editor. It reports changes as VS Code does: backwards, and 1,000 or more as one. */
export class MemoryDocument implements Document {
  version = 1;
  isClosed = false;
  isReadOnly = false;
  letters?: Letters;
  private readonly listeners = new Set<(changes: readonly Edit[]) => void>();

  constructor(
    public text: string,
    public layout: Layout = 'pgn',
    readonly uri = 'memory:/games.pgn',
  ) {}

  get length(): number {
    return this.text.length;
  }

  slice(start: number, end: number): string {
    return this.text.slice(start, end);
  }

  onDidChange(listener: (changes: readonly Edit[]) => void): Subscription {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  async apply(edits: readonly Edit[]): Promise<boolean> {
    const { version } = this;
    await Promise.resolve();
    if (this.isReadOnly || this.isClosed || this.version !== version) return false;
    this.edit(...edits);
    return true;
  }

  /** As the user would, at once. */
  edit(...edits: Edit[]): void {
    const changes = sortEdits(edits).reverse();
    const [last, first] = [changes[0], changes.at(-1)];
    if (!first || !last) return;
    const tail = this.text.length - last.end;
    this.text = applyEdits(this.text, edits);
    this.version++;
    const merged = { start: first.start, end: last.end, text: this.text.slice(first.start, this.text.length - tail) };
    for (const listener of [...this.listeners]) listener(edits.length < MERGED_EDITS ? changes : [merged]);
  }

  /** Replaces the first `old`. */
  replace(old: string, text: string): void {
    const start = this.text.indexOf(old);
    if (start < 0) throw new Error(`"${old}" is not in the document.`);
    this.edit({ start, end: start + old.length, text });
  }
}
