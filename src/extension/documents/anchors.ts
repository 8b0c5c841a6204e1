import * as vscode from 'vscode';

/** A character of a document, followed through edits. */
export interface Anchor {
  offset: number;
  /** Set once an edit has replaced the character. The offset is then only near where it was. */
  lost: boolean;
}

/** Moves the anchors with each edit of the document, until the result is disposed. */
export function followAnchors(document: vscode.TextDocument, anchors: () => Iterable<Anchor>): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument((event) => {
    if (event.document !== document) return;
    for (const anchor of anchors()) for (const change of event.contentChanges) move(anchor, change);
  });
}

function move(anchor: Anchor, { rangeOffset, rangeLength, text }: vscode.TextDocumentContentChangeEvent): void {
  if (anchor.offset >= rangeOffset + rangeLength) {
    anchor.offset += text.length - rangeLength;
  } else if (anchor.offset >= rangeOffset) {
    anchor.offset = Math.min(anchor.offset, rangeOffset + text.length);
    anchor.lost = true;
  }
}
