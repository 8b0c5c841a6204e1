import * as vscode from 'vscode';
import { MAX_SUITE_LENGTH, nameOf, type SuiteEntry, splitSuite } from '../../analysis/suite/read';
import { escapeIcons } from '../../text/escape';

/** A position in the Test Explorer. */
export interface SuiteItem {
  readonly item: vscode.TestItem;
  readonly entry: SuiteEntry;
}

/** The suites in the Test Explorer: an item for each file, and below it, once it is needed, one for each position. */
export class SuiteTree {
  private readonly entries = new WeakMap<vscode.TestItem, SuiteEntry>();
  /** The text that each file's children were made from. */
  private readonly texts = new WeakMap<vscode.TestItem, string>();

  constructor(readonly controller: vscode.TestController) {
    controller.resolveHandler = async (file) => file && this.load(file);
  }

  add(uri: vscode.Uri): vscode.TestItem {
    const known = this.controller.items.get(uri.toString());
    if (known) return known;
    const file = this.controller.createTestItem(uri.toString(), escapeIcons(vscode.workspace.asRelativePath(uri)), uri);
    file.canResolveChildren = true;
    this.controller.items.add(file);
    return file;
  }

  /** A file, or all the files under a folder. */
  remove(uri: vscode.Uri): void {
    const gone = [...this.controller.items].filter(([id]) => `${id}/`.startsWith(`${uri.toString()}/`));
    for (const [id] of gone) this.controller.items.delete(id);
  }

  /** Reads a file again if its positions are on show. */
  async refresh(uri: vscode.Uri): Promise<void> {
    const file = this.controller.items.get(uri.toString());
    if (file && this.texts.has(file)) await this.load(file);
  }

  /** Brings a file's positions up to date with its text, unsaved changes included. */
  async load(file: vscode.TestItem): Promise<void> {
    try {
      const text = await readSuite(file.uri ?? vscode.Uri.parse(file.id));
      file.error = undefined;
      if (this.texts.get(file) === text) return;
      this.texts.set(file, text);
      file.children.replace(this.itemsFor(file, splitSuite(text)));
    } catch (error) {
      file.error = new vscode.MarkdownString().appendText((error as Error).message);
      this.texts.delete(file);
      file.children.replace([]);
    }
  }

  entryOf(item: vscode.TestItem): SuiteEntry | undefined {
    return this.entries.get(item);
  }

  /** The positions that a run asks for. A file that cannot be read goes to `onUnread`. */
  async select(
    { include, exclude = [] }: vscode.TestRunRequest,
    onUnread: (file: vscode.TestItem) => void,
  ): Promise<SuiteItem[]> {
    const excluded = new Set(exclude);
    const chosen = (include ?? [...this.controller.items].map(([, file]) => file)).filter(
      (item) => !excluded.has(item),
    );
    for (const file of chosen) if (!file.parent) await this.load(file);
    for (const file of chosen) if (file.error) onUnread(file);
    const items = chosen.flatMap((item) => (item.parent ? [item] : [...item.children].map(([, child]) => child)));
    return items.flatMap((item) => {
      const entry = this.entries.get(item);
      return entry && !excluded.has(item) ? [{ item, entry }] : [];
    });
  }

  /** A result belongs to an id, so that is the position's text, which an edit of another line leaves alone. */
  private itemsFor(file: vscode.TestItem, entries: readonly SuiteEntry[]): vscode.TestItem[] {
    const copies = new Map<string, number>();
    return entries.map((entry) => {
      const text = entry.text.replace(/[\s\p{Cc}]+/gu, ' ');
      const copy = (copies.get(text) ?? 0) + 1;
      copies.set(text, copy);
      const [id, label] = [`position ${copy} ${text}`, escapeIcons(nameOf(entry))];
      // A run that is under way holds the item, and can report on it only while it is in the tree.
      const item = file.children.get(id) ?? this.controller.createTestItem(id, label, file.uri);
      item.label = label;
      item.range = new vscode.Range(entry.line - 1, 0, entry.line - 1, 0);
      this.entries.set(item, entry);
      return item;
    });
  }
}

async function readSuite(uri: vscode.Uri): Promise<string> {
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  const size = open ? open.getText().length : (await vscode.workspace.fs.stat(uri)).size;
  if (size > MAX_SUITE_LENGTH)
    throw new Error(`A suite may have at most ${MAX_SUITE_LENGTH / 1e6} MB. Split the file.`);
  return open?.getText() ?? vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri });
}
