import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { fixesAt } from '../../language/problems';
import type { ProblemCode } from '../../pgn/game';
import type { Steps } from '../../text/steps';
import { documentOf, LETTERS_SETTING } from '../documents/document';
import { misreadingOf, warnIfMisread } from '../documents/encoding';
import { toEditorEdits } from '../documents/ranges';
import { DIAGNOSTIC_SOURCE } from './diagnostics';

/** A selection of the whole file would otherwise start a search for each of its problems. */
const MAX_PROBLEMS = 5;

/** For the problems that no edit at their place can solve. */
const COMMANDS: Partial<Record<ProblemCode, vscode.Command>> = {
  json: { title: 'Convert to Standard PGN', command: 'plyline.convert' },
  'conflict-marker': { title: 'Merge Conflicts by Moves', command: 'plyline.mergeConflicts' },
  'ambiguous-letters': {
    title: 'Choose the language of the piece letters',
    command: 'workbench.action.openSettings',
    arguments: [LETTERS_SETTING],
  },
};

export const quickFixProvider: vscode.CodeActionProvider = {
  async provideCodeActions(document, _range, context, token) {
    const diagnostics = context.diagnostics.filter(({ source }) => source === DIAGNOSTIC_SOURCE).slice(0, MAX_PROBLEMS);
    if (diagnostics.length === 0) return [];
    // The light bulb asks at every move of the cursor, which is no time for a notification.
    const isAsked = context.triggerKind === vscode.CodeActionTriggerKind.Invoke;
    const isMisread = await (isAsked ? warnIfMisread(document) : misreadingOf(document));
    return isMisread ? [] : inBackground(document, actionsFor(document, diagnostics), token);
  },
};

function* actionsFor(
  document: vscode.TextDocument,
  diagnostics: readonly vscode.Diagnostic[],
): Steps<vscode.CodeAction[]> {
  const actions: vscode.CodeAction[] = [];
  for (const diagnostic of diagnostics) {
    const command = COMMANDS[diagnostic.code as ProblemCode];
    if (command) actions.push({ title: command.title, kind: vscode.CodeActionKind.QuickFix, command });
    const at = document.offsetAt(diagnostic.range.start);
    for (const { title, edits } of yield* fixesAt(documentOf(document), at, diagnostic.code)) {
      if (actions.some((action) => action.title === title)) continue;
      const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      action.diagnostics = [diagnostic];
      action.edit = new vscode.WorkspaceEdit();
      action.edit.set(document.uri, toEditorEdits(document, edits));
      actions.push(action);
    }
  }
  return actions;
}
