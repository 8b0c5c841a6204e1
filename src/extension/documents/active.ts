import * as vscode from 'vscode';
import { showInfo, showWarning } from '../notify';
import { nameOf } from './document';

/** VS Code shows a longer text, but never hands it to an extension. */
export const LARGEST_SHARED_FILE = 50 * 1024 * 1024;

/** What commands need of an editor. A file that is open as a board has it too, with the board's move as its cursor. */
export type CommandEditor = Pick<
  vscode.TextEditor,
  'document' | 'selection' | 'selections' | 'viewColumn' | 'revealRange'
>;

let activeBoard: CommandEditor | undefined;
const boardChanged = new vscode.EventEmitter<void>();

export const onDidChangeActiveBoard: vscode.Event<void> = boardChanged.event;

export function setActiveBoard(board: CommandEditor | undefined): void {
  activeBoard = board;
  boardChanged.fire();
}

export const isBoard = (editor: CommandEditor): boolean => editor === activeBoard;

/** The editor that a command should act on. */
export function activeEditor(): CommandEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  // While the board has the focus no text editor is active, and the text beside it is meant.
  const beside = activeTextTab() ? undefined : visibleTextEditors.find(({ viewColumn }) => viewColumn);
  return activeBoard ?? activeTextEditor ?? beside;
}

/** As `activeEditor`. Where there is none, it tells the user why. */
export function activeEditorOrExplain(): CommandEditor | undefined {
  const editor = activeEditor();
  if (!editor) void explainNoEditor(activeTextTab());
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
