import * as vscode from 'vscode';
import { showWarning } from '../notify';
import { nameOf } from './document';
import { warnIfMisread } from './encoding';

const MISREAD = 'Reopen the file in its own encoding first.';

/**
 * Why work that ends in an edit should not start, if so. For a file that is open in the wrong encoding, it also offers
 * to reopen it, and does not wait for the answer. Call it before computing edits, as the text can change while it runs.
 */
export async function whyNotEditable(document: vscode.TextDocument): Promise<string | undefined> {
  if (await isReadOnly(document)) return `${nameOf(document.uri)} is read-only. Make it writable, or save a copy.`;
  return (await warnIfMisread(document)) ? MISREAD : undefined;
}

/** As `whyNotEditable`, and tells the user the cause. */
export async function ensureEditable(document: vscode.TextDocument): Promise<boolean> {
  const cause = await whyNotEditable(document);
  if (cause && cause !== MISREAD) void showWarning(cause);
  return cause === undefined;
}

/**
 * No API tells of `files.readonlyInclude` or "Set Active Editor Read-only in Session". But saving a document that has
 * no changes writes nothing, and fails only if it is read-only.
 */
async function isReadOnly(document: vscode.TextDocument): Promise<boolean> {
  const { scheme } = document.uri;
  if (document.isUntitled || scheme === 'vscode-notebook-cell') return false;
  if (!vscode.workspace.fs.isWritableFileSystem(scheme)) return true;
  const { version } = document;
  // It also fails if a keystroke comes meanwhile, which shows that the editor is writable.
  return !document.isDirty && !(await document.save()) && document.version === version;
}
