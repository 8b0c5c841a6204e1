import * as vscode from 'vscode';
import { movesToOffer, tagsToOffer } from '../../language/completion';
import { inBackground } from '../../language/document';
import type { PlacedGame } from '../../language/document-games';
import { readGameAt } from '../../language/document-games';
import { parseGame } from '../../pgn/read/parse';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';

/** No move or tag name is longer, and a line may be megabytes long. */
const REACH = 40;

export const completionProvider: vscode.CompletionItemProvider = {
  async provideCompletionItems(document, cursor, token, { triggerCharacter }) {
    const items = await inBackground(document, itemsAt(document, cursor, triggerCharacter), token);
    // If the user typed on meanwhile, an incomplete list makes VS Code ask again.
    return items ?? new vscode.CompletionList([], true);
  },
};

function* itemsAt(
  document: vscode.TextDocument,
  cursor: vscode.Position,
  triggerCharacter: string | undefined,
): Steps<vscode.CompletionItem[]> {
  const before = document.getText(
    new vscode.Range(cursor.line, Math.max(0, cursor.character - REACH), cursor.line, cursor.character),
  );
  const after = document.getText(new vscode.Range(cursor, cursor.translate(0, REACH)));
  const placed = (yield* readGameAt(documentOf(document), document.offsetAt(cursor))) ?? {
    offset: 0,
    game: parseGame(''),
  };
  const place = { document, cursor, before, after, ...placed };
  if (/\[\w*$/.test(before)) return tagItems(place);
  return triggerCharacter ? [] : moveItems(place);
}

interface Place extends PlacedGame {
  readonly document: vscode.TextDocument;
  readonly cursor: vscode.Position;
  /** The text on either side of the cursor, on its line. */
  readonly before: string;
  readonly after: string;
}

const lengthOf = (pattern: RegExp, text: string): number => pattern.exec(text)?.[0].length ?? 0;

function moveItems({ document, cursor, before, after, game, offset }: Place): vscode.CompletionItem[] {
  const start = cursor.translate(0, -lengthOf(/[\w=+#-]*$/, before));
  const range = new vscode.Range(start, cursor.translate(0, lengthOf(/^[\w=+#-]*/, after)));
  // What starts with a digit is a move number or a result.
  if (/^\d/.test(document.getText(range))) return [];
  return movesToOffer(game, document.offsetAt(start) - offset).map(({ san, text, opening }) => ({
    label: { label: san, description: opening?.name },
    kind: vscode.CompletionItemKind.Value,
    insertText: text,
    range: start.isEqual(cursor) ? new vscode.Range(cursor, cursor) : range,
    sortText: `${opening ? 0 : 1}${san}`,
  }));
}

function tagItems({ document, cursor, before, after, game, offset }: Place): vscode.CompletionItem[] {
  const start = cursor.translate(0, -lengthOf(/\w*$/, before));
  const hasValue = /^\w*\s*"/.test(after);
  const range = new vscode.Range(start, cursor.translate(0, lengthOf(hasValue ? /^\w*/ : /^\w*\]?/, after)));
  return tagsToOffer(game, document.offsetAt(start) - 1 - offset).map(({ name, meaning }, index) => ({
    label: { label: name, description: meaning },
    kind: vscode.CompletionItemKind.Property,
    insertText: hasValue ? name : new vscode.SnippetString(`${name} "$1"]`),
    range,
    sortText: String(index).padStart(2, '0'),
  }));
}
