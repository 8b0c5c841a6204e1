import * as vscode from 'vscode';
import { placeOf, positionOf } from '../../board/place';
import { parseSavedState } from '../../board/saved-state';
import { parsePositionText } from '../../chess/fen/position-text';
import type { Position } from '../../chess/position';
import { readAllAhead } from '../documents/background';
import type { Engines } from '../engines/service';
import { locate } from '../locate';
import { showError, showWarning } from '../notify';
import { BoardPanel, VIEW_TYPE } from './panel';
import { askDepth, askPosition } from './questions';

/** The commands' optional argument. A menu passes a `Uri` instead, which means the cursor. */
interface Target {
  readonly uri?: unknown;
  readonly offset?: unknown;
  readonly position?: unknown;
}

/** A position, and how to put it on the board. */
type Choice = { readonly position: Position; readonly show: (board: BoardPanel) => void } | { readonly error: string };

function chooseText(text: string): Choice {
  const read = parsePositionText(text);
  if ('error' in read) return read;
  const place = placeOf(read.start, read.moves);
  return { position: positionOf(place), show: ({ link }) => link.showAlone(place) };
}

async function chooseAt(document: vscode.TextDocument, offset: number): Promise<Choice | undefined> {
  await readAllAhead(document, document.positionAt(offset));
  const found = locate(document, offset);
  if (!found || 'error' in found) return found;
  const { version } = document;
  const place = placeOf(found.start, found.moves);
  // If the text changed while a question was open, the ranges are stale but the position is still the one meant.
  const show = ({ link }: BoardPanel) =>
    document.version === version ? link.show(document, found) : link.showAlone(place);
  return { position: positionOf(place), show };
}

async function choose(target: Target | undefined, board: BoardPanel | undefined): Promise<Choice | undefined> {
  if (typeof target?.position === 'string') return chooseText(target.position);
  if (typeof target?.uri === 'string' && typeof target.offset === 'number') {
    return chooseAt(await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri)), target.offset);
  }
  const editor = board?.panel.active ? undefined : vscode.window.activeTextEditor;
  if (editor) return chooseAt(editor.document, editor.document.offsetAt(editor.selection.active));
  return board && { position: positionOf(board.session.place), show: () => {} };
}

export function registerBoard(context: vscode.ExtensionContext, engines: Engines): void {
  let board: BoardPanel | undefined;

  function adopt(panel: vscode.WebviewPanel, state?: unknown): BoardPanel {
    // After a reload a hidden board is revived only when it is shown, and by then another may have been opened.
    board?.panel.dispose();
    const adopted = new BoardPanel(panel, context.extensionUri, engines, parseSavedState(state));
    panel.onDidDispose(() => {
      if (board === adopted) board = undefined;
    });
    board = adopted;
    return adopted;
  }

  async function reveal(choice: Choice | undefined): Promise<BoardPanel> {
    const options = { retainContextWhenHidden: true };
    // A board that is hidden behind the text in hand would cover it.
    const covers = board?.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    board?.panel.reveal(covers ? vscode.ViewColumn.Beside : undefined);
    const shown =
      board ?? adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Analysis Board', vscode.ViewColumn.Beside, options));
    await shown.restored;
    shown.link.catchUp();
    if (choice && 'show' in choice) choice.show(shown);
    return shown;
  }

  async function openBoard(target?: Target): Promise<void> {
    const choice = await choose(target, board);
    if (choice && 'error' in choice) void showWarning(choice.error);
    await reveal(choice);
  }

  async function searchToDepth(target?: Target): Promise<void> {
    const choice =
      (await choose(target, board)) ?? (await askPosition().then((text) => (text ? chooseText(text) : undefined)));
    if (!choice) return;
    if ('error' in choice) return void showError(choice.error);
    const depth = await askDepth(choice.position, engines.algorithm());
    if (depth === undefined) return;
    (await reveal(choice)).searchToDepth(depth);
  }

  context.subscriptions.push(
    vscode.commands.registerCommand('plyline.openBoard', openBoard),
    vscode.commands.registerCommand('plyline.searchToDepth', searchToDepth),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel, state) => adopt(panel, state).restored,
    }),
  );
}
