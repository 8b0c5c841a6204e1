import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import { editsBetween, formatGame } from '../../pgn/edit/format';
import { usableWidth } from '../../pgn/edit/wrap';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { ensureEditable } from '../documents/edit';
import { toEditorEdits } from '../documents/ranges';

const NOTICE_MS = 8000;

/** Formats each game that the range touches. VS Code uses it for Format Document too. */
export const formattingProvider: vscode.DocumentRangeFormattingEditProvider = {
  async provideDocumentRangeFormattingEdits(document, range, _options, token) {
    return (await ensureEditable(document)) ? inBackground(document, editsFor(document, range), token) : [];
  },
};

function* editsFor(document: vscode.TextDocument, range: vscode.Range): Steps<vscode.TextEdit[]> {
  const games = gamesOf(documentOf(document));
  const width = usableWidth(vscode.workspace.getConfiguration('plyline', document).get('format.lineWidth'));
  const lineEnd = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
  const start = document.offsetAt(range.start);
  const end = document.offsetAt(range.end);
  const edits: vscode.TextEdit[] = [];
  let leftAlone = 0;
  yield* games.scanPast(end);
  for (let index = 0, span = games.findSpan(0); span && span.start < end; span = games.findSpan(++index)) {
    yield;
    if (span.end <= start) continue;
    const { game, offset } = yield* games.read(index);
    const text = yield* formatGame(game, { width, lineEnd, isLast: !games.findSpan(index + 1) });
    if (text === undefined) leftAlone++;
    else edits.push(...toEditorEdits(document, editsBetween(game.text, text), offset));
  }
  if (leftAlone > 0) {
    const count = leftAlone === 1 ? 'one game' : `${leftAlone} games`;
    vscode.window.setStatusBarMessage(`Plyline left ${count} unformatted: see Problems`, NOTICE_MS);
  }
  return edits;
}
