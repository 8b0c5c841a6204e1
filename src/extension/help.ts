import * as vscode from 'vscode';
import { openUntitledPgn } from './documents/document';

/** Opens a famous game as an untitled file, so that a new user can try every feature with nothing to lose. */
export async function openSample({ extensionUri }: vscode.ExtensionContext): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, 'samples', 'opera-game.pgn'));
  const document = await openUntitledPgn(new TextDecoder().decode(bytes));
  // The walkthrough stays in view, since its later buttons act on the game.
  const { activeTextEditor, tabGroups } = vscode.window;
  const isPageShowing = tabGroups.activeTabGroup.activeTab && !activeTextEditor;
  await vscode.window.showTextDocument(document, isPageShowing ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
}

/** The extension's page in the Extensions view cannot link to files of its own. */
export async function openManual({ extensionUri }: vscode.ExtensionContext): Promise<void> {
  const guide = vscode.Uri.joinPath(extensionUri, 'docs', 'guide', 'README.md');
  await vscode.commands.executeCommand('markdown.showPreview', guide);
}
