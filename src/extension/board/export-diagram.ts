import { posix } from 'node:path';
import * as vscode from 'vscode';
import { lastMoveOf, positionOf } from '../../board/place';
import type { Session } from '../../board/session';
import { arrowOf, makeDiagram } from '../../chess/diagram';
import { showInfo } from '../notify';

const SIZE = 480;

/** Saves the board as it stands, with the user's arrows and squares and without the engine's. */
export async function exportDiagram({ onBoard, shapes, preferences }: Session, beside?: vscode.Uri): Promise<void> {
  const svg = makeDiagram(positionOf(onBoard), {
    orientation: preferences.orientation,
    size: SIZE,
    lastMove: arrowOf(lastMoveOf(onBoard)?.move),
    arrows: shapes.map(({ brush, from, to = from }) => ({ from, to, color: brush })),
  });
  const folder =
    beside && beside.scheme !== 'untitled'
      ? vscode.Uri.joinPath(beside, '..')
      : vscode.workspace.workspaceFolders?.[0]?.uri;
  const target = await vscode.window.showSaveDialog({
    title: 'Export the Diagram',
    defaultUri: folder && vscode.Uri.joinPath(folder, 'diagram.svg'),
    filters: { 'SVG image': ['svg'] },
  });
  if (!target) return;
  await vscode.workspace.fs.writeFile(target, Buffer.from(`${svg}\n`));
  void showInfo(`The diagram was saved as ${posix.basename(target.path)}.`);
}
