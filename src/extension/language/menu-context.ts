import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import { activeEditor, onDidChangeActiveBoard } from '../documents/active';
import { documentOf } from '../documents/document';

/** `some` is for Markdown and plain text, which are not searched for games until a command asks. */
async function gamesIn(textDocument: vscode.TextDocument | undefined): Promise<string | undefined> {
  const document = textDocument && documentOf(textDocument);
  if (document?.layout !== 'pgn')
    return document?.layout === 'markdown' || document?.layout === 'plain' ? 'some' : 'none';
  const { version } = document;
  await inBackground(document, gamesOf(document).scanPast(0));
  if (document.version !== version || document.isClosed) return undefined;
  return gamesOf(document).findSpan(1) ? 'many' : 'one';
}

/** Keeps `plyline.games` up to date, by which the menus and the palette show only what fits the file in hand. */
export function registerMenuContext(): vscode.Disposable {
  let told: string | undefined;
  async function update(): Promise<void> {
    const document = activeEditor()?.document;
    const games = await gamesIn(document);
    if (!games || games === told || document !== activeEditor()?.document) return;
    told = games;
    await vscode.commands.executeCommand('setContext', 'plyline.games', games);
  }
  void update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    onDidChangeActiveBoard(update),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidChangeTextDocument(update),
  );
}
