import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import type { PlacedOutline } from '../../language/outline';
import { currentOutlines } from '../../language/outline';
import type { Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';

/** Above the most that VS Code shows by default, so that it, not Plyline, tells the user of the limit. */
const MAX_FOLDS = 20_000;

export const foldingProvider: vscode.FoldingRangeProvider = {
  async provideFoldingRanges(document, _context, token) {
    const outlines = await currentOutlines(documentOf(document));
    return inBackground(document, foldsOf(document, outlines), token);
  },
};

function* foldsOf(document: vscode.TextDocument, outlines: readonly PlacedOutline[]): Steps<vscode.FoldingRange[]> {
  const folds: vscode.FoldingRange[] = [];
  const add = (range: Range, offset: number, kind?: vscode.FoldingRangeKind): void => {
    if (folds.length >= MAX_FOLDS) return;
    const { start, end } = toEditorRange(document, range, offset);
    // Folding hides whole lines, so a last line on which the game goes on stays in view.
    const rest = document.getText(new vscode.Range(end, end.translate(0, 80)));
    const lastLine = /[^\s)]/.test(rest) ? end.line - 1 : end.line;
    if (lastLine > start.line) folds.push(new vscode.FoldingRange(start.line, lastLine, kind));
  };
  for (const { offset, outline } of outlines) yield add(outline.body, offset);
  for (const { offset, outline } of outlines) {
    for (const variation of outline.variations) yield add(variation, offset);
    for (const comment of outline.longComments) yield add(comment, offset, vscode.FoldingRangeKind.Comment);
  }
  return folds;
}
