import * as vscode from 'vscode';
import type { Moving } from '../../board/protocol';

/** A page that is still loading does not answer. */
const PATIENCE_MS = 500;

/** Moves the board's panel between groups. A page that has the focus is told first, or it would lose some keys. */
export class PanelMover {
  private waiting?: vscode.Disposable;

  constructor(private readonly panel: vscode.WebviewPanel) {
    panel.onDidDispose(() => this.cancel());
  }

  moveTo(column: vscode.ViewColumn, takesFocus: boolean): void {
    const { panel } = this;
    const move = (): void => {
      this.cancel();
      panel.reveal(column, !takesFocus);
    };
    this.cancel();
    if (panel.active && column !== panel.viewColumn) {
      const timer = setTimeout(move, PATIENCE_MS);
      const answers = panel.webview.onDidReceiveMessage(({ type }) => type === 'moving' && move());
      this.waiting = vscode.Disposable.from(answers, { dispose: () => clearTimeout(timer) });
      void panel.webview.postMessage({ type: 'moving' } satisfies Moving);
    } else move();
  }

  /** Calls off a move that still waits for the page. */
  cancel(): void {
    this.waiting?.dispose();
    this.waiting = undefined;
  }
}
