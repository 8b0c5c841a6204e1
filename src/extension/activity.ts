import * as vscode from 'vscode';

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
