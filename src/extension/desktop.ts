// The extension's entry where it runs in Node.js.

import { availableParallelism, homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import type * as vscode from 'vscode';
import { batchEngineFactory, nodeWorkers } from '../node/create-engine';
import { describeEngine, reviewFolder } from '../node/create-reviewer';
import { setUpMergeDriver } from '../node/git/set-up';
import { progressFiles } from '../node/progress-files';
import { UciEngine } from '../node/uci/engine';
import { findEngines } from '../node/uci/find-engines';
import { activate as activateOn } from './activate';

export { deactivate } from './activate';

export function activate(context: vscode.ExtensionContext): ReturnType<typeof activateOn> {
  const workerPath = context.asAbsolutePath('dist/engine-worker.js');
  return activateOn(context, {
    workers: nodeWorkers(workerPath),
    indexWorkers: nodeWorkers(context.asAbsolutePath('dist/index-desktop.js')),
    hasDisk: true,
    cores: availableParallelism(),
    reviewFolder: reviewFolder(),
    progressFiles: progressFiles(),
    environment: process.env,
    setUpMergeDriver: (folder) => setUpMergeDriver(folder, context.asAbsolutePath('dist/merge-driver.js')),
    programs: {
      find: () => findEngines(),
      // A relative path starts from the home folder, never from a workspace.
      resolve: (path) => (basename(path) === path ? path : resolve(homedir(), path.replace(/^~[/\\]/, ''))),
      create: (settings) => new UciEngine(settings),
      batchFactory: ({ path, ...settings }) =>
        batchEngineFactory({ ...settings, workerPath, enginePath: path, convertsNodes: true }),
      describe: ({ path, ...settings }) => describeEngine({ ...settings, enginePath: path, convertsNodes: true }),
    },
  });
}
