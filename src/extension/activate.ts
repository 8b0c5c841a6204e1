import type { MarkdownIt } from 'markdown-it';
import * as vscode from 'vscode';
import { extendMarkdownIt } from '../language/figures/markdown';
import { stopActivities } from './activity';
import { registerAnnotation } from './annotation/register';
import { registerBoard } from './board/register';
import { registerCollection } from './collection/register';
import { WorkspaceCollection } from './collection/service';
import { lettersFor } from './documents/document';
import type { Platform } from './engines/platform';
import { selectAlgorithm } from './engines/select-algorithm';
import { selectEngine } from './engines/select-engine';
import { Engines } from './engines/service';
import { exportHtml } from './export';
import { openManual, openSample } from './help';
import { registerHover } from './hover/register';
import { registerInsights } from './insights/register';
import { registerLanguage } from './language/register';
import { log } from './notify';
import { registerProgramOutput } from './program-output';
import { registerStatusBar } from './status-bar';
import { registerSuites } from './suites/register';

interface MarkdownPlugin {
  extendMarkdownIt(parser: MarkdownIt): MarkdownIt;
}

/** Runs in every window, so it only registers things: engines start on first use. */
export function activate(context: vscode.ExtensionContext, platform: Platform): MarkdownPlugin {
  // First, so that the index of games hears of an edit before any feature that reads it.
  registerLanguage(context);

  const engines = new Engines(platform);
  const services = { context, engines, collection: new WorkspaceCollection(platform) };
  void vscode.commands.executeCommand('setContext', 'plyline.isInBrowser', !platform.programs);
  registerSuites(context, engines);
  registerCollection(services);
  registerHover(services);
  registerAnnotation(context, engines);
  registerBoard(services);
  registerInsights(services);
  registerStatusBar(context, engines);
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    engines,
    log,
    registerProgramOutput(),
    registerCommand('plyline.selectEngine', () => selectEngine(engines)),
    registerCommand('plyline.selectAlgorithm', () => selectAlgorithm(engines.settings)),
    registerCommand('plyline.exportHtml', exportHtml),
    registerCommand('plyline.stop', stopActivities),
    registerCommand('plyline.showLog', () => log.show()),
    registerCommand('plyline.openManual', () => openManual(context)),
    registerCommand('plyline.openSample', () => openSample(context)),
    // These are loaded when first used, so that none slows the start of a window.
    registerCommand('plyline.fetchGames', async () => (await import('./games/fetch')).fetchIntoFile(context, platform)),
    registerCommand('plyline.mergeConflicts', async () => (await import('./games/git')).mergeConflicts()),
    registerCommand('plyline.setUpGit', async () => (await import('./games/git')).setUpGit(platform)),
  );
  log.info(`Plyline ${context.extension.packageJSON.version} is active.`);
  return { extendMarkdownIt: (parser) => extendMarkdownIt(parser, () => ({ letters: lettersFor() })) };
}

export function deactivate(): void {
  stopActivities();
}
