import * as vscode from 'vscode';
import { stopActivities } from './activity';
import { log } from './log';

/** Runs when a file of any language opens, so it only registers things: engines start on first use. */
export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(log, vscode.commands.registerCommand('plyline.stop', stopActivities));
}

export function deactivate(): void {
  stopActivities();
}
