import * as vscode from 'vscode';
import { activeEditorOrExplain } from '../documents/active';
import { currentOverview } from '../documents/background';
import { escapeIcons } from '../escape';
import { showInfo } from '../notify';

interface GameItem extends vscode.QuickPickItem {
  readonly index: number;
}

export async function goToGame(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor) return;
  const { document, viewColumn } = editor;
  const overview = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Reading games' },
    () => currentOverview(document),
  );
  if (overview.length === 0) return void showInfo('There is no game in this file.');

  const items = overview.map(
    ({ summary: { title } }, index): GameItem => ({
      index,
      label: escapeIcons(`${index + 1}. ${title.name}`),
      description: escapeIcons(title.detail),
    }),
  );
  const item = await vscode.window.showQuickPick(items, {
    placeHolder: 'Go to a game by its number, players, event, date or ECO code',
    matchOnDescription: true,
  });
  // The text may have changed while the picker was open.
  const game = item && (await currentOverview(document))[item.index];
  if (!game) return;
  const start = document.positionAt(game.offset + game.summary.body.start);
  const selection = new vscode.Range(start, start);
  const shown = await vscode.window.showTextDocument(document, { viewColumn, selection });
  shown.revealRange(selection, vscode.TextEditorRevealType.AtTop);
}
