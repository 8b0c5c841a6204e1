import * as vscode from 'vscode';
import { betterLineEdits } from '../../analysis/annotate/write';
import type { Assessments } from '../../analysis/assess/assess';
import { asNumbered } from '../../analysis/explain/numbering';
import { type Finding, findingsIn } from '../../analysis/findings';
import { makeNumberedLine } from '../../chess/notation/san';
import type { Game } from '../../pgn/game';
import type { Edit } from '../../text/edit';
import { applyGameEdits, ensureEditable } from '../documents/edit';
import { toEditorRange } from '../documents/ranges';
import { hasReviews, onDidChangeReviews, reviewedGames } from './reviews';

/** Not in the palette: it is how a quick fix passes the encoding guard before it edits. */
const INSERT_LINE = 'plyline.insertBetterLine';

const TYPING_PAUSE_MS = 250;

/** Shows a review's findings as diagnostics, with a quick fix that inserts the better line. */
export function registerSquiggles(selector: vscode.DocumentSelector): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('plyline-review');
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();
  const refresh = (document: vscode.TextDocument): void => {
    timers.delete(document);
    collection.set(document.uri, hasReviews(document) ? diagnosticsIn(document) : undefined);
  };
  const refreshSoon = (document: vscode.TextDocument): void => {
    clearTimeout(timers.get(document));
    timers.set(document, setTimeout(refresh, TYPING_PAUSE_MS, document));
  };
  return vscode.Disposable.from(
    collection,
    onDidChangeReviews(refresh),
    vscode.workspace.onDidChangeTextDocument(({ document }) => hasReviews(document) && refreshSoon(document)),
    vscode.languages.registerCodeActionsProvider(
      selector,
      { provideCodeActions: (document, range) => [...fixesIn(document, range)] },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    vscode.commands.registerCommand(INSERT_LINE, insertLine),
    new vscode.Disposable(() => timers.forEach(clearTimeout)),
  );
}

const known = new WeakMap<Game, { assessments: Assessments; findings: Finding[] }>();

/** Asked for at every pause in typing and every move of the cursor, and wording them is slow. */
function findingsOf(game: Game, assessments: Assessments): Finding[] {
  const entry = known.get(game);
  if (entry?.assessments === assessments) return entry.findings;
  const findings = findingsIn(game, assessments);
  known.set(game, { assessments, findings });
  return findings;
}

function diagnosticsIn(document: vscode.TextDocument): vscode.Diagnostic[] {
  return [...reviewedGames(document)].flatMap(({ offset, game, assessments }) =>
    findingsOf(game, assessments).map((finding) => toDiagnostic(document, offset, finding)),
  );
}

/** Never an error: the file is sound, however badly its game was played. */
function toDiagnostic(document: vscode.TextDocument, offset: number, finding: Finding): vscode.Diagnostic {
  const { Information, Warning } = vscode.DiagnosticSeverity;
  const severity = finding.fault?.verdict === 'inaccuracy' ? Information : Warning;
  const diagnostic = new vscode.Diagnostic(toEditorRange(document, finding, offset), finding.message, severity);
  return Object.assign(diagnostic, { source: 'Plyline review', code: finding.fault?.verdict ?? 'doubtful-glyph' });
}

function* fixesIn(document: vscode.TextDocument, range: vscode.Range): Generator<vscode.CodeAction> {
  for (const { offset, game, assessments } of reviewedGames(document, range)) {
    for (const finding of findingsOf(game, assessments)) {
      const { node, fault } = finding;
      if (!fault || !toEditorRange(document, finding, offset).intersection(range)) continue;
      const edits = betterLineEdits(game, node, fault.better);
      if (edits.length === 0) continue;
      const title = `Insert the better line: ${makeNumberedLine(asNumbered(game, node), fault.better)}`;
      const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      fix.diagnostics = [toDiagnostic(document, offset, finding)];
      fix.isPreferred = true;
      fix.command = {
        title,
        command: INSERT_LINE,
        arguments: [document.uri.toString(), document.version, offset, edits],
      };
      yield fix;
    }
  }
}

async function insertLine(uri: string, version: number, offset: number, edits: readonly Edit[]): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if ((await ensureEditable(document)) && document.version === version) await applyGameEdits(document, offset, edits);
}
