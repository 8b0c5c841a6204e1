import * as vscode from 'vscode';
import { Board } from '../../board/board';
import type { Home } from '../../board/editor';
import type { HostMessage, Moving, WebviewMessage } from '../../board/protocol';
import { DEFAULT_PREFERENCES, parsePreferences, type SavedDraft, type SavedState } from '../../board/saved-state';
import type { BoardEngines } from '../../board/search/searches';
import { makePage } from '../../board/view/page';
import { onDidChangeReviews } from '../annotation/reviews';
import type { Services } from '../services';
import { TextCursor } from './cursor';
import { boardSettings, editorFor } from './editor';

/** VS Code stores this with the panel's state, so it can never change. */
export const VIEW_TYPE = 'plyline.board';

/** VS Code opens a panel that is moved to another group as a preview, which the next click on a file would replace. */
function keepOpen(): void {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  if (tab?.isPreview && tab.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith(VIEW_TYPE))
    void vscode.commands.executeCommand('workbench.action.keepEditor');
}

export function showPage(panel: vscode.WebviewPanel, extensionUri: vscode.Uri): void {
  const { webview } = panel;
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const link = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = makePage({ script: link('webview.js'), style: link('webview.css'), cspSource: webview.cspSource });
}

/** A board in a webview panel. It only passes VS Code's events on. */
export class BoardPanel {
  readonly board: Board;

  constructor(
    readonly panel: vscode.WebviewPanel,
    services: Services,
    saved: SavedState | undefined,
    drafts: readonly SavedDraft[],
    /** For a board that is a file's editor. */
    own?: { readonly home: Home; readonly engines: BoardEngines },
  ) {
    const { webview } = panel;
    const { engines } = services;
    const lines = () => ({ lines: boardSettings().get<number>('lines') });
    const cursor = new TextCursor((moved) => board.followCursor(moved));
    let isOpen = true;
    const post = (message: HostMessage): void => void (isOpen && webview.postMessage(message));
    const preferences = saved?.preferences ?? parsePreferences(lines(), DEFAULT_PREFERENCES);
    const board = new Board(
      editorFor(panel, post, cursor, services, own?.home),
      own?.engines ?? engines,
      preferences,
      drafts,
    );
    this.board = board;
    if (saved) void board.restore(saved);

    const subscriptions = vscode.Disposable.from(
      board,
      cursor,
      webview.onDidReceiveMessage((message: WebviewMessage | Moving) => {
        if (message.type === 'moving') return;
        void board.receive(message);
        if (message.type === 'ready') void board.setVisible(panel.visible);
      }),
      panel.onDidChangeViewState(() => board.setVisible(panel.visible)),
      vscode.window.tabGroups.onDidChangeTabs(keepOpen),
      vscode.window.tabGroups.onDidChangeTabGroups(keepOpen),
      engines.onDidChange(() => board.restartEngine()),
      onDidChangeReviews(() => board.reviewsChanged()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('plyline.board.lines'))
          void board.receive({ type: 'prefer', preferences: lines() });
      }),
    );
    panel.onDidDispose(() => {
      isOpen = false;
      subscriptions.dispose();
    });
  }
}
