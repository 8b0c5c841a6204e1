import * as vscode from 'vscode';
import { isChecked, problemsIn } from '../../language/problems';
import type { Problem } from '../../pgn/game';
import { Debouncer } from '../../text/debouncer';
import { documentOf, LETTERS_SETTING } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { log } from '../notify';

export const DIAGNOSTIC_SOURCE = 'Plyline';

const TYPING_PAUSE_MS = 250;

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** Keeps the Problems panel up to date for each open PGN, FEN, EPD and Markdown file. */
export function registerDiagnostics(): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('plyline.reader');

  const publish = async (document: vscode.TextDocument): Promise<void> => {
    const problems = await problemsIn(documentOf(document));
    const diagnostics = problems?.map((problem) => toDiagnostic(document, problem));
    if (diagnostics) collection.set(document.uri, diagnostics);
  };
  const checks = new Debouncer(
    (document: vscode.TextDocument) => publish(document).catch((error) => log.error(error)),
    TYPING_PAUSE_MS,
  );
  const schedule = (document: vscode.TextDocument, delayMs?: number): void => {
    // The old side of a diff is not the user's to fix.
    if (isChecked(documentOf(document)) && document.uri.scheme !== 'git') checks.schedule(document, delayMs);
  };
  const forget = (document: vscode.TextDocument): void => {
    checks.cancel(document);
    if (collection.has(document.uri)) collection.delete(document.uri);
  };
  const checkAll = (): void => {
    for (const document of vscode.workspace.textDocuments) schedule(document, 0);
  };

  checkAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(LETTERS_SETTING) && checkAll()),
    vscode.workspace.onDidOpenTextDocument((document) => schedule(document, 0)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => schedule(document)),
    vscode.workspace.onDidCloseTextDocument(forget),
    checks,
    collection,
  );
}

function toDiagnostic(document: vscode.TextDocument, problem: Problem): vscode.Diagnostic {
  const { message, severity, code } = problem;
  const diagnostic = new vscode.Diagnostic(toEditorRange(document, problem), message, SEVERITIES[severity]);
  return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code });
}
