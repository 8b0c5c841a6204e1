import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { cursorAfter, formatGames, withoutStall } from '../../language/formatting';
import { usableWidth } from '../../pgn/edit/wrap';
import { type Edit, growthOf } from '../../text/edit';
import { counted } from '../../text/words';
import { documentOf } from '../documents/document';
import { warnIfMisread } from '../documents/encoding';
import { showOffset, toEditorEdits } from '../documents/ranges';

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
    if (!result?.edits.length) return result && [];
    keepCursor(document, result.edits);
    return toEditorEdits(document, withoutStall(documentOf(document), result.edits));
  },
};

/** VS Code puts a cursor that lies inside one of the edits at that edit's end, which is in another game. */
function keepCursor(textDocument: vscode.TextDocument, edits: readonly Edit[]): void {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== textDocument || !editor.selection.isEmpty) return;
  const document = documentOf(textDocument);
  const cursor = textDocument.offsetAt(editor.selection.active);
  const offset = cursorAfter(document, edits, cursor);
  const following = document.onDidChange((changes) => {
    following.dispose();
    const isInside = changes.some(({ start, end }) => start < cursor && cursor < end);
    if (isInside && growthOf(changes) === growthOf(edits)) showOffset(editor, offset);
  });
}
