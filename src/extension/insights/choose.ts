// Asks whose games to look at, and gathers them.

import * as vscode from 'vscode';
import type { Collection, Player } from '../../collection/collection';
import { type GameSource, playersIn } from '../../collection/insights/reviews';
import { gamesOf, readAllAhead } from '../../language/document-games';
import { escapeIcons } from '../../text/escape';
import { runInSlices } from '../../text/steps';
import { counted } from '../../text/words';
import { documentOf, nameOf } from '../documents/document';
import { showInfo } from '../notify';

/** Whose games, and how to get them as they are now. With no player, everybody's. */
export interface Subject {
  readonly player?: string;
  games(): Promise<GameSource[]>;
}

/** The workspace, or one file. */
interface Scope {
  readonly name: string;
  players(search: string): Promise<Player[]>;
  /** It may give more than the player's. */
  games(player: string | undefined): Promise<GameSource[]>;
}

type PlayerItem = vscode.QuickPickItem & Pick<Subject, 'player'>;

/** Typing finds the others. */
const PLAYERS_LISTED = 200;

function workspaceScope(collection: Collection): Scope {
  return {
    name: 'the workspace',
    players: (search) => collection.players(search, PLAYERS_LISTED),
    games: async (player) => (await collection.games({ player })).map(({ uri, ...game }) => ({ file: uri, ...game })),
  };
}

function fileScope(uri: vscode.Uri): Scope {
  const games = async (): Promise<GameSource[]> => {
    const document = documentOf(await vscode.workspace.openTextDocument(uri));
    await readAllAhead(document, 0);
    const found = gamesOf(document);
    return Array.from({ length: found.count }, (_, index) => {
      const { start, end } = found.spanAt(index);
      const { line, character } = document.textDocument.positionAt(start);
      return { file: document.uri, line: line + 1, column: character + 1, text: document.slice(start, end) };
    });
  };
  const players = games().then((all) => runInSlices(playersIn(all.map(({ text }) => text)), () => false));
  return { name: nameOf(uri), games, players: async () => (await players) ?? [] };
}

/** A menu names a file. Otherwise the workspace is meant, unless the games in hand lie outside it. */
function scopeOf(argument: unknown, collection: Collection): Scope {
  if (argument instanceof vscode.Uri) return fileScope(argument);
  const active = vscode.window.activeTextEditor?.document;
  const isOutside = active?.languageId === 'pgn' && !vscode.workspace.getWorkspaceFolder(active.uri);
  return isOutside ? fileScope(active.uri) : workspaceScope(collection);
}

function itemsOf(players: readonly Player[], extras: readonly PlayerItem[]): PlayerItem[] {
  const items = players.map(({ name, games }) => ({
    label: escapeIcons(name),
    description: counted(games, 'game'),
    player: name,
  }));
  return [...items, ...extras];
}

/** `extras` follow the players. Absent if the user gives up, or there is nothing to choose from. */
export async function chooseSubject(
  argument: unknown,
  collection: Collection,
  title: string,
  extras: readonly PlayerItem[] = [],
): Promise<Subject | undefined> {
  const scope = scopeOf(argument, collection);
  const picker = vscode.window.createQuickPick<PlayerItem>();
  const list = async (search: string): Promise<void> => {
    const players = await scope.players(search);
    if (picker.value !== search) return;
    Object.assign(picker, { items: itemsOf(players, extras), busy: false });
    if (picker.items.length > 0 || search) return;
    picker.hide();
    void showInfo(`No game in ${scope.name} names its players. They go in the White and Black tags.`);
  };
  const item = await new Promise<PlayerItem | undefined>((resolve, reject) => {
    Object.assign(picker, { title, placeholder: `A player in ${scope.name}`, busy: true });
    picker.onDidChangeValue((search) => list(search).catch(reject));
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
    list('').catch(reject);
  }).finally(() => picker.dispose());
  return item && { player: item.player, games: () => scope.games(item.player) };
}
