// A review's squiggles and hints name the better moves, so they are held back while an exercise is in sight. That goes
// for every file, since a puzzle's game is in another one than the puzzle.

import * as vscode from 'vscode';

const asking = new Set<vscode.WebviewPanel>();
const changed = new vscode.EventEmitter<void>();

export const onDidChangeSpoilers: vscode.Event<void> = changed.event;

export const hidesSpoilers = (): boolean => [...asking].some((panel) => panel.visible);

/** Gives the call by which a board tells whether it has an exercise. */
export function watchForExercise(panel: vscode.WebviewPanel): (isAsking: boolean) => void {
  const setAsking = (isAsking: boolean): void => {
    if (isAsking === asking.has(panel)) return;
    if (isAsking) asking.add(panel);
    else asking.delete(panel);
    changed.fire();
  };
  panel.onDidChangeViewState(() => asking.has(panel) && changed.fire());
  panel.onDidDispose(() => setAsking(false));
  return setAsking;
}
