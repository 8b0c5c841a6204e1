import type * as vscode from 'vscode';
import { watchForLargeFiles } from '../documents/active';
import { followEdits } from '../documents/games';

/** Call it before registering anything else that listens to edits: see `followEdits`. */
export function registerLanguage(context: vscode.ExtensionContext): void {
  context.subscriptions.push(followEdits(), watchForLargeFiles());
}
