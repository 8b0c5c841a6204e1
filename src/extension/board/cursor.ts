import * as vscode from 'vscode';
import type { Range } from '../../text/edit';
import { toEditorRange } from '../documents/ranges';

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/** Moves the text cursor for the board, and reports the moves that are not the board's own. */
export class TextCursor implements vscode.Disposable {
  // An editor without the focus hides its cursor, so the board's move is marked as well.
  private readonly decoration = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.wordHighlightStrongBackground'),
    outline: '1px solid',
    outlineColor: new vscode.ThemeColor('focusBorder'),
    borderRadius: '2px',
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly subscriptions: vscode.Disposable[];
  private marked?: Range & { readonly document: vscode.TextDocument };
  /** Where the board has sent each cursor. The editor reports these later, when the board may have moved on. */
  private readonly echoes = new WeakMap<vscode.TextEditor, vscode.Position[]>();

  constructor(onMove: (editor: vscode.TextEditor, byUser: boolean) => void) {
    this.subscriptions = [
      this.decoration,
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections, kind }) => {
        const byUser = kind === Keyboard || kind === Mouse;
        if (!byUser && this.isEcho(textEditor, selections[0])) return;
        // Without a kind the cursor was only pushed along by an edit, unless that is an undo in the editor at hand.
        if (textEditor === vscode.window.activeTextEditor || kind !== undefined) onMove(textEditor, byUser);
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && onMove(editor, false)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.highlight(this.marked)),
    ];
  }

  moveTo(document: vscode.TextDocument, offset: number): void {
    const position = document.positionAt(offset);
    const selection = new vscode.Selection(position, position);
    for (const editor of vscode.window.visibleTextEditors.filter((each) => each.document === document)) {
      const pending = this.echoes.get(editor) ?? [];
      const isThere = pending.length > 0 ? pending.at(-1)?.isEqual(position) : editor.selection.isEqual(selection);
      if (!isThere) {
        this.echoes.set(editor, [...pending, position]);
        editor.selection = selection;
      }
      editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  highlight(move: TextCursor['marked']): void {
    this.marked = move;
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(
        this.decoration,
        editor.document === move?.document ? [toEditorRange(move.document, move)] : [],
      );
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private isEcho(editor: vscode.TextEditor, selection: vscode.Selection | undefined): boolean {
    const pending = this.echoes.get(editor) ?? [];
    const index = pending.findIndex((position) => selection?.active.isEqual(position));
    this.echoes.set(editor, index < 0 ? [] : pending.slice(index + 1));
    return index >= 0;
  }
}
