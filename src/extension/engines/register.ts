import * as vscode from 'vscode';
import { registerSuites } from '../suites/register';
import { selectAlgorithm } from './select-algorithm';
import { selectEngine } from './select-engine';
import type { Engines } from './service';

export function registerEngines(context: vscode.ExtensionContext, engines: Engines): void {
  context.subscriptions.push(
    vscode.commands.registerCommand('plyline.selectEngine', () => selectEngine(engines)),
    vscode.commands.registerCommand('plyline.selectAlgorithm', () => selectAlgorithm(engines.settings)),
  );
  void vscode.commands.executeCommand('setContext', 'plyline.isInBrowser', !engines.platform.programs);
  registerSuites(context, engines);
}
