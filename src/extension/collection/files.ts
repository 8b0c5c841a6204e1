import * as vscode from 'vscode';

export const PGN_FILES = '**/*.[pP][gG][nN]';
const NOTE_FILES = '**/*.{md,markdown}';
/** As the command line leaves them out of a folder. */
const LEFT_OUT = /(?:^|\/)(?:\.|node_modules(?:\/|$))/;

export const isNote = ({ path }: vscode.Uri): boolean => /\.(?:md|markdown)$/.test(path);

/** In a fixed order, so that answers repeat. Any pattern of exclusion would bring `files.exclude` with it. */
export async function findFiles(folder: vscode.Uri, pattern: string): Promise<vscode.Uri[]> {
  const found = await vscode.workspace.findFiles(new vscode.RelativePattern(folder, pattern), null);
  return found
    .filter(({ path }) => !LEFT_OUT.test(path.slice(folder.path.length)))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
}

export async function listWorkspace(withNotes: boolean): Promise<vscode.Uri[]> {
  const patterns = withNotes ? [PGN_FILES, NOTE_FILES] : [PGN_FILES];
  const folders = vscode.workspace.workspaceFolders ?? [];
  return (await Promise.all(folders.flatMap(({ uri }) => patterns.map((pattern) => findFiles(uri, pattern))))).flat();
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
    if (LEFT_OUT.test(path) || !(mayBeFolder || isChess(uri))) return;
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
