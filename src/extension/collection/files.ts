import * as vscode from 'vscode';

export const PGN_FILES = '**/*.[pP][gG][nN]';
const NOTE_FILES = '**/*.{md,markdown}';
/** As the command line leaves them out of a folder. */
const LEFT_OUT = '{**/node_modules/**,**/.*/**}';

export const isNote = ({ path }: vscode.Uri): boolean => /\.(?:md|markdown)$/.test(path);

export const findFiles = (pattern: vscode.GlobPattern): Thenable<vscode.Uri[]> =>
  vscode.workspace.findFiles(pattern, LEFT_OUT);

/** In a fixed order, so that answers repeat. */
export async function listWorkspace(withNotes: boolean): Promise<vscode.Uri[]> {
  const found = await Promise.all((withNotes ? [PGN_FILES, NOTE_FILES] : [PGN_FILES]).map(findFiles));
  return found.flat().sort((one, other) => (one.path < other.path ? -1 : 1));
}

export interface FileListener {
  /** Files may have come or gone. */
  onListChange(): void;
  onChange(uri: vscode.Uri): void;
}

/** Watches the workspace's PGN and Markdown files. A folder that is moved or deleted is reported without its files. */
export function watchFiles({ onListChange, onChange }: FileListener): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const isChess = (uri: vscode.Uri): boolean => /\.pgn$/i.test(uri.path) || isNote(uri);
  const onComeOrGo = (uri: vscode.Uri): void => {
    const path = vscode.workspace.asRelativePath(uri, false);
    const mayBeFolder = !/\.[a-z]\w{0,9}$/i.test(path);
    if (/(?:^|\/)(?:\.|node_modules\b)/.test(path) || !(mayBeFolder || isChess(uri))) return;
    onListChange();
    onChange(uri);
  };
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(onComeOrGo),
    watcher.onDidDelete(onComeOrGo),
    watcher.onDidChange((uri) => isChess(uri) && onChange(uri)),
    vscode.workspace.onDidChangeWorkspaceFolders(onListChange),
  );
}
