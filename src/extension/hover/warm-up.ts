import * as vscode from 'vscode';
import { explainBriefly } from '../../analysis/explain/position/explanation/explain';
import { historyFrom } from '../../chess/history';
import { makeNumberedLine } from '../../chess/notation/san';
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
    const history = historyFrom(Position.start());
    engines.hover
      .search({ ...history, limits: { depth: 1 } })
      // The first explanation takes several times as long as a later one.
      .then(({ lines: [line] }) => line && explainBriefly({ history, lines: [line] }, makeNumberedLine))
      .catch((error) => log.error(error));
  }

  const listener = vscode.window.onDidChangeVisibleTextEditors(check);
  check(vscode.window.visibleTextEditors);
  return listener;
}
