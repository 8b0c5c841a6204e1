import * as vscode from 'vscode';
import { Reviewer } from '../../analysis/reviewer/reviewer';
import type { CountingEngine } from '../../analysis/suite/run';
import type { Algorithm, Engine, Limits } from '../../engine/engine';
import { DEFAULT_HASH_MB } from '../../engine/limits';
import { EnginePool } from '../../engine/pool';
import { ReplaceableEngine } from '../../engine/replaceable-engine';
import type { TreeLevel, TreeRequest } from '../../engine/textbook/search-tree';
import { BuiltInEngine } from '../../engine/threads/built-in-engine';
import { sumOf } from '../../text/aggregate';
import { batchSize } from './batch-size';
import { type Platform, programName } from './platform';
import { type EngineSettings, readEngineSettings } from './settings';

/** As on the command line, so that the results are the same. */
const ONE_THREAD = { threads: 1, hashMb: DEFAULT_HASH_MB };

/** The engines that the editor's features share. Each starts on first use and follows the settings. */
export class Engines implements vscode.Disposable {
  private readonly hoverEngine = new ReplaceableEngine(() => this.create());
  private readonly boardEngine = new ReplaceableEngine(() => this.create(this.settings));
  private readonly treeEngine: BuiltInEngine;
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly subscription: vscode.Disposable;
  private batches: EnginePool[] = [];

  /** For short searches, on one thread. It never waits for the board or for a batch. */
  readonly hover: Engine = this.hoverEngine;
  /** For long searches, with the threads and the hash table of the settings. */
  readonly board: Engine = this.boardEngine;
  /** Fires when the engine, its options or the algorithm change, which makes earlier results stale. */
  readonly onDidChange: vscode.Event<void> = this.changes.event;

  constructor(readonly platform: Platform) {
    this.treeEngine = new BuiltInEngine({ workers: platform.workers, hashMb: 1 });
    this.subscription = vscode.workspace.onDidChangeConfiguration((event) => {
      const engineChanged = event.affectsConfiguration('plyline.engine');
      if (engineChanged) for (const engine of [this.hoverEngine, this.boardEngine]) void engine.replace();
      if (engineChanged || event.affectsConfiguration('plyline.algorithm')) this.changes.fire();
    });
  }

  get settings(): EngineSettings {
    return readEngineSettings(this.platform);
  }

  /** "Plyline", or the name of the chosen program. */
  get name(): string {
    const { enginePath } = this.settings;
    return enginePath ? programName(enginePath).replace(/\.exe$/i, '') : 'Plyline';
  }

  /** The algorithm to ask for. Another engine has only its own search. */
  algorithm(): Algorithm {
    const { enginePath, algorithm } = this.settings;
    return enginePath ? 'selective' : algorithm;
  }

  /** The chosen engine, for the caller alone, who must dispose of it. */
  create({ threads, hashMb }: { threads: number; hashMb: number } = ONE_THREAD): CountingEngine {
    const { enginePath: path, options } = this.settings;
    const { workers, programs } = this.platform;
    return path && programs
      ? programs.create({ path, options, threads, hashMb })
      : new BuiltInEngine({ workers, threads, hashMb });
  }

  /** With enough of the chosen engine to fill the machine, for the caller alone. Later settings do not change them. */
  createReviewer(limits: Limits): Reviewer {
    const { enginePath: path, options, threads } = this.settings;
    const { workers, programs, cores, reviewFolder: folder } = this.platform;
    const program = path ? { path, options, ...ONE_THREAD } : undefined;
    const builtIn = (): Engine => new BuiltInEngine({ workers, ...ONE_THREAD });
    const create = (program && programs?.batchFactory(program)) ?? builtIn;
    const running = this.batches.filter(({ isEnded }) => !isEnded);
    const engines = sumOf(running, ({ size }) => size);
    const pool = new EnginePool(batchSize(cores, threads, engines), create);
    this.batches = [...running, pool];
    const describeEngine = async (): Promise<unknown> => program && programs?.describe(program);
    return new Reviewer(pool, { limits, algorithm: this.algorithm() }, { folder, describeEngine });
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
}
