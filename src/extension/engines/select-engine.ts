import * as vscode from 'vscode';
import { EngineError } from '../../engine/engine';
import { showError, showInfo, showWarning } from '../notify';
import { type ProgramSettings, type Programs, programName } from './platform';
import type { Engines } from './service';

interface Choice extends vscode.QuickPickItem {
  /** Empty for the built-in engine, and absent for "Browse...". */
  readonly path?: string;
}

export async function selectEngine({ platform: { programs }, settings }: Engines): Promise<void> {
  if (!programs)
    return void showInfo('Other engines need VS Code on the desktop, as a browser cannot start a program.');
  const choices = listChoices(programs, settings.enginePath);
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: 'Which engine should analyse?' });
  const path = choice && (choice.path ?? (await browse()));
  if (path === undefined) return;
  try {
    const name = path === '' ? 'the built-in engine' : await identify(programs, { path });
    await vscode.workspace.getConfiguration('plyline').update('engine.path', path || undefined, true);
    void showInfo(`Plyline now analyses with ${name}.`);
    if (path !== '') void checkOptions(programs, { path, options: settings.options });
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    void showError(error.message);
  }
}

async function listChoices(programs: Programs, enginePath = ''): Promise<Choice[]> {
  const paths = new Set(['', ...(await programs.find()), enginePath]);
  const engines = [...paths].map((path) => ({
    path,
    label: programName(path) || 'Plyline',
    description: `${path || 'built in'}${path === enginePath ? ' (current)' : ''}`,
  }));
  return [...engines, { label: '$(folder-opened) Browse...', description: 'any UCI engine' }];
}

async function browse(): Promise<string | undefined> {
  const files = await vscode.window.showOpenDialog({ title: 'Select a UCI Engine', openLabel: 'Select' });
  return files?.[0]?.fsPath;
}

/** A program that does not speak UCI never reaches the settings. */
async function identify(programs: Programs, settings: ProgramSettings): Promise<string> {
  const engine = programs.create(settings);
  const progress = { location: vscode.ProgressLocation.Window, title: 'Starting the engine' };
  try {
    return await vscode.window.withProgress(progress, () => engine.identify());
  } finally {
    await engine.dispose();
  }
}

/** The options may have been meant for the engine that was selected before. */
async function checkOptions(programs: Programs, settings: ProgramSettings): Promise<void> {
  if (Object.keys(settings.options ?? {}).length === 0) return;
  const problem = await identify(programs, settings).then(
    () => undefined,
    (error: Error) => error.message,
  );
  if (problem && (await showWarning(problem, 'Edit Options'))) {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'plyline.engine.options');
  }
}
