import * as vscode from 'vscode';
import { positionOf } from '../../board/place';
import type { HostMessage, WebviewMessage } from '../../board/protocol';
import { type Desk, Requests } from '../../board/requests';
import { DEFAULT_PREFERENCES, parsePreferences, type SavedState } from '../../board/saved-state';
import { Session } from '../../board/session';
import { makePage } from '../../board/view/page';
import { makeFen } from '../../chess/fen/fen';
import { Position } from '../../chess/position';
import { trackActivity } from '../activity';
import type { Engines } from '../engines/service';
import { log, showError, showWarning } from '../notify';
import { exportDiagram } from './export-diagram';
import { askDepth } from './questions';
import { TextLink } from './text-link';

/** VS Code stores this with the panel's state, so it can never change. */
export const VIEW_TYPE = 'plyline.board';

const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration('plyline.board');

function analysisSeconds(): number {
  const seconds = settings().get('analysisSeconds');
  return typeof seconds === 'number' && seconds >= 0 ? Math.min(seconds, 86_400) : 10;
}

/** The analysis board: a webview, the session that it shows, and the session's link to the text. */
export class BoardPanel {
  readonly session: Session;
  readonly link: TextLink;
  /** Settles once a restored board has found its game again. */
  readonly restored: Promise<void>;
  private readonly requests: Requests;
  /** Messages are handled one at a time, since each may rest on the edit that the last one made. */
  private queue: Promise<void>;
  private disposed = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly engines: Engines,
    saved?: SavedState,
  ) {
    const preferences = saved?.preferences ?? parsePreferences({ lines: settings().get('lines') }, DEFAULT_PREFERENCES);
    this.session = new Session(
      engines,
      (message) => this.post(message),
      analysisSeconds,
      { start: Position.start() },
      preferences,
    );
    this.link = new TextLink(this.session, () => panel.visible);
    this.requests = new Requests(this.session, this.desk());
    this.restored = saved ? this.link.restore(saved).catch((error) => log.error(error)) : Promise.resolve();
    this.queue = this.restored;

    const subscriptions = [
      this.link,
      this.session,
      panel.webview.onDidReceiveMessage((message: WebviewMessage) => this.receive(message)),
      panel.onDidChangeViewState(() => this.noteVisibility()),
      engines.onDidChange(() => {
        this.session.searches.restart();
        this.session.publish();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('plyline.board.lines')) this.session.prefer({ lines: settings().get('lines') });
      }),
    ];
    panel.onDidDispose(() => {
      this.disposed = true;
      for (const subscription of subscriptions) subscription.dispose();
    });
    panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    this.load(vscode.Uri.joinPath(extensionUri, 'dist'));
  }

  searchToDepth(depth: number): void {
    const search = this.session.searchToDepth(depth);
    const activity = trackActivity(`Searching to depth ${depth}`, () => search.stop());
    void search.finished.then(() => activity.dispose());
  }

  private load(dist: vscode.Uri): void {
    const { webview } = this.panel;
    const link = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = makePage({ script: link('webview.js'), style: link('webview.css'), cspSource: webview.cspSource });
  }

  private post(message: HostMessage): void {
    if (!this.disposed) void this.panel.webview.postMessage(message);
  }

  private noteVisibility(): void {
    if (this.panel.visible) this.link.catchUp();
    this.session.setVisible(this.panel.visible);
  }

  private receive(message: WebviewMessage): void {
    this.queue = this.queue
      .then(async () => {
        if (this.disposed) return;
        this.link.catchUp();
        await this.requests.handle(message);
        if (message.type === 'ready') this.noteVisibility();
      })
      .catch((error: Error) => void showError(`The board could not do that: ${error.message}`));
  }

  private desk(): Desk {
    const { link, session } = this;
    return {
      reveal: () => link.reveal(),
      showAlone: (place) => link.showAlone(place),
      goToGame: (index) => link.goToGame(index),
      write: (writing) => link.write(writing),
      undo: (command) => this.undo(command),
      openGame: (content) => this.openGame(content),
      warn: (text) => void showWarning(text),
      showSearched: () => session.searches.depths && link.returnTo(session.searches.depths.place),
      begin: (task) => void this.begin(task).catch((error: Error) => showError(error.message)),
    };
  }

  private async begin(task: Parameters<Desk['begin']>[0]): Promise<void> {
    const { session } = this;
    const { source } = session;
    if (task === 'search-to-depth') {
      const depth = await askDepth(positionOf(session.place), this.engines.algorithm());
      if (depth !== undefined && !this.disposed) this.searchToDepth(depth);
    }
    if (task === 'review' && source)
      await vscode.commands.executeCommand('plyline.reviewGame', { uri: source.uri, offset: source.offset });
    if (task === 'export-svg') await exportDiagram(session, this.link.document?.uri);
    if (task === 'copy-fen') {
      await vscode.env.clipboard.writeText(makeFen(positionOf(session.onBoard)));
      vscode.window.setStatusBarMessage('The FEN was copied.', 3000);
    }
  }

  /** VS Code undoes only in the editor that has the focus, so the game's gets it for a moment. */
  private async undo(command: 'undo' | 'redo'): Promise<void> {
    const { document } = this.link;
    if (!document || document.isClosed) return;
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(document, shown?.viewColumn ?? this.otherColumn());
    if (vscode.window.activeTextEditor?.document === document) await vscode.commands.executeCommand(command);
    this.panel.reveal();
  }

  private otherColumn(): vscode.ViewColumn {
    return this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }

  /** Opens new text beside the board, with the cursor on its last move. */
  private async openGame(content: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument({ language: 'pgn', content });
    const end = document.positionAt(document.getText().lastIndexOf(' *'));
    const selection = new vscode.Range(end, end);
    await vscode.window.showTextDocument(document, {
      viewColumn: this.otherColumn(),
      selection,
    });
  }
}
