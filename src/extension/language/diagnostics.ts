import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { currentOutlines } from '../../language/outline';
import { checkPositionLine } from '../../language/position-list';
import type { Problem } from '../../pgn/game';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { log } from '../notify';

export const DIAGNOSTIC_SOURCE = 'Plyline';

const LANGUAGES = ['pgn', 'fen', 'epd'];
const TYPING_PAUSE_MS = 250;
/** VS Code shows no more for one file. */
const MAX_DIAGNOSTICS = 1000;

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

interface PlacedProblem {
  readonly offset: number;
  readonly problem: Problem;
}

/** Keeps the Problems panel up to date for each open PGN, FEN and EPD file. */
export function registerDiagnostics(): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('plyline.reader');
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();

  const publish = async (document: vscode.TextDocument): Promise<void> => {
    const { version, languageId } = document;
    const problems = await (languageId === 'pgn' ? gameProblems(document) : positionProblems(document));
    const isCurrent = !document.isClosed && document.version === version && document.languageId === languageId;
    if (problems && isCurrent) collection.set(document.uri, toDiagnostics(document, problems));
  };
  const schedule = (document: vscode.TextDocument, delayMs: number): void => {
    // The old side of a diff is not the user's to fix.
    if (!LANGUAGES.includes(document.languageId) || document.uri.scheme === 'git') return;
    clearTimeout(timers.get(document));
    const timer = setTimeout(() => publish(document).catch((error) => log.error(error)), delayMs);
    timers.set(document, timer);
  };
  const forget = (document: vscode.TextDocument): void => {
    clearTimeout(timers.get(document));
    if (timers.delete(document)) collection.delete(document.uri);
  };

  for (const document of vscode.workspace.textDocuments) schedule(document, 0);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => schedule(document, 0)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => schedule(document, TYPING_PAUSE_MS)),
    vscode.workspace.onDidCloseTextDocument(forget),
    new vscode.Disposable(() => [...timers.keys()].forEach(forget)),
    collection,
  );
}

async function gameProblems(document: vscode.TextDocument): Promise<PlacedProblem[]> {
  const outlines = await currentOutlines(documentOf(document));
  return outlines.flatMap(({ offset, outline }) => outline.problems.map((problem) => ({ offset, problem })));
}

/** The problems of each line at the last check, so that an edit parses only the lines it touches. */
const checkedLines = new WeakMap<vscode.TextDocument, Map<string, Problem[]>>();

function positionProblems(document: vscode.TextDocument): Promise<PlacedProblem[] | undefined> {
  function* checkLines(): Steps<PlacedProblem[]> {
    const before = checkedLines.get(document);
    const now = new Map<string, Problem[]>();
    const found: PlacedProblem[] = [];
    for (let index = 0; index < document.lineCount; index++) {
      const { text, range } = document.lineAt(index);
      const problems = before?.get(text) ?? checkPositionLine(text);
      now.set(text, problems);
      for (const problem of problems) found.push({ offset: document.offsetAt(range.start), problem });
      yield;
    }
    checkedLines.set(document, now);
    return found;
  }
  return inBackground(document, checkLines());
}

/** Where there are too many to show, errors come first. */
function toDiagnostics(document: vscode.TextDocument, problems: readonly PlacedProblem[]): vscode.Diagnostic[] {
  return Object.keys(SEVERITIES)
    .flatMap((severity) => problems.filter(({ problem }) => problem.severity === severity).slice(0, MAX_DIAGNOSTICS))
    .slice(0, MAX_DIAGNOSTICS)
    .map(({ offset, problem }) => {
      const range = toEditorRange(document, problem, offset);
      const diagnostic = new vscode.Diagnostic(range, problem.message, SEVERITIES[problem.severity]);
      diagnostic.source = DIAGNOSTIC_SOURCE;
      diagnostic.code = problem.code;
      return diagnostic;
    });
}
