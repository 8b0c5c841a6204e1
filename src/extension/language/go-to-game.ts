import * as vscode from 'vscode';
import { currentOutlines } from '../../language/outline';
import { type GameTitle, searchTitles } from '../../pgn/title';
import { escapeIcons } from '../../text/escape';
import { activeEditorOrExplain, isBoard } from '../documents/active';
import { documentOf } from '../documents/document';
import { showInfo } from '../notify';

/** A picker is sent all its items in one piece, so a long list is searched here. */
const MAX_ITEMS = 1500;

interface GameItem extends vscode.QuickPickItem {
  readonly index: number;
}

export async function goToGame(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor) return;
  const { document, viewColumn } = editor;
  const onBoard = isBoard(editor);
  const outlines = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Reading games' },
    () => currentOutlines(documentOf(document)),
  );
  if (outlines.length === 0) return void showInfo('There is no game in this file.');

  const index = await pickGame(outlines.map(({ outline }) => outline.title));
  // The text may have changed while the picker was open.
  const game = index === undefined ? undefined : (await currentOutlines(documentOf(document)))[index];
  if (!game) return;
  const start = document.positionAt(game.offset + game.outline.body.start);
  const selection = new vscode.Selection(start, start);
  if (onBoard) {
    editor.selection = selection;
    return;
  }
  const shown = await vscode.window.showTextDocument(document, { viewColumn, selection });
  shown.revealRange(selection, vscode.TextEditorRevealType.AtTop);
}

function pickGame(titles: readonly GameTitle[]): Promise<number | undefined> {
  const picker = vscode.window.createQuickPick<GameItem>();
  const list = (query: string): void => {
    const found = searchTitles(titles, query);
    picker.title = found.length > MAX_ITEMS ? `The first ${MAX_ITEMS} of ${found.length} games` : undefined;
    picker.items = found.slice(0, MAX_ITEMS).map(({ index, name, detail }) => ({
      index,
      label: escapeIcons(`${index + 1}. ${name}`),
      description: escapeIcons(detail),
      alwaysShow: true,
    }));
  };
  picker.placeholder = 'Go to a game by its number, players, result, event, date or ECO code';
  picker.matchOnDescription = true;
  picker.onDidChangeValue(list);
  list('');
  picker.show();
  return new Promise<number | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]?.index));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
