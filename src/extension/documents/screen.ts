import * as vscode from 'vscode';

/** What each editor shows of a document, widened by `margin` lines. If none shows it, its top. */
export function rangesOnScreen(document: vscode.TextDocument, margin = 0): vscode.Range[] {
  const shown = vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
  return (shown.length > 0 ? shown.map((editor) => editor.visibleRanges) : [[]]).map((visible) => {
    const first = Math.max(0, (visible[0]?.start.line ?? 0) - margin);
    return document.validateRange(new vscode.Range(first, 0, (visible.at(-1)?.end.line ?? 0) + margin, 0));
  });
}

/** For a feature that serves only the part of a large file near the screen: calls `refresh` when the user leaves it. */
export class Coverage implements vscode.Disposable {
  private readonly covered = new WeakMap<vscode.TextDocument, readonly vscode.Range[]>();
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.check(textEditor)),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(this.check, this)),
  );

  constructor(private readonly refresh: () => void) {}

  set(document: vscode.TextDocument, ranges: readonly vscode.Range[]): void {
    this.covered.set(document, ranges);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private check({ document }: vscode.TextEditor): void {
    const ranges = this.covered.get(document);
    if (!ranges) return;
    const isCovered = ({ start, end }: vscode.Range): boolean =>
      ranges.some((range) => range.start.line <= start.line && end.line <= range.end.line);
    if (rangesOnScreen(document).every(isCovered)) return;
    this.covered.delete(document);
    this.refresh();
  }
}
