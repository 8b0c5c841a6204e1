import * as vscode from 'vscode';
import { extendMarkdownIt } from '../language/figures/markdown';
import { stopActivities } from './activity';
import { registerAnnotation } from './annotation/register';
import { registerBoard } from './board/register';
import type { Platform } from './engines/platform';
import { registerEngines } from './engines/register';
import { Engines } from './engines/service';
import { registerHover } from './hover/register';
import { registerLanguage } from './language/register';
import { log } from './notify';
import { openSample } from './sample';
import { registerStatusBar } from './status-bar';

/** Runs when a file of any language opens, so it only registers things: engines start on first use. */
export function activate(
  context: vscode.ExtensionContext,
  platform: Platform,
): { extendMarkdownIt: typeof extendMarkdownIt } {
  // First, so that the index of games hears of an edit before any feature that reads it.
  registerLanguage(context);

  const engines = new Engines(platform);
  registerEngines(context, engines);
  registerHover(context, engines);
  registerAnnotation(context, engines);
  registerBoard(context, engines);
  registerStatusBar(context, engines);
  context.subscriptions.push(
    engines,
    log,
    vscode.commands.registerCommand('plyline.stop', stopActivities),
    vscode.commands.registerCommand('plyline.showLog', () => log.show()),
    vscode.commands.registerCommand('plyline.openSample', () => openSample(context)),
  );
  log.info(`Plyline ${context.extension.packageJSON.version} is active.`);
  return { extendMarkdownIt };
}

export function deactivate(): void {
  stopActivities();
}
