import * as vscode from 'vscode';
import type { Position } from '../../chess/position';
import type { Collection } from '../../collection/collection';
import { readAhead } from '../../language/document-games';
import { locateExactly } from '../../language/locate';
import type { LineColumn } from '../../text/line-column';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import type { Platform } from '../engines/platform';
import { GAME_SCHEME } from './open';
import { useAsRepertoire } from './repertoires';
import { WorkspaceCollection } from './service';

const CHESS_LANGUAGES = ['pgn', 'fen', 'epd', 'markdown', 'plaintext'];
/** The editor asks this long before it shows a hover, so an answer within it delays nothing. */
const HOVER_MS = 120;

export function registerCollection(context: vscode.ExtensionContext, platform: Platform): Collection {
  const collection = new WorkspaceCollection(platform);
  context.subscriptions.push(
    collection,
    showProgress(collection),
    vscode.commands.registerCommand('plyline.useAsRepertoire', useAsRepertoire),
    vscode.languages.registerReferenceProvider(CHESS_LANGUAGES, {
      provideReferences: (document, at) => referencesAt(collection, document, at),
    }),
    vscode.languages.registerHoverProvider('*', { provideHover: (document, at) => countAt(collection, document, at) }),
    vscode.workspace.registerTextDocumentContentProvider(GAME_SCHEME, {
      provideTextDocumentContent: ({ query }) => collection.textAt(JSON.parse(query)),
    }),
  );
  return collection;
}

async function positionAt(
  document: vscode.TextDocument,
  at: vscode.Position,
): Promise<{ position: Position; range: vscode.Range } | undefined> {
  if (!(await readAhead(documentOf(document), document.offsetAt(at)))) return undefined;
  const found = locateExactly(documentOf(document), document.offsetAt(at));
  if (!found || 'error' in found) return undefined;
  return { position: found.start.playAll(found.moves), range: toEditorRange(document, found.range) };
}

const toEditorPosition = ({ line, column }: LineColumn): vscode.Position =>
  new vscode.Position(line - 1, Math.max(0, column - 1));

async function referencesAt(
  collection: WorkspaceCollection,
  document: vscode.TextDocument,
  at: vscode.Position,
): Promise<vscode.Location[] | undefined> {
  const found = await positionAt(document, at);
  if (!found) return undefined;
  const uris = new Map<string, vscode.Uri>();
  return (await collection.references(found.position)).map(({ uri, start, end }) => {
    const parsed = uris.get(uri) ?? vscode.Uri.parse(uri);
    uris.set(uri, parsed);
    return new vscode.Location(parsed, new vscode.Range(toEditorPosition(start), toEditorPosition(end)));
  });
}

async function countAt(
  collection: WorkspaceCollection,
  document: vscode.TextDocument,
  at: vscode.Position,
): Promise<vscode.Hover | undefined> {
  if (!collection.isAtHand || !vscode.workspace.getConfiguration('plyline.hover', document).get('enabled'))
    return undefined;
  const found = await positionAt(document, at);
  if (!found) return undefined;
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, HOVER_MS));
  const { games = 0 } = (await Promise.race([collection.explore(found.position, {}, 0), tooLate])) ?? {};
  return games > 0
    ? new vscode.Hover(`Reached in ${games.toLocaleString('en')} of your games`, found.range)
    : undefined;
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
