import * as vscode from 'vscode';
import type { Engines } from '../engines/service';
import { annotateGames } from './annotate';
import { registerHints } from './hints';
import { goToMistake } from './mistakes';
import { askForRun } from './options';
import { removeAnnotations } from './remove';
import { reviewGames } from './review';
import { clearReviews, hasReviews, keepReviewsIn, onDidChangeReviews } from './reviews';
import { registerSquiggles } from './squiggles';
import { registerSummaryLenses, showSummary } from './summary';
import { allGames, chosenGames, type Target } from './targets';

const GAME_DOCUMENTS: vscode.DocumentSelector = ['pgn', 'markdown', 'plaintext', { scheme: 'untitled' }];

export function registerAnnotation(context: vscode.ExtensionContext, engines: Engines): void {
  const annotate = (target: Target): Promise<void> => annotateGames(target, engines);
  context.subscriptions.push(
    onGames('plyline.annotateGame', chosenGames, annotate),
    onGames('plyline.annotateSelection', chosenGames, annotate),
    onGames('plyline.annotateFile', allGames, annotate),
    onGames('plyline.annotateWithOptions', chosenGames, async (target) => {
      const run = await askForRun(target);
      if (run) await annotateGames(run.target, engines, run.choices);
    }),
    onGames('plyline.reviewGame', chosenGames, (target) => reviewGames(target, engines)),
    onGames('plyline.showSummary', chosenGames, showSummary),
    vscode.commands.registerCommand('plyline.removeAnnotations', removeAnnotations),
    vscode.commands.registerCommand('plyline.nextMistake', () => goToMistake(1)),
    vscode.commands.registerCommand('plyline.previousMistake', () => goToMistake(-1)),
    vscode.commands.registerTextEditorCommand('plyline.clearReview', ({ document }) => clearReviews(document)),
    registerHints(GAME_DOCUMENTS),
    registerSquiggles(GAME_DOCUMENTS),
    registerSummaryLenses(),
    // A change of language is reported as a close too.
    vscode.workspace.onDidCloseTextDocument((document) => document.isClosed && clearReviews(document)),
    vscode.window.onDidChangeActiveTextEditor(updateReviewContext),
    onDidChangeReviews(updateReviewContext),
    // Last, so that every view hears of the reviews that come back.
    keepReviewsIn(context.workspaceState, engines.platform.reviewFolder),
  );
}

function onGames(
  command: string,
  find: (argument?: unknown) => Promise<Target | undefined>,
  act: (target: Target) => Promise<void> | void,
): vscode.Disposable {
  return vscode.commands.registerCommand(command, async (argument?: unknown) => {
    const target = await find(argument);
    if (target) await act(target);
  });
}

function updateReviewContext(): void {
  const document = vscode.window.activeTextEditor?.document;
  const hasReview = document !== undefined && hasReviews(document);
  void vscode.commands.executeCommand('setContext', 'plyline.hasReview', hasReview);
}
