import { posix } from 'node:path';
import * as vscode from 'vscode';
import { type Encoding, findMisreading, type Misreading } from '../../node/misread';
import { showWarning } from '../notify';

const CHOOSE = 'Choose Encoding...';

/** For each document, the encoding in which it was last found sound. */
const sound = new WeakMap<vscode.TextDocument, string>();

/** Whether the document shows its file in the wrong encoding. If so, it says so and offers to reopen it. */
export async function warnIfMisread(document: vscode.TextDocument): Promise<boolean> {
  const misreading = await misreadingOf(document);
  if (misreading) void offerToReopen(document, misreading);
  return misreading !== undefined;
}

async function misreadingOf(document: vscode.TextDocument): Promise<Misreading | undefined> {
  if (document.isUntitled) return undefined;
  // The file can change on disk, but bytes that cannot be decoded always show in the text.
  if (sound.get(document) === document.encoding && !document.getText().includes('\uFFFD')) return undefined;
  const bytes = await vscode.workspace.fs.readFile(document.uri).then(undefined, () => undefined);
  const misreading = bytes && findMisreading(bytes, document.encoding, () => document.getText());
  if (!misreading) sound.set(document, document.encoding);
  return misreading;
}

async function offerToReopen(document: vscode.TextDocument, { lossy, better }: Misreading): Promise<void> {
  const harm = lossy ? 'saving it would destroy the characters shown as \uFFFD' : 'its accents are garbled';
  const reopen = `Reopen as ${better.name}`;
  const choice = await showWarning(
    `${nameOf(document)} is open in the wrong encoding, and ${harm}. Reopen it before editing.`,
    reopen,
    CHOOSE,
  );
  if (choice === reopen) await reopenAs(document, better);
  if (choice === CHOOSE) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.editor.changeEncoding');
  }
}

async function reopenAs(document: vscode.TextDocument, encoding: Encoding): Promise<void> {
  if (document.isDirty) {
    void showWarning(`${nameOf(document)} has unsaved changes. Copy what you need, revert the file, then reopen it.`);
  } else {
    await vscode.workspace.openTextDocument(document.uri, { encoding: encoding.id });
  }
}

const nameOf = (document: vscode.TextDocument): string => posix.basename(document.uri.path);
