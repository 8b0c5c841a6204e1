import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { readGameAt } from '../../language/document-games';
import { fixesFor } from '../../pgn/repair/quick-fixes';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { ensureEditable } from '../documents/edit';
import { misreadingOf } from '../documents/encoding';
import { toEditorEdits } from '../documents/ranges';
import { DIAGNOSTIC_SOURCE } from './diagnostics';

/** A selection of the whole file would otherwise start a search for each of its problems. */
const MAX_PROBLEMS = 5;

export const quickFixProvider: vscode.CodeActionProvider = {
  async provideCodeActions(document, _range, context, token) {
    const diagnostics = context.diagnostics.filter(({ source }) => source === DIAGNOSTIC_SOURCE).slice(0, MAX_PROBLEMS);
    if (diagnostics.length === 0) return [];
    // The light bulb asks at every move of the cursor, which is no time for a notification.
    const isAsked = context.triggerKind === vscode.CodeActionTriggerKind.Invoke;
    const isEditable = isAsked ? await ensureEditable(document) : !(await misreadingOf(document));
    return isEditable ? inBackground(document, actionsFor(document, diagnostics), token) : [];
  },
};

function* actionsFor(
  document: vscode.TextDocument,
  diagnostics: readonly vscode.Diagnostic[],
): Steps<vscode.CodeAction[]> {
  const actions: vscode.CodeAction[] = [];
  for (const diagnostic of diagnostics) {
    // A diagnostic lags behind the text, so the problem is looked up again.
    const at = document.offsetAt(diagnostic.range.start);
    const found = yield* readGameAt(documentOf(document), at);
    const problem = found?.game.problems.find(
      ({ code, start }) => code === diagnostic.code && found.offset + start === at,
    );
    if (!found || !problem) continue;
    for (const { title, edits } of yield* fixesFor(found.game, problem)) {
      if (actions.some((action) => action.title === title)) continue;
      const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      action.diagnostics = [diagnostic];
      action.edit = new vscode.WorkspaceEdit();
      action.edit.set(document.uri, toEditorEdits(document, edits, found.offset));
      actions.push(action);
    }
  }
  return actions;
}
