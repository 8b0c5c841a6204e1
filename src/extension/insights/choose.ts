// Asks whose games to look at, and gathers them.

import * as vscode from 'vscode';
import type { Whose } from '../../analysis/players';
import { listOfNames, type Player, type Roster } from '../../analysis/roster';
import type { Collection } from '../../collection/collection';
import type { GameSource } from '../../collection/insights/reviews';
import type { SavedTab } from '../../collection/insights/saved-tab';
import { rosterOfText } from '../../collection/players';
import { wholeText } from '../../language/document';
import { gamesOf, readAllAhead } from '../../language/document-games';
import { escapeIcons } from '../../text/escape';
import { runInSlices } from '../../text/steps';
import { counted } from '../../text/words';
import { activeEditor } from '../documents/active';
import { documentOf, nameOf } from '../documents/document';
import { showInfo } from '../notify';

/** Whose games, and how to get them as they are now. With no player, everybody's. */
export interface Subject extends Whose {
  /** The URI of the one file that is meant. Absent for the workspace. */
  readonly file?: string;
  games(): Promise<GameSource[]>;
}

/** The workspace, or one file. */
interface Scope extends Pick<Subject, 'file'> {
  readonly name: string;
  players(search: string): Promise<Player[]>;
  /** It may give more than the player's. */
  games(whose: Whose): Promise<GameSource[]>;
}

type PlayerItem = vscode.QuickPickItem & Whose;

/** Typing finds the others. */
const PLAYERS_LISTED = 200;

function workspaceScope(collection: Collection): Scope {
  return {
    name: 'the workspace',
    players: (search) => collection.players(search, PLAYERS_LISTED),
    games: async (whose) => (await collection.games(whose)).map(({ uri, ...game }) => ({ file: uri, ...game })),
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
  let roster: Thenable<Roster | undefined> | undefined;
  const players = async (search: string): Promise<Player[]> => {
    roster ??= vscode.workspace
      .openTextDocument(uri)
      .then(documentOf)
      .then((document) => runInSlices(rosterOfText(wholeText(document), document), () => false));
    return (await roster)?.players(search, PLAYERS_LISTED) ?? [];
  };
  return { name: nameOf(uri), file: uri.toString(), games, players };
}

const subjectIn = (scope: Scope, { player, names }: Whose): Subject => ({
  player,
  names,
  file: scope.file,
  games: () => scope.games({ player, names }),
});

export const subjectOf = (tab: SavedTab, collection: Collection): Subject =>
  subjectIn(tab.file ? fileScope(vscode.Uri.parse(tab.file)) : workspaceScope(collection), tab);

/** A menu names a file. Otherwise the workspace is meant, unless the games in hand lie outside it. */
function scopeOf(argument: unknown, collection: Collection): Scope {
  if (argument instanceof vscode.Uri) return fileScope(argument);
  const active = activeEditor()?.document;
  const isOutside = active?.languageId === 'pgn' && !vscode.workspace.getWorkspaceFolder(active.uri);
  return isOutside ? fileScope(active.uri) : workspaceScope(collection);
}

function itemsOf(players: readonly Player[]): PlayerItem[] {
  return players.map(({ name, names, games }) => ({
    label: escapeIcons(name),
    description: counted(games, 'game'),
    detail:
      names.length > 1 ? escapeIcons(`Also as ${listOfNames(names.filter((other) => other !== name))}`) : undefined,
    // The list is already what was typed for, and the editor's own filter knows no other spellings.
    alwaysShow: true,
    player: name,
    names,
  }));
}

/** `extras` come first, until a name is typed. Absent if the user gives up, or there is nothing to choose from. */
export async function chooseSubject(
  argument: unknown,
  collection: Collection,
  title: string,
  extras: readonly PlayerItem[] = [],
): Promise<Subject | undefined> {
  const { uri, player } = (argument ?? {}) as { uri?: unknown; player?: unknown };
  // Whoever has just typed their name to fetch their games is not asked for it again.
  if (uri instanceof vscode.Uri && typeof player === 'string')
    return subjectIn(fileScope(uri), { player, names: [player] });
  const scope = scopeOf(argument, collection);
  const picker = vscode.window.createQuickPick<PlayerItem>();
  const list = async (search: string): Promise<void> => {
    const players = await scope.players(search);
    if (picker.value !== search) return;
    const items = search ? [...itemsOf(players), ...extras] : [...extras, ...itemsOf(players)];
    Object.assign(picker, { items, busy: false });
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
  return item && subjectIn(scope, item);
}
