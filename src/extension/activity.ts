import * as vscode from 'vscode';
import { escapeNotification } from '../text/escape';

/** Work that the user can see in the status bar and end with "Stop Analysis". */
export interface Activity {
  readonly label: string;
  readonly abort: () => void;
}

const running = new Set<Activity>();
const changed = new vscode.EventEmitter<void>();

export const onDidChangeActivities: vscode.Event<void> = changed.event;

/** Oldest first. */
export const runningActivities = (): readonly Activity[] => [...running];

/** Lists work as running until the result is disposed. `label` is plain text, such as "Annotating". */
export function trackActivity(label: string, abort: () => void): vscode.Disposable {
  const activity = { label, abort };
  running.add(activity);
  changed.fire();
  return new vscode.Disposable(() => {
    running.delete(activity);
    changed.fire();
  });
}

export function stopActivities(): void {
  for (const activity of runningActivities()) activity.abort();
}

/** `share` is from 0 to 1. */
export type ShowProgress = (message: string, share?: number) => void;

/** Runs work under a notification. Its Cancel and "Stop Analysis" both abort the controller. */
export async function withActivity<Result>(
  title: string,
  work: (controller: AbortController, show: ShowProgress) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const activity = trackActivity(title, () => controller.abort());
  const look = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(look, (progress, cancellation) => {
    cancellation.onCancellationRequested(() => controller.abort());
    let shown = 0;
    const show: ShowProgress = (message, share) => {
      const increment = share === undefined ? undefined : Math.max(0, share - shown);
      progress.report({ message: escapeNotification(message), increment: increment && 100 * increment });
      shown += increment ?? 0;
    };
    return work(controller, show).finally(() => activity.dispose());
  });
}
