import * as vscode from 'vscode';
import { mergeEdits } from '../../analysis/annotate/merge';
import { replace } from '../../pgn/edit/splice';
import { versionsIn } from '../../pgn/merge/markers';
import { runInSlices } from '../../text/steps';
import { counted } from '../../text/words';
import { withActivity } from '../activity';
import { activeEditorOrExplain } from '../documents/active';
import { documentOf, lettersFor } from '../documents/document';
import { ensureEditable } from '../documents/edit';
import { showOffset } from '../documents/ranges';
import type { Platform } from '../engines/platform';
import { firstNote, showError, showInfo, showWarning } from '../notify';

/** Replaces the conflict markers of the active file by the merge of their two sides. It is one undo step. */
export async function mergeConflicts(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor || !(await ensureEditable(editor.document))) return;
  const { document } = editor;
  const text = document.getText();
  const versions = versionsIn(text);
  if ('error' in versions) return void showWarning(versions.error);
  const { version } = document;
  const merged = await withActivity('Merging by moves', ({ signal }) =>
    runInSlices(
      mergeEdits(versions, { letters: lettersFor(document) }),
      () => signal.aborted || document.version !== version || document.isClosed,
    ),
  );
  if (!merged || document.version !== version) return void showInfo('The merge was stopped, and changed nothing.');
  const edit = replace({ text }, { start: 0, end: text.length }, merged.text);
  if (!(await documentOf(document).apply([edit]))) return void showWarning('The file could not be changed.');
  const lines = merged.messages.map(
    ({ offset, message }) => `Line ${document.positionAt(offset).line + 1}: ${message}`,
  );
  const conflicts = merged.messages.filter(({ isConflict }) => isConflict);
  if (!conflicts[0]) return void showInfo(`Merged both sides by moves. ${firstNote(lines)}`.trim());
  showOffset(editor, conflicts[0].offset);
  void showWarning(`Merged, with ${counted(conflicts.length, 'conflict')} for you to decide. ${firstNote(lines)}`);
}

export async function setUpGit({ setUpMergeDriver }: Platform): Promise<void> {
  if (!vscode.workspace.isTrusted) return void showWarning('Git is only run in a folder that you trust.');
  const active = vscode.window.activeTextEditor?.document.uri;
  const folders = vscode.workspace.workspaceFolders ?? [];
  const folder =
    active?.scheme === 'file' && vscode.workspace.getWorkspaceFolder(active)
      ? vscode.Uri.joinPath(active, '..')
      : (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0])?.uri;
  if (!folder && folders.length > 1) return;
  if (folder?.scheme !== 'file' || !setUpMergeDriver)
    return void showWarning('Open a folder of a git repository first.');
  await setUpMergeDriver(folder.fsPath).then(
    (message) => void showInfo(message),
    (error: Error) => void showError(error.message),
  );
}
