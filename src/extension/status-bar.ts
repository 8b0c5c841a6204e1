import * as vscode from 'vscode';
import { escapeIcons } from '../text/escape';
import { onDidChangeActivities, runningActivities } from './activity';
import type { Engines } from './engines/service';

const CHESS_LANGUAGES = ['pgn', 'fen', 'epd'];

/** Shows running work, which a click stops. At rest it names the engine, and only beside a chess file. */
export function registerStatusBar(context: vscode.ExtensionContext, engines: Engines): void {
  const item = vscode.window.createStatusBarItem('plyline.status', vscode.StatusBarAlignment.Right, 100);
  item.name = 'Plyline';

  function show(icon: string, text: string, tooltip: string, command: string): void {
    item.text = `$(${icon}) ${escapeIcons(text)}`;
    item.tooltip = tooltip;
    item.accessibilityInformation = { label: `${text}. ${tooltip}`, role: 'button' };
    item.command = command;
    item.show();
  }

  function update(): void {
    const [first, ...others] = runningActivities();
    if (first) {
      const text = others.length > 0 ? `${first.label} (+${others.length})` : first.label;
      show('loading~spin', text, 'Plyline: Stop Analysis', 'plyline.stop');
    } else if (CHESS_LANGUAGES.includes(vscode.window.activeTextEditor?.document.languageId ?? '')) {
      const algorithm = engines.algorithm();
      const text = algorithm === 'selective' ? engines.name : `${engines.name}: ${algorithm}`;
      const offersEngines = algorithm === 'selective' && engines.platform.programs;
      if (offersEngines) show('chip', text, 'Plyline: Select Engine', 'plyline.selectEngine');
      else show('chip', text, 'Plyline: Select Search Algorithm', 'plyline.selectAlgorithm');
    } else item.hide();
  }

  update();
  context.subscriptions.push(
    item,
    onDidChangeActivities(update),
    engines.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // This is also how a change of language is announced.
    vscode.workspace.onDidOpenTextDocument(update),
  );
}
