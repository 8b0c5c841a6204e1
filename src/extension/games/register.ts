import * as vscode from 'vscode';
import type { Platform } from '../engines/platform';

/** Each command is loaded when it is first used, so that none slows the start of a window. */
export function registerFetchAndGit(context: vscode.ExtensionContext, platform: Platform): void {
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    registerCommand('plyline.fetchGames', async () => (await import('./fetch')).fetchIntoFile(context, platform)),
    registerCommand('plyline.mergeConflicts', async () => (await import('./git')).mergeConflicts()),
    registerCommand('plyline.setUpGit', async () => (await import('./git')).setUpGit(platform)),
  );
}
