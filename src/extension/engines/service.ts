import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Algorithm, Engine } from '../../engine/engine';
import { DEFAULT_HASH_MB } from '../../engine/limits';
import { ReplaceableEngine } from '../../engine/replaceable-engine';
import type { TreeLevel, TreeRequest } from '../../engine/textbook/search-tree';
import { BuiltInEngine } from '../../node/built-in-engine';
import { createEngine, type EngineSpec } from '../../node/create-engine';
import { readEngineSettings } from './settings';

/** The engines that the editor's features share. Each starts on first use and follows the settings. */
export class Engines implements vscode.Disposable {
  private readonly workerPath: string;
  private readonly hoverEngine = new ReplaceableEngine(() => createEngine(this.batchSpec()));
  private readonly boardEngine = new ReplaceableEngine(() => createEngine(this.boardSpec()));
  private readonly treeEngine: BuiltInEngine;
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly subscription: vscode.Disposable;

  /** For short searches, on one thread. It never waits for the board or for a batch. */
  readonly hover: Engine = this.hoverEngine;
  /** For long searches, with the threads and the hash table of the settings. */
  readonly board: Engine = this.boardEngine;
  /** Fires when the engine, its options or the algorithm change, which makes earlier results stale. */
  readonly onDidChange: vscode.Event<void> = this.changes.event;

  constructor(context: vscode.ExtensionContext) {
    this.workerPath = context.asAbsolutePath('dist/engine-worker.js');
    this.treeEngine = new BuiltInEngine({ workerPath: this.workerPath, hashMb: 1 });
    this.subscription = vscode.workspace.onDidChangeConfiguration((event) => {
      const engineChanged = event.affectsConfiguration('plyline.engine');
      if (engineChanged) for (const engine of [this.hoverEngine, this.boardEngine]) void engine.replace();
      if (engineChanged || event.affectsConfiguration('plyline.algorithm')) this.changes.fire();
    });
  }

  /** "Plyline", or the name of the chosen program. */
  get name(): string {
    const { enginePath } = readEngineSettings();
    return enginePath ? basename(enginePath).replace(/\.exe$/i, '') : 'Plyline';
  }

  /** The algorithm to ask for. Another engine has only its own search. */
  algorithm(): Algorithm {
    const { enginePath, algorithm } = readEngineSettings();
    return enginePath ? 'selective' : algorithm;
  }

  /** The chosen engine on one thread and the default hash table, so that results match the command line's. */
  batchSpec(): EngineSpec {
    const { enginePath, options } = readEngineSettings();
    return { workerPath: this.workerPath, enginePath, options, threads: 1, hashMb: DEFAULT_HASH_MB };
  }

  /** Always from the built-in engine, on a thread of its own. Resolves with nothing if `signal` stops it. */
  searchTree(request: TreeRequest, signal?: AbortSignal): Promise<TreeLevel | undefined> {
    return this.treeEngine.searchTree(request, signal);
  }

  dispose(): void {
    this.subscription.dispose();
    this.changes.dispose();
    for (const engine of [this.hoverEngine, this.boardEngine, this.treeEngine]) void engine.dispose();
  }

  private boardSpec(): EngineSpec {
    const { threads, hashMb } = readEngineSettings();
    return { ...this.batchSpec(), threads, hashMb };
  }
}
