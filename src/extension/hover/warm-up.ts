import * as vscode from 'vscode';
import { historyFrom } from '../../chess/history';
import { Position } from '../../chess/position';
import { seemsToShowChess } from '../../language/locate';
import { documentOf } from '../documents/document';
import { rangesOnScreen } from '../documents/screen';
import type { Engines } from '../engines/service';
import { log } from '../notify';

/** Starts the built-in engine when chess first comes on screen, so that the first hover need not wait for it. */
export function warmUpAtFirstSight(engines: Engines): vscode.Disposable {
  const showsChess = ({ document }: vscode.TextEditor): boolean =>
    vscode.workspace.getConfiguration('plyline.hover', document).get('enabled') === true &&
    rangesOnScreen(document).some(({ start }) => seemsToShowChess(documentOf(document), document.offsetAt(start)));

  function check(editors: readonly vscode.TextEditor[]): void {
    if (!editors.some(showsChess) || engines.settings.enginePath) return;
    listener.dispose();
    engines.hover.search({ ...historyFrom(Position.start()), limits: { depth: 1 } }).catch((error) => log.error(error));
  }

  const listener = vscode.window.onDidChangeVisibleTextEditors(check);
  check(vscode.window.visibleTextEditors);
  return listener;
}
