import { basename } from 'node:path';
import * as vscode from 'vscode';
import { EngineError } from '../../engine/engine';
import { UciEngine } from '../../node/uci/engine';
import { findEngines } from '../../node/uci/find-engines';
import { showError, showInfo, showWarning } from '../notify';
import { type EngineSettings, readEngineSettings } from './settings';

interface Choice extends vscode.QuickPickItem {
  /** Empty for the built-in engine, and absent for "Browse...". */
  readonly path?: string;
}

export async function selectEngine(): Promise<void> {
  const choice = await vscode.window.showQuickPick(listChoices(), { placeHolder: 'Which engine should analyse?' });
  const path = choice && (choice.path ?? (await browse()));
  if (path === undefined) return;
  try {
    const name = path === '' ? 'the built-in engine' : await identify(path);
    await vscode.workspace.getConfiguration('plyline').update('engine.path', path || undefined, true);
    void showInfo(`Plyline now analyses with ${name}.`);
    if (path !== '') void checkOptions(path);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    void showError(error.message);
  }
}

async function listChoices(): Promise<Choice[]> {
  const { enginePath = '' } = readEngineSettings();
  const paths = new Set(['', ...(await findEngines()), enginePath]);
  const engines = [...paths].map((path) => ({
    path,
    label: basename(path) || 'Plyline',
    description: `${path || 'built in'}${path === enginePath ? ' (current)' : ''}`,
  }));
  return [...engines, { label: '$(folder-opened) Browse...', description: 'any UCI engine' }];
}

async function browse(): Promise<string | undefined> {
  const files = await vscode.window.showOpenDialog({ title: 'Select a UCI Engine', openLabel: 'Select' });
  return files?.[0]?.fsPath;
}

/** A program that does not speak UCI never reaches the settings. */
async function identify(path: string, options?: EngineSettings['options']): Promise<string> {
  const engine = new UciEngine({ path, options });
  const progress = { location: vscode.ProgressLocation.Window, title: 'Starting the engine' };
  try {
    return await vscode.window.withProgress(progress, () => engine.identify());
  } finally {
    await engine.dispose();
  }
}

/** The options may have been meant for the engine that was selected before. */
async function checkOptions(path: string): Promise<void> {
  const { options } = readEngineSettings();
  if (Object.keys(options).length === 0) return;
  const problem = await identify(path, options).then(
    () => undefined,
    (error: Error) => error.message,
  );
  if (problem && (await showWarning(problem, 'Edit Options'))) {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'plyline.engine.options');
  }
}
