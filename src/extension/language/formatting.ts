import * as vscode from 'vscode';
import { followAnchors } from '../../language/anchors';
import { inBackground } from '../../language/document';
import { formatGames } from '../../language/formatting';
import { usableWidth } from '../../pgn/edit/wrap';
import { counted } from '../../text/words';
import { documentOf } from '../documents/document';
import { warnIfMisread } from '../documents/encoding';
import { toEditorEdits } from '../documents/ranges';

const NOTICE_MS = 8000;

/** VS Code uses it for Format Document too. */
export const formattingProvider: vscode.DocumentRangeFormattingEditProvider = {
  async provideDocumentRangeFormattingEdits(document, { start, end }, _options, token) {
    if (await warnIfMisread(document)) return [];
    const width = usableWidth(vscode.workspace.getConfiguration('plyline', document).get('format.lineWidth'));
    const lineEnd = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
    const range = { start: document.offsetAt(start), end: document.offsetAt(end) };
    const result = await inBackground(document, formatGames(documentOf(document), range, { width, lineEnd }), token);
    if (result?.leftAlone) {
      const notice = `Plyline left ${counted(result.leftAlone, 'game')} unformatted: see Problems`;
      vscode.window.setStatusBarMessage(notice, NOTICE_MS);
    }
    if (result?.edits.length) keepCursor(document);
    return result && toEditorEdits(document, result.edits);
  },
};

/** VS Code puts a cursor that lies inside one of the edits at that edit's end, which is in another game. */
function keepCursor(textDocument: vscode.TextDocument): void {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== textDocument || !editor.selection.isEmpty) return;
  const document = documentOf(textDocument);
  const cursor = textDocument.offsetAt(editor.selection.active);
  // Formatting changes the spaces, so a cursor at the end of a word holds on to that word.
  const back = /\S/.test(document.slice(cursor, cursor + 1)) ? 0 : 1;
  const anchor = { offset: cursor - back, lost: false };
  const following = vscode.Disposable.from(
    followAnchors(document, () => [anchor]),
    document.onDidChange((changes) => {
      following.dispose();
      if (!changes.some(({ start, end }) => start < cursor && cursor < end)) return;
      const position = textDocument.positionAt(anchor.offset + back);
      editor.selection = new vscode.Selection(position, position);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }),
  );
}
