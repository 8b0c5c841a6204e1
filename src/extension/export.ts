import * as vscode from 'vscode';
import { locatorFor, originOf } from '../text/line-column';
import { runInSlices } from '../text/steps';
import { activeEditorOrExplain } from './documents/active';
import { documentOf, nameOf } from './documents/document';
import { warnIfMisread } from './documents/encoding';
import { askWhereToSave } from './documents/save-as';
import { firstNote, showInfo, showWarning } from './notify';

/** Saves the active PGN or Markdown file as one HTML page. A `target` spares the question where to. */
export async function exportHtml(_source?: unknown, target?: unknown): Promise<void> {
  const document = activeEditorOrExplain()?.document;
  if (!document || (await warnIfMisread(document))) return;
  // Loaded now, as the Markdown parser would slow every start.
  const { markdownPage, pgnPage, whyTooLarge } = await import('../export/page');
  const name = nameOf(document.uri).replace(/\.\w+$/, '');
  const text = document.getText();
  const refusal = await runInSlices(whyTooLarge(text), () => false);
  if (refusal) return void showWarning(refusal);
  const file =
    target instanceof vscode.Uri
      ? target
      : await askWhereToSave('Export as HTML', `${name}.html`, 'Web page', document.uri);
  if (!file) return;
  const makePage = document.languageId === 'markdown' ? markdownPage : pgnPage;
  const page = await runInSlices(makePage(text, name, documentOf(document)), () => false);
  if (!page) return;
  await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(page.html));
  const locate = locatorFor(text, originOf(text));
  const note = firstNote(page.errors.map(({ start, message }) => `Line ${locate(start).line}: ${message}`));
  void offerToOpen(file, page.html, note);
}

/** A browser cannot reach the files of a remote window, so there the editor shows the page itself. */
async function offerToOpen(file: vscode.Uri, html: string, note: string): Promise<void> {
  const isLocal = file.scheme === 'file' && vscode.env.remoteName === undefined;
  const saved = `The page was saved as ${nameOf(file)}${note ? `, but it shows an error. ${note}` : '.'}`;
  if (!(await (note ? showWarning : showInfo)(saved, isLocal ? 'Open in Browser' : 'Show Page'))) return;
  if (isLocal) return void vscode.env.openExternal(file);
  const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
  vscode.window.createWebviewPanel('plyline.page', nameOf(file), vscode.ViewColumn.Active, options).webview.html = html;
}
