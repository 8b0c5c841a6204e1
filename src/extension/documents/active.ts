import * as vscode from 'vscode';
import { showInfo, showWarning } from '../notify';
import { nameOf } from './document';

/** VS Code shows a longer text, but never hands it to an extension. */
export const LARGEST_SHARED_FILE = 50 * 1024 * 1024;

/** The editor that a command should act on. Where there is none, it tells the user why. */
export function activeEditorOrExplain(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const shown = activeTextTab();
  // With the board in focus no text editor is active, and the one beside it is meant.
  const editor = activeTextEditor ?? (shown ? undefined : visibleTextEditors.find(({ viewColumn }) => viewColumn));
  if (!editor) void explainNoEditor(shown);
  return editor;
}

/** Says once for each PGN file that is too large why no feature works in it. */
export function watchForLargeFiles(): vscode.Disposable {
  const seen = new Set<string>();
  const check = (): void => {
    const uri = activeTextTab();
    if (!uri || !/\.pgn$/i.test(uri.path) || seen.has(uri.toString())) return;
    seen.add(uri.toString());
    void warnIfTooLarge(uri);
  };
  check();
  return vscode.window.tabGroups.onDidChangeTabs(check);
}

function activeTextTab(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText ? input.uri : undefined;
}

async function explainNoEditor(shown: vscode.Uri | undefined): Promise<void> {
  if (!shown || !(await warnIfTooLarge(shown))) void showInfo('Open a file with a game or a position first.');
}

async function warnIfTooLarge(uri: vscode.Uri): Promise<boolean> {
  const size = await vscode.workspace.fs.stat(uri).then(
    (stat) => stat.size,
    () => 0,
  );
  if (size <= LARGEST_SHARED_FILE) return false;
  void showWarning(
    `Too large for the editor: use the command line ("plyline check FILE", "plyline annotate FILE"). ` +
      `${nameOf(uri)} is ${Math.ceil(size / 2 ** 20)} MB, and VS Code hands no file over 50 MB to an extension.`,
  );
  return true;
}
