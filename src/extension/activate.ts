import type { MarkdownIt } from 'markdown-it';
import * as vscode from 'vscode';
import { extendMarkdownIt } from '../language/figures/markdown';
import { stopActivities } from './activity';
import { registerAnnotation } from './annotation/register';
import { registerBoard } from './board/register';
import { registerCollection } from './collection/register';
import { lettersFor } from './documents/document';
import type { Platform } from './engines/platform';
import { registerEngines } from './engines/register';
import { Engines } from './engines/service';
import { exportHtml } from './export';
import { registerFetchAndGit } from './games/register';
import { openManual, openSample } from './help';
import { registerHover } from './hover/register';
import { registerInsights } from './insights/register';
import { registerLanguage } from './language/register';
import { log } from './notify';
import { registerProgramOutput } from './program-output';
import { registerStatusBar } from './status-bar';

interface MarkdownPlugin {
  extendMarkdownIt(parser: MarkdownIt): MarkdownIt;
}

/** Runs in every window, so it only registers things: engines start on first use. */
export function activate(context: vscode.ExtensionContext, platform: Platform): MarkdownPlugin {
  // First, so that the index of games hears of an edit before any feature that reads it.
  registerLanguage(context);

  const engines = new Engines(platform);
  registerEngines(context, engines);
  const collection = registerCollection(context, platform, engines);
  registerHover(context, engines, collection);
  registerAnnotation(context, engines);
  registerBoard(context, engines, collection);
  registerInsights(context, engines, collection);
  registerFetchAndGit(context, platform);
  registerStatusBar(context, engines);
  context.subscriptions.push(
    engines,
    log,
    registerProgramOutput(),
    vscode.commands.registerCommand('plyline.exportHtml', exportHtml),
    vscode.commands.registerCommand('plyline.stop', stopActivities),
    vscode.commands.registerCommand('plyline.showLog', () => log.show()),
    vscode.commands.registerCommand('plyline.openManual', () => openManual(context)),
    vscode.commands.registerCommand('plyline.openSample', () => openSample(context)),
  );
  log.info(`Plyline ${context.extension.packageJSON.version} is active.`);
  return { extendMarkdownIt: (parser) => extendMarkdownIt(parser, () => ({ letters: lettersFor() })) };
}

export function deactivate(): void {
  stopActivities();
}
