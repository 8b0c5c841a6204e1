import * as vscode from 'vscode';
import { historyFrom } from '../../chess/history';
import { Position } from '../../chess/position';
import { makeCard } from '../../language/hover/card';
import { seemsToShowChess } from '../../language/locate';
import { documentOf } from '../documents/document';
import { rangesOnScreen } from '../documents/screen';
import type { Engines } from '../engines/service';
import { log } from '../notify';

/** Enough for a line of several moves, which gives the explainer something to read. */
const WARM_UP_NODES = 20_000;
const UNSHOWN_CARD = { warnings: [], orientation: 'white', engineName: '', target: { uri: '', offset: 0 } } as const;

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
      .search({ ...history, limits: { nodes: WARM_UP_NODES } })
      // The first card takes several times as long as a later one.
      .then((analysis) => makeCard({ ...history, ...UNSHOWN_CARD, analysis }))
      .catch((error) => log.error(error));
  }

  const listener = vscode.window.onDidChangeVisibleTextEditors(check);
  check(vscode.window.visibleTextEditors);
  return listener;
}
