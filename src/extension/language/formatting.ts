import * as vscode from 'vscode';
import { followAnchors } from '../../language/anchors';
import { inBackground, MERGED_EDITS } from '../../language/document';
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
    if (result && result.edits.length >= MERGED_EDITS / 2) keepCursor(document);
    return result && toEditorEdits(document, result.edits);
  },
};

/** VS Code splits a formatter's edits further and then merges them all, which throws the cursor into another game. */
function keepCursor(textDocument: vscode.TextDocument): void {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== textDocument) return;
  const document = documentOf(textDocument);
  const anchor = { offset: textDocument.offsetAt(editor.selection.active), lost: false };
  const following = vscode.Disposable.from(
    followAnchors(document, () => [anchor]),
    document.onDidChange(([change, ...others]) => {
      following.dispose();
      if (others.length > 0 || (change?.text.length ?? 0) < MERGED_EDITS) return;
      const position = textDocument.positionAt(anchor.offset);
      editor.selection = new vscode.Selection(position, position);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }),
  );
}
