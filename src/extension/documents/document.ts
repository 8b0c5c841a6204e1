import * as vscode from 'vscode';
import { ALL_LETTERS, type Letters } from '../../chess/notation/letters';
import type { Document, Layout, Subscription } from '../../language/document';
import { asOneChange, joinIfQuick, rewriteToEnd } from '../../language/large-edits';
import { type Edit, growthOf } from '../../text/edit';
import { showOffset, toEditorEdits, toEditorRange } from './ranges';

export const LETTERS_SETTING = 'plyline.pgn.letters';

export function lettersFor(scope?: vscode.TextDocument): Letters | undefined {
  const setting = vscode.workspace.getConfiguration(undefined, scope).get(LETTERS_SETTING);
  return ALL_LETTERS.find((letters) => letters === setting);
}

/** A document of VS Code, as the rest of Plyline sees it. */
export class EditorDocument implements Document {
  readonly changes = new vscode.EventEmitter<readonly Edit[]>();

  /** Kept, as reading a setting takes longer than most questions about the games. */
  letters: Letters | undefined;

  constructor(readonly textDocument: vscode.TextDocument) {
    this.letters = lettersFor(textDocument);
  }

  get uri(): string {
    return this.textDocument.uri.toString();
  }

  get version(): number {
    return this.textDocument.version;
  }

  get isClosed(): boolean {
    return this.textDocument.isClosed;
  }

  get length(): number {
    return this.textDocument.offsetAt(new vscode.Position(this.textDocument.lineCount, 0));
  }

  get layout(): Layout {
    const { languageId, isUntitled } = this.textDocument;
    if (languageId === 'pgn' || languageId === 'markdown') return languageId;
    if (languageId === 'fen' || languageId === 'epd') return 'positions';
    // VS Code guesses the language of an untitled file, and tags look like INI to it.
    return languageId === 'plaintext' || isUntitled ? 'plain' : 'none';
  }

  /** Reads by range, since after an edit `getText()` joins every line of the file again. */
  slice(start: number, end: number): string {
    // No position lies between CR and LF, and VS Code takes the one before them. So ask for more, and cut it here.
    const range = toEditorRange(this.textDocument, { start, end: end + 1 });
    const base = this.textDocument.offsetAt(range.start);
    return this.textDocument.getText(range).slice(start - base, end - base);
  }

  onDidChange(listener: (changes: readonly Edit[]) => void): Subscription {
    return this.changes.event(listener);
  }

  async apply(edits: readonly Edit[]): Promise<boolean> {
    const { textDocument, version } = this;
    const editors = vscode.window.visibleTextEditors.filter(({ document }) => document === textDocument);
    const kept = editors
      .flatMap(({ selection, visibleRanges }) => [selection.anchor, selection.active, visibleRanges[0]?.start])
      .flatMap((position) => (position ? textDocument.offsetAt(position) : []));
    const joined = joinIfQuick(this, edits, kept);
    const changes = toEditorEdits(textDocument, joined ?? rewriteToEnd(this, edits));
    const editor = editors.find((each) => each === vscode.window.activeTextEditor) ?? editors[0];
    if (changes.length === 0) return true;
    if (!editor) {
      const edit = new vscode.WorkspaceEdit();
      edit.set(textDocument.uri, changes);
      return vscode.workspace.applyEdit(edit);
    }
    const cursors = editors.map((each) => ({ each, at: textDocument.offsetAt(each.selection.active) }));
    // Unlike a workspace edit, this leaves a read-only editor alone, though it too reports success.
    const isAccepted = await editor
      .edit((builder) => {
        for (const { range, newText } of changes) builder.replace(range, newText);
      })
      .then(undefined, () => false);
    if (!isAccepted || this.version === version) return false;
    for (const { each, at } of joined ? [] : cursors)
      showOffset(each, at + growthOf(edits.filter(({ end }) => end <= at)));
    return true;
  }
}

const documents = new WeakMap<vscode.TextDocument, EditorDocument>();

/** Always the same object for one document. */
export function documentOf(textDocument: vscode.TextDocument): EditorDocument {
  const document = documents.get(textDocument) ?? new EditorDocument(textDocument);
  documents.set(textDocument, document);
  return document;
}

/** Passes VS Code's changes on. Call it first, so that games and anchors are up to date for every other listener. */
export function followDocuments(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const changes = contentChanges.map(({ rangeOffset: start, rangeLength, text }) => ({
        start,
        end: start + rangeLength,
        text,
      }));
      const followed = documents.get(document);
      if (changes.length > 0) followed?.changes.fire(asOneChange(followed, changes));
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration(LETTERS_SETTING)) return;
      for (const document of vscode.workspace.textDocuments) documentOf(document).letters = lettersFor(document);
    }),
  );
}

export const openUntitledPgn = (content: string): Thenable<vscode.TextDocument> =>
  vscode.workspace.openTextDocument({ language: 'pgn', content });

/** A file's name without its folder. */
export const nameOf = ({ path }: vscode.Uri): string => path.slice(path.lastIndexOf('/') + 1);
