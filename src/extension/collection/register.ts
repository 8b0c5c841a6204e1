import * as vscode from 'vscode';
import { currentPosition } from '../../chess/history';
import type { Collection } from '../../collection/collection';
import { readAhead } from '../../language/document-games';
import { locateExactly } from '../../language/locate';
import type { LineColumn } from '../../text/line-column';
import { documentOf } from '../documents/document';
import type { Services } from '../services';
import { mergeGames } from './merge';
import { GAME_SCHEME } from './open';
import { useAsRepertoire } from './repertoire-files';
import { showRepertoireReport } from './report';
import type { WorkspaceCollection } from './service';

const CHESS_LANGUAGES = ['pgn', 'fen', 'epd', 'markdown', 'plaintext'];

export function registerCollection(services: Services): void {
  const { context, collection } = services;
  context.subscriptions.push(
    collection,
    showProgress(collection),
    vscode.commands.registerCommand('plyline.useAsRepertoire', useAsRepertoire),
    vscode.commands.registerCommand('plyline.checkRepertoire', (uri) => showRepertoireReport(services, false, uri)),
    vscode.commands.registerCommand('plyline.prepareForOpponent', (uri) => showRepertoireReport(services, true, uri)),
    vscode.commands.registerCommand('plyline.mergeGames', (uri) => mergeGames(collection, uri)),
    vscode.languages.registerReferenceProvider(CHESS_LANGUAGES, {
      provideReferences: (document, at) => referencesAt(collection, document, at),
    }),
    vscode.workspace.registerTextDocumentContentProvider(GAME_SCHEME, {
      provideTextDocumentContent: ({ query }) => collection.textAt(JSON.parse(query)),
    }),
  );
}

const toEditorPosition = ({ line, column }: LineColumn): vscode.Position =>
  new vscode.Position(line - 1, Math.max(0, column - 1));

async function referencesAt(
  collection: WorkspaceCollection,
  document: vscode.TextDocument,
  at: vscode.Position,
): Promise<vscode.Location[] | undefined> {
  if (!(await readAhead(documentOf(document), document.offsetAt(at)))) return undefined;
  const found = locateExactly(documentOf(document), document.offsetAt(at));
  if (!found || 'error' in found) return undefined;
  const uris = new Map<string, vscode.Uri>();
  return (await collection.references(currentPosition(found))).map(({ uri, start, end }) => {
    const parsed = uris.get(uri) ?? vscode.Uri.parse(uri);
    uris.set(uri, parsed);
    return new vscode.Location(parsed, new vscode.Range(toEditorPosition(start), toEditorPosition(end)));
  });
}

function showProgress(collection: Collection): vscode.Disposable {
  let isShown = false;
  const follow = (progress: vscode.Progress<{ message: string }>): Promise<void> =>
    new Promise((resolve) => {
      const update = (): void => {
        progress.report({ message: `${Math.floor(100 * (collection.progress ?? 1))}%` });
        if (collection.progress !== undefined) return;
        isShown = false;
        subscription.dispose();
        resolve();
      };
      const subscription = collection.onDidChangeProgress(update);
      update();
    });
  return collection.onDidChangeProgress(() => {
    if (isShown || collection.progress === undefined) return;
    isShown = true;
    void vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Indexing games' }, follow);
  });
}
