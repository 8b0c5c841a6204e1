import * as vscode from 'vscode';
import { isEvaluated } from '../../analysis/report';
import { describeOpening, describePlayer, summaryOf } from '../../analysis/summary';
import { gameAtOffset, gamesOf } from '../../language/document-games';
import type { Range } from '../../text/edit';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { showInfo } from '../notify';
import { currentReport, onDidChangeReviews, reviewsIn } from './reviews';
import type { GamePlace, Target } from './targets';

/** Lenses are asked for after every edit, so a database gets them on its first games only. */
const MOST_LENSES = 2000;

class SummaryLens extends vscode.CodeLens {
  constructor(
    readonly document: vscode.TextDocument,
    readonly offset: number,
  ) {
    super(toEditorRange(document, { start: offset, end: offset }));
  }
}

/** A span is the same object until an edit touches its game. */
const evaluated = new WeakMap<Range, boolean>();

/** Puts both players' figures above each game that is reviewed or has evaluations. */
export function registerSummaryLenses(): vscode.Disposable {
  // The vaguest selector ranks last, so a long summary never pushes a game's other lenses out of view.
  return vscode.languages.registerCodeLensProvider('*', {
    onDidChangeCodeLenses: (listener) => onDidChangeReviews(() => listener()),
    provideCodeLenses: lensesIn,
    resolveCodeLens: (lens: SummaryLens) => Object.assign(lens, { command: commandOf(lens) }),
  });
}

export function showSummary({ document, indexes: [index = 0] }: Target): void {
  const { offset, game } = gamesOf(document).gameAt(index);
  const report = currentReport(document.textDocument, offset, game);
  const summary = summaryOf(game, report).join(' ');
  if (report.white.accuracy !== undefined || report.black.accuracy !== undefined) void tellSummary(summary);
  else void offerReview(summary, { uri: document.uri, offset });
}

async function offerReview(summary: string, place: GamePlace): Promise<void> {
  if (await showInfo(summary, 'Review Game')) await vscode.commands.executeCommand('plyline.reviewGame', place);
}

/** What a finished run has to say of one game. The board shows more itself, and a notification would cover it. */
export function tellOverview(overview: string, { quiet }: Target): void {
  const isBoardShown = vscode.window.tabGroups.all.some(
    ({ activeTab }) =>
      (activeTab?.input instanceof vscode.TabInputWebview || activeTab?.input instanceof vscode.TabInputCustom) &&
      activeTab.input.viewType.includes('plyline.board'),
  );
  if (!quiet && !isBoardShown) void tellSummary(overview);
}

/** A notification with a button is shown whole, and one without is cut to a line. */
async function tellSummary(summary: string): Promise<void> {
  if (await showInfo(summary, 'Next Mistake')) await vscode.commands.executeCommand('plyline.nextMistake');
}

function lensesIn(document: vscode.TextDocument): SummaryLens[] {
  if (!vscode.workspace.getConfiguration('plyline', document).get('codeLens', true)) return [];
  const source = documentOf(document);
  const games = gamesOf(source);
  const indexes = new Set(reviewsIn(source).keys());
  for (let index = 0; index < MOST_LENSES; index++) {
    const span = games.findSpan(index);
    if (!span) break;
    if (!evaluated.has(span)) evaluated.set(span, isEvaluated(source.slice(span.start, span.end)));
    if (evaluated.get(span)) indexes.add(index);
  }
  return [...indexes].map((index) => new SummaryLens(document, games.spanAt(index).start));
}

function commandOf({ document, offset }: SummaryLens): vscode.Command {
  const placed = gameAtOffset(documentOf(document), offset);
  if (!placed) return { title: '', command: '' };
  const report = currentReport(document, placed.offset, placed.game);
  const figures = [`White ${describePlayer(report.white, true)}`, `Black ${describePlayer(report.black, true)}`];
  const place: GamePlace = { uri: document.uri.toString(), offset };
  return {
    title: [...figures, describeOpening(placed.game)].filter(Boolean).join(' · '),
    tooltip: summaryOf(placed.game, report).join('\n'),
    command: 'plyline.showSummary',
    arguments: [place],
  };
}
