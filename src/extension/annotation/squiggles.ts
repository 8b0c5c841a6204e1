import * as vscode from 'vscode';
import { betterLineEdits } from '../../analysis/annotate/write';
import { lineWriterFor } from '../../analysis/explain/numbering';
import { type Finding, findingsIn } from '../../analysis/findings';
import type { GameReview } from '../../analysis/review';
import type { Game } from '../../pgn/game';
import { Debouncer } from '../../text/debouncer';
import { type Edit, shifted } from '../../text/edit';
import { documentOf } from '../documents/document';
import { ensureEditable } from '../documents/edit';
import { toEditorRange } from '../documents/ranges';
import { hasReviews, onDidChangeReviews, reviewedGames } from './reviews';
import { onDidChangeSpoilers } from './spoilers';

/** Not in the palette: it is how a quick fix passes the encoding guard before it edits. */
const INSERT_LINE = 'plyline.insertBetterLine';

const TYPING_PAUSE_MS = 250;

/** Shows a review's findings as diagnostics, with a quick fix that inserts the better line. */
export function registerSquiggles(selector: vscode.DocumentSelector): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('plyline-review');
  const refresh = (document: vscode.TextDocument): void =>
    collection.set(document.uri, hasReviews(document) ? diagnosticsIn(document) : undefined);
  const refreshes = new Debouncer(refresh, TYPING_PAUSE_MS);
  return vscode.Disposable.from(
    collection,
    onDidChangeReviews(refresh),
    onDidChangeSpoilers(() => vscode.workspace.textDocuments.filter(hasReviews).forEach(refresh)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => hasReviews(document) && refreshes.schedule(document)),
    vscode.languages.registerCodeActionsProvider(
      selector,
      { provideCodeActions: (document, range) => [...fixesIn(document, range)] },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    vscode.commands.registerCommand(INSERT_LINE, insertLine),
    refreshes,
  );
}

const known = new WeakMap<Game, { review: GameReview; findings: Finding[] }>();

/** Asked for at every pause in typing and every move of the cursor, and wording them is slow. */
function findingsOf(game: Game, review: GameReview): Finding[] {
  const entry = known.get(game);
  if (entry?.review === review) return entry.findings;
  const findings = findingsIn(game, review);
  known.set(game, { review, findings });
  return findings;
}

function diagnosticsIn(document: vscode.TextDocument): vscode.Diagnostic[] {
  return [...reviewedGames(document)].flatMap(({ offset, game, review }) =>
    findingsOf(game, review).map((finding) => toDiagnostic(document, offset, finding)),
  );
}

/** Never an error: the file is sound, however badly its game was played. */
function toDiagnostic(document: vscode.TextDocument, offset: number, finding: Finding): vscode.Diagnostic {
  const { Information, Warning } = vscode.DiagnosticSeverity;
  const severity = finding.error?.verdict === 'inaccuracy' ? Information : Warning;
  const diagnostic = new vscode.Diagnostic(toEditorRange(document, finding, offset), finding.message, severity);
  return Object.assign(diagnostic, { source: 'Plyline review', code: finding.error?.verdict ?? 'doubtful-glyph' });
}

function* fixesIn(document: vscode.TextDocument, range: vscode.Range): Generator<vscode.CodeAction> {
  for (const { offset, game, review } of reviewedGames(document, range)) {
    for (const finding of findingsOf(game, review)) {
      const { node } = finding;
      const better = finding.error?.better;
      if (!better || !toEditorRange(document, finding, offset).intersection(range)) continue;
      const edits = betterLineEdits(game, node, better).map((edit) => shifted(edit, offset));
      if (edits.length === 0) continue;
      const title = `Insert the better line: ${lineWriterFor(game, node)(node.before, better)}`;
      const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      fix.diagnostics = [toDiagnostic(document, offset, finding)];
      fix.isPreferred = true;
      fix.command = {
        title,
        command: INSERT_LINE,
        arguments: [document.uri.toString(), document.version, edits],
      };
      yield fix;
    }
  }
}

async function insertLine(uri: string, version: number, edits: readonly Edit[]): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if ((await ensureEditable(document)) && document.version === version) await documentOf(document).apply(edits);
}
