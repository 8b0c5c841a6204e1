import * as vscode from 'vscode';
import { offersAt } from '../../language/completion';
import { inBackground } from '../../language/document';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';

export const completionProvider: vscode.CompletionItemProvider = {
  async provideCompletionItems(document, cursor, token, { triggerCharacter }) {
    const offers = await inBackground(document, offersAt(documentOf(document), document.offsetAt(cursor)), token);
    // If the user typed on meanwhile, an incomplete list makes VS Code ask again.
    if (!offers) return new vscode.CompletionList([], true);
    const range = toEditorRange(document, offers.range);
    if ('tags' in offers) {
      return offers.tags.map(({ name, meaning }, index) => ({
        label: { label: name, description: meaning },
        kind: vscode.CompletionItemKind.Property,
        insertText: offers.hasValue ? name : new vscode.SnippetString(`${name} "$1"]`),
        range,
        sortText: String(index).padStart(2, '0'),
      }));
    }
    return (triggerCharacter ? [] : offers.moves).map(({ san, text, opening }) => ({
      label: { label: san, description: opening?.name },
      kind: vscode.CompletionItemKind.Value,
      insertText: text,
      range,
      sortText: `${opening ? 0 : 1}${san}`,
    }));
  },
};
