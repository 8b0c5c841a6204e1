import * as vscode from 'vscode';

/** Offers the folder of `beside`, or else the workspace's. `kind` labels the filter for the extension of `name`. */
export function askWhereToSave(
  title: string,
  name: string,
  kind: string,
  beside?: vscode.Uri,
): Thenable<vscode.Uri | undefined> {
  const isSaved = beside && beside.scheme !== 'untitled';
  const folder = isSaved ? vscode.Uri.joinPath(beside, '..') : vscode.workspace.workspaceFolders?.[0]?.uri;
  const filters = { [kind]: [name.slice(name.lastIndexOf('.') + 1)] };
  return vscode.window.showSaveDialog({ title, defaultUri: folder && vscode.Uri.joinPath(folder, name), filters });
}
