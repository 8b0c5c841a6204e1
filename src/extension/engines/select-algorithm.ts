import * as vscode from 'vscode';
import { ALGORITHMS, type Algorithm } from '../../engine/engine';
import { showInfo } from '../notify';
import type { EngineSettings } from './settings';

const DETAILS: Record<Algorithm, string> = {
  selective: 'The full-strength search.',
  alphabeta: 'Textbook alpha-beta: the same value as minimax from far fewer positions.',
  minimax: 'Textbook minimax: visits every position, so each ply takes about 30 times longer.',
};

export async function selectAlgorithm({ algorithm: current, enginePath }: EngineSettings): Promise<void> {
  const items = ALGORITHMS.map((label) => ({
    label,
    description: label === current ? 'current' : undefined,
    detail: DETAILS[label],
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: 'How should the built-in engine search?' });
  if (!picked) return;
  const settings = vscode.workspace.getConfiguration('plyline');
  // A workspace's value would hide a change to the user's.
  const isGlobal = settings.inspect('algorithm')?.workspaceValue === undefined;
  await settings.update('algorithm', picked.label, isGlobal);
  if (enginePath) void showInfo('The algorithm applies to the built-in engine. Another engine is selected now.');
}
