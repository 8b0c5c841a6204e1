import * as vscode from 'vscode';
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
    return result && toEditorEdits(document, result.edits);
  },
};
