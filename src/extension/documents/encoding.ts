import * as vscode from 'vscode';
import { excerpt } from '../../text/words';
import { log, showWarning } from '../notify';
import { nameOf } from './document';
import { type Encoding, findMisreading, type Misreading } from './misread';

const CHOOSE = 'Choose Encoding...';

/** For each document, the encoding and the state of its file when it was last found sound. */
const sound = new WeakMap<vscode.TextDocument, string>();

/** Checks each PGN file as it comes into view, so that the warning comes before the user's own first edit too. */
export function watchEncodings(): vscode.Disposable {
  const seen = new WeakSet<vscode.TextDocument>();
  const check = (editors: readonly vscode.TextEditor[]): void => {
    for (const { document } of editors) {
      if (document.languageId !== 'pgn' || seen.has(document) || document.uri.scheme === 'git') continue;
      seen.add(document);
      warnIfMisread(document).catch((error) => log.error(error));
    }
  };
  check(vscode.window.visibleTextEditors);
  return vscode.window.onDidChangeVisibleTextEditors(check);
}

/** Whether the document shows its file in the wrong encoding. If so, it says so and offers to reopen it. */
export async function warnIfMisread(document: vscode.TextDocument): Promise<boolean> {
  const misreading = await misreadingOf(document);
  if (misreading) void offerToReopen(document, misreading);
  return misreading !== undefined;
}

export async function misreadingOf(document: vscode.TextDocument): Promise<Misreading | undefined> {
  const { uri, encoding, isUntitled } = document;
  // A document with no file behind it, such as a deleted one, has no bytes to lose.
  const stat = isUntitled ? undefined : await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  const state = `${encoding} ${stat?.mtime} ${stat?.size}`;
  if (!stat || sound.get(document) === state) return undefined;
  const misreading = findMisreading(await vscode.workspace.fs.readFile(uri), encoding, () => document.getText());
  if (!misreading && !document.isDirty) sound.set(document, state);
  return misreading;
}

/** On saving, VS Code silently writes `?` for a character that the encoding lacks. */
export async function canEncode({ encoding }: vscode.TextDocument, text: string): Promise<boolean> {
  if (encoding.startsWith('utf')) return true;
  return (await vscode.workspace.decode(await vscode.workspace.encode(text, { encoding }), { encoding })) === text;
}

async function offerToReopen(document: vscode.TextDocument, { lossy, better, sample }: Misreading): Promise<void> {
  const harm = lossy ? 'saving it would destroy the characters shown as \uFFFD' : 'its accents are garbled';
  const reopen = `Reopen as ${better.name}`;
  const word = excerpt(await vscode.workspace.decode(sample, { encoding: better.id }));
  const choice = await showWarning(
    `${nameOf(document.uri)} is open in the wrong encoding, and ${harm}. Reopen it before editing. ` +
      `In ${better.name} its first such word reads "${word}".`,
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
    void showWarning(
      `${nameOf(document.uri)} has unsaved changes. Copy what you need, revert the file, then reopen it.`,
    );
  } else {
    await vscode.workspace.openTextDocument(document.uri, { encoding: encoding.id });
  }
}
