// The extension's entry where it runs in Node.js.

import { availableParallelism, homedir } from 'node:os';
import type * as vscode from 'vscode';
import { batchEngineFactory, nodeWorkers } from '../node/create-engine';
import { describeEngine, reviewFolder } from '../node/create-reviewer';
import { setUpMergeDriver } from '../node/git/set-up';
import { progressFiles } from '../node/progress-files';
import { parseCommand } from '../node/uci/command';
import { UciEngine } from '../node/uci/engine';
import { findEngines } from '../node/uci/find-engines';
import { onTraffic } from '../node/uci/traffic';
import { activate as activateOn } from './activate';
import { registerAssistants } from './assistants';
import type { Platform } from './engines/platform';
import { log } from './notify';

export { deactivate } from './activate';

export function activate(context: vscode.ExtensionContext): ReturnType<typeof activateOn> {
  const workerPath = context.asAbsolutePath('dist/engine-worker.js');
  // A relative path starts from the home folder, never from a workspace.
  const folder = homedir();
  const platform: Platform = {
    workers: nodeWorkers(workerPath),
    indexWorkers: nodeWorkers(context.asAbsolutePath('dist/index-desktop.js')),
    hasDisk: true,
    cores: availableParallelism(),
    reviewFolder: reviewFolder(),
    progressFiles: progressFiles(),
    environment: process.env,
    setUpMergeDriver: (folder) => setUpMergeDriver(folder, context.asAbsolutePath('dist')),
    programs: {
      find: () => findEngines(),
      resolve(setting) {
        const { path, args } = parseCommand(setting, folder);
        return args.length > 0 ? setting : path;
      },
      create: (settings) => new UciEngine({ ...settings, folder }),
      batchFactory: ({ path, ...settings }) =>
        batchEngineFactory({ ...settings, folder, workerPath, enginePath: path, convertsNodes: true }),
      describe: ({ path, ...settings }) =>
        describeEngine({ ...settings, folder, enginePath: path, convertsNodes: true }),
    },
  };
  context.subscriptions.push({ dispose: onTraffic((line) => log.trace(line)) });
  registerAssistants(context, platform);
  return activateOn(context, platform);
}
