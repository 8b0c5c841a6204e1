import * as vscode from 'vscode';
import { Debouncer } from '../../text/debouncer';
import type { Engines } from '../engines/service';
import { runSuites } from './run';
import { SuiteTree } from './tree';

const SUITE_FILES = '**/*.{epd,EPD,perft}';

/** Typing in a long suite should not rebuild its items at each key. */
const REFRESH_DELAY_MS = 300;

const isSuite = ({ uri, languageId }: vscode.TextDocument): boolean =>
  (languageId === 'epd' || uri.path.endsWith('.perft')) &&
  // Not the old side of a diff, nor any other copy that cannot be edited.
  (uri.scheme === 'untitled' || !!vscode.workspace.fs.isWritableFileSystem(uri.scheme));

/** Shows EPD suites in the Test Explorer. */
export function registerSuites({ subscriptions }: vscode.ExtensionContext, engines: Engines): void {
  let tree: SuiteTree | undefined;
  const refreshes = new Debouncer((uri: string) => tree?.refresh(vscode.Uri.parse(uri)), REFRESH_DELAY_MS);
  const search = new Debouncer<void>(findSuites, REFRESH_DELAY_MS);

  // A test controller puts the Testing view in the activity bar, so there is none until there is a suite.
  function add(uri: vscode.Uri): vscode.TestItem {
    if (!tree) {
      const controller = vscode.tests.createTestController('plyline.suites', 'EPD Suites');
      const suites = new SuiteTree(controller);
      controller.createRunProfile('Run', vscode.TestRunProfileKind.Run, (...run) => runSuites(suites, engines, ...run));
      subscriptions.push(controller);
      tree = suites;
    }
    return tree.add(uri);
  }

  function onOpen(document: vscode.TextDocument): void {
    if (!isSuite(document)) return;
    const file = add(document.uri);
    void tree?.load(file);
  }

  function onClose({ uri }: vscode.TextDocument): void {
    if (vscode.workspace.getWorkspaceFolder(uri)) onChange(uri);
    else tree?.remove(uri);
  }

  function onChange(uri: vscode.Uri): void {
    if (tree?.controller.items.get(uri.toString())) refreshes.schedule(uri.toString());
  }

  /** From a position's menu, or from the button on a failure. */
  async function openPosition(source?: vscode.TestItem | { test: vscode.TestItem }): Promise<void> {
    const entry = source && tree?.entryOf('test' in source ? source.test : source);
    if (entry) await vscode.commands.executeCommand('plyline.openBoard', { position: entry.text });
  }

  function findSuites(): void {
    void vscode.workspace.findFiles(SUITE_FILES, '**/node_modules/**').then((uris) => uris.forEach(add));
  }

  const watcher = vscode.workspace.createFileSystemWatcher(SUITE_FILES, false, false, true);
  // A folder that is renamed, moved or deleted is reported once, under its own name, and its files are not.
  const anyWatcher = vscode.workspace.createFileSystemWatcher('**', false, true, false);
  subscriptions.push(
    watcher,
    watcher.onDidCreate(add),
    watcher.onDidChange(onChange),
    anyWatcher,
    anyWatcher.onDidCreate(() => tree && search.schedule()),
    anyWatcher.onDidDelete((uri) => tree?.remove(uri)),
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidCloseTextDocument(onClose),
    vscode.workspace.onDidChangeTextDocument(({ document }) => onChange(document.uri)),
    vscode.commands.registerCommand('plyline.openSuitePosition', openPosition),
  );
  vscode.workspace.textDocuments.forEach(onOpen);
  findSuites();
}
