// A notification for a long question to the index: how far it is, and a way to stop it.

import * as vscode from 'vscode';
import { trackActivity } from '../activity';

/** Shares are from 0 to 1. */
export interface Watch {
  readonly signal: AbortSignal;
  onIndexing(share: number): void;
  onAnswering(share: number): void;
}

/** Absent if the user cancels, which ends the wait at once. */
export async function watched<Answer>(
  title: string,
  ask: (watch: Watch) => Promise<Answer>,
): Promise<{ readonly answer: Answer } | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancelled = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  const activity = trackActivity(title, () => controller.abort());
  const look = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(look, (progress, cancellation) => {
    cancellation.onCancellationRequested(() => controller.abort());
    let shown = 0;
    const asking = ask({
      signal,
      onIndexing: (share) => progress.report({ message: `reading the files, ${Math.floor(100 * share)}%` }),
      onAnswering(share) {
        progress.report({ message: `${Math.floor(100 * share)}%`, increment: 100 * Math.max(0, share - shown) });
        shown = Math.max(shown, share);
      },
    });
    return Promise.race([cancelled, asking.then((answer) => ({ answer }))]).finally(() => activity.dispose());
  });
}
