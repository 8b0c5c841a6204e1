import * as vscode from 'vscode';
import type { Board, Target, WantedLine } from '../../board/board';
import { parseSavedState, type SavedDraft } from '../../board/saved-state';
import { parsePositionText } from '../../chess/fen/position-text';
import { currentPosition } from '../../chess/history';
import { gamesOf, readAllAhead } from '../../language/document-games';
import { locate } from '../../language/locate';
import { isPlace } from '../annotation/targets';
import { documentOf } from '../documents/document';
import { showError, showWarning } from '../notify';
import type { Services } from '../services';
import { FileBoards } from './file-boards';
import { BoardPanel, showPage, VIEW_TYPE } from './panel';
import { askDepth, askPosition } from './questions';

/** The commands' optional argument. A menu passes a `Uri` instead, which means the cursor. */
interface Argument {
  readonly uri?: unknown;
  readonly offset?: unknown;
  readonly position?: unknown;
  /** For a drill: whether to ask what is not due as well. */
  readonly all?: unknown;
  readonly line?: WantedLine;
}

type Choice = Target | { readonly error: string } | undefined;

async function chooseAt(textDocument: vscode.TextDocument, offset: number): Promise<Choice> {
  const document = documentOf(textDocument);
  await readAllAhead(document, offset);
  const found = locate(document, offset);
  if (!found || 'error' in found) return found;
  return { start: found.start, moves: found.moves, text: { document, version: document.version, found } };
}

/** The start of the first game that has moves. */
async function chooseAnyGame(textDocument: vscode.TextDocument): Promise<Target | undefined> {
  const document = documentOf(textDocument);
  await readAllAhead(document, 0);
  const games = gamesOf(document);
  for (let index = 0; games.findSpan(index); index++) {
    const { game, offset } = games.gameAt(index);
    const { start } = game;
    if (!start || game.mainLine.moves.length === 0) continue;
    const range = { start: offset, end: offset };
    const found = { start, moves: [], range, warnings: [], game: { game, offset, index } };
    return { start, moves: [], text: { document, version: document.version, found } };
  }
  return undefined;
}

async function choose(argument: Argument | undefined, editor: vscode.TextEditor | undefined): Promise<Choice> {
  if (typeof argument?.position === 'string') return parsePositionText(argument.position);
  if (isPlace(argument)) {
    return chooseAt(await vscode.workspace.openTextDocument(vscode.Uri.parse(argument.uri)), argument.offset);
  }
  return editor && chooseAt(editor.document, editor.document.offsetAt(editor.selection.active));
}

export function registerBoard(services: Services): void {
  const { context, engines } = services;
  let open: BoardPanel | undefined;
  /** Unsaved comments wait for the next board when this one is closed. */
  let drafts: readonly SavedDraft[] = [];
  const files = new FileBoards(services);
  const textEditor = () => (open?.panel.active || files.active ? undefined : vscode.window.activeTextEditor);

  function adopt(panel: vscode.WebviewPanel, state?: unknown): BoardPanel {
    // After a reload a hidden board is revived only when it is shown, and by then another may have been opened.
    open?.panel.dispose();
    const saved = parseSavedState(state);
    const adopted = new BoardPanel(panel, services, saved, [...drafts, ...(saved?.drafts ?? [])]);
    panel.onDidDispose(() => {
      drafts = adopted.board.drafts;
      if (open === adopted) open = undefined;
    });
    showPage(panel, context.extensionUri);
    open = adopted;
    return adopted;
  }

  async function reveal(target: Target | undefined, moveCursor: boolean): Promise<{ board: Board }> {
    const own = files.active;
    if (own && (!target || target.text?.document === own.document)) {
      if (target) await own.board.show(target, moveCursor);
      return own;
    }
    const options = { retainContextWhenHidden: true };
    // A board that is hidden behind the text in hand would cover it.
    const covers = open?.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    open?.panel.reveal(covers ? vscode.ViewColumn.Beside : undefined);
    const shown =
      open ?? adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Analysis Board', vscode.ViewColumn.Beside, options));
    if (target) await shown.board.show(target, moveCursor);
    return shown;
  }

  async function openBoard(argument?: Argument): Promise<void> {
    const choice = await choose(argument, textEditor());
    if (choice && 'error' in choice) void showWarning(choice.error);
    const target = choice && 'error' in choice ? undefined : choice;
    const { board } = await reveal(target, isPlace(argument));
    if (target && argument?.line) await board.showLine(argument.line);
  }

  /** The argument may name a file and nothing more. */
  async function drill(argument?: Argument): Promise<void> {
    const editor = textEditor();
    const uri =
      argument instanceof vscode.Uri ? argument.toString() : (argument?.uri ?? editor?.document.uri.toString());
    const document =
      typeof uri === 'string' ? await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)) : undefined;
    const choice = document && (await chooseAnyGame(document));
    if (document && !choice) return void showWarning('This file has no puzzles and no repertoire to drill.');
    await (await reveal(choice, false)).board.receive({ type: 'drill', all: argument?.all === true });
  }

  async function searchToDepth(argument?: Argument): Promise<void> {
    const editor = textEditor();
    let choice = await choose(argument, editor);
    const onBoard = choice || editor ? undefined : await (files.active ?? open)?.board.position();
    if (!onBoard) choice ??= await askPosition().then((text) => (text ? parsePositionText(text) : undefined));
    if (choice && 'error' in choice) return void showError(choice.error);
    const position = choice ? currentPosition(choice) : onBoard;
    const depth = position && (await askDepth(position, engines.algorithm()));
    if (depth === undefined) return;
    await (await reveal(choice, isPlace(argument))).board.searchToDepth(depth);
  }

  context.subscriptions.push(
    files,
    vscode.commands.registerCommand('plyline.openBoard', openBoard),
    vscode.commands.registerCommand('plyline.drill', drill),
    vscode.commands.registerCommand('plyline.searchToDepth', searchToDepth),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, state) => void adopt(panel, state),
    }),
  );
}
