import * as vscode from 'vscode';
import type { Cursor } from '../../board/board';
import { MERGED_EDITS } from '../../language/large-edits';
import type { Range } from '../../text/edit';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/** More than anyone replaces by a key or a paste. Many edits at once are reported as one of at least this length. */
const HAND_EDIT_LENGTH = MERGED_EDITS;

/** Typing, deleting, pasting or undoing, as against what a command writes all over a file. */
function isByHand({ reason, contentChanges: [change, ...others] }: vscode.TextDocumentChangeEvent): boolean {
  if (!change || reason !== undefined) return change !== undefined;
  return others.length === 0 && (change.rangeLength < HAND_EDIT_LENGTH || change.text === '');
}

/** Moves the text cursor for the board, and reports the moves that the user meant. */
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

  /** Coming back from the board to this editor moves nothing. */
  private lastActive = vscode.window.activeTextEditor;

  constructor(onMove: (cursor: Cursor) => void) {
    const report = (editor: vscode.TextEditor, cause: Cursor['cause']): void => {
      const { document } = editor;
      onMove({ document: documentOf(document), offset: () => document.offsetAt(editor.selection.active), cause });
    };
    this.subscriptions = [
      this.decoration,
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections, kind }) => {
        const byUser = kind === Keyboard || kind === Mouse;
        if (!byUser && this.isEcho(textEditor, selections[0])) return;
        // With no kind nobody moved the cursor: an edit pushed it along, or the text was wrapped to a new width.
        if (kind !== undefined) report(textEditor, byUser ? 'hand' : 'command');
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        const editor = vscode.window.activeTextEditor;
        if (editor?.document === event.document && isByHand(event)) report(editor, 'command');
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (!editor || editor === this.lastActive) return;
        this.lastActive = editor;
        report(editor, 'tab');
      }),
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

  /** For a text that is about to come back into sight, which has not followed the board meanwhile. */
  catchUp(document: vscode.TextDocument): void {
    const once = vscode.window.onDidChangeVisibleTextEditors(() => {
      once.dispose();
      if (this.marked?.document === document) this.moveTo(document, this.marked.start);
    });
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
