import * as vscode from 'vscode';
import { runInSlices } from '../text/steps';
import { activeEditorOrExplain } from './documents/active';
import { documentOf, nameOf } from './documents/document';
import { warnIfMisread } from './documents/encoding';
import { showInfo, showWarning } from './notify';

/** Saves the active PGN or Markdown file as one HTML page. A `target` spares the question where to. */
export async function exportHtml(_source?: unknown, target?: unknown): Promise<void> {
  const document = activeEditorOrExplain()?.document;
  if (!document || (await warnIfMisread(document))) return;
  // Loaded now, as the Markdown parser would slow every start.
  const { MAX_EXPORT_LENGTH, markdownPage, pgnPage } = await import('../export/page');
  const name = nameOf(document.uri).replace(/\.\w+$/, '');
  if (document.getText().length > MAX_EXPORT_LENGTH) {
    return void showWarning(
      `A page can be made from at most ${MAX_EXPORT_LENGTH / 1e6} MB. Export a part of this file.`,
    );
  }
  const file = target instanceof vscode.Uri ? target : await askWhere(document.uri, name);
  if (!file) return;
  const [text, reading] = [document.getText(), documentOf(document)];
  const html =
    document.languageId === 'markdown'
      ? markdownPage(text, name, reading)
      : await runInSlices(pgnPage(text, name, reading), () => false);
  await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(html));
  const buttons = file.scheme === 'file' ? ['Open in Browser'] : [];
  void showInfo(`The page was saved as ${nameOf(file)}.`, ...buttons).then(
    (open) => void (open && vscode.env.openExternal(file)),
  );
}

function askWhere(source: vscode.Uri, name: string): Thenable<vscode.Uri | undefined> {
  const folder =
    source.scheme === 'untitled' ? vscode.workspace.workspaceFolders?.[0]?.uri : vscode.Uri.joinPath(source, '..');
  const defaultUri = folder && vscode.Uri.joinPath(folder, `${name}.html`);
  return vscode.window.showSaveDialog({ title: 'Export as HTML', defaultUri, filters: { 'Web page': ['html'] } });
}
