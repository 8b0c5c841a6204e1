import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { SearchSettings } from '../analysis/assess/searches';
import { Reviewer } from '../analysis/reviewer/reviewer';
import type { Folder } from '../analysis/reviewer/store';
import type { Move } from '../chess/move';
import { Position } from '../chess/position';
import { onAbort } from '../engine/engine';
import { DEFAULT_HASH_MB } from '../engine/limits';
import { createBatchEngines, type EngineSpec } from './create-engine';
import { UciEngine } from './uci/engine';

/** In the user's cache folder, where the editor, the command line and the library all find it. */
export function reviewFolder(root = join(envPaths('plyline', { suffix: '' }).cache, 'reviews-2')): Folder {
  return {
    read: (subfolder, name) => readFile(join(root, subfolder, name)),
    async write(subfolder, name, bytes) {
      await mkdir(join(root, subfolder), { recursive: true, mode: 0o700 });
      await writeFile(join(root, subfolder, name), bytes);
    },
    list: (subfolder) => readdir(join(root, subfolder)),
    stat: (subfolder, name) => stat(join(root, subfolder, name)),
    remove: (subfolder, name) => rm(join(root, subfolder, name)),
  };
}

const SAMPLE_NODES = 2000;
const SAMPLE_POSITIONS = 4;

/** Nothing for the built-in engine with its defaults. A program or its network can be replaced, so it is told by its play. */
export async function describeEngine(spec: Omit<EngineSpec, 'workerPath'>): Promise<unknown> {
  const { enginePath: path, options = {}, threads = 1, hashMb = DEFAULT_HASH_MB, convertsNodes } = spec;
  if (!path) return threads === 1 && hashMb === DEFAULT_HASH_MB ? undefined : { threads, hashMb };
  // Only on one thread does its play repeat.
  const others = Object.fromEntries(Object.entries(options).filter(([name]) => name.toLowerCase() !== 'threads'));
  const engine = new UciEngine({ path, folder: spec.folder, options: others, threads: 1, convertsNodes: true });
  const [start, limits] = [Position.start(), { nodes: SAMPLE_NODES }];
  const sample = start.legalMoves().slice(0, SAMPLE_POSITIONS);
  const playOf = async (move: Move) => (await engine.search({ start, moves: [move], limits, fresh: true })).lines;
  const play = await Promise.all([engine.identify(), ...sample.map(playOf)]).finally(() => engine.dispose());
  return { path, options, threads, hashMb: spec.hashMb, convertsNodes, play };
}

export function createReviewer(
  spec: EngineSpec,
  settings: SearchSettings,
  { jobs, cache = true }: { readonly jobs?: number; readonly cache?: boolean },
): Reviewer {
  const storage = { folder: cache ? reviewFolder() : undefined, describeEngine: () => describeEngine(spec) };
  return new Reviewer(createBatchEngines(spec, jobs), settings, storage);
}

/** Rejects with the reason of `signal` if that ends the work. Nothing is left running once the promise has settled. */
export async function useReviewer<Result>(
  reviewer: Reviewer,
  signal: AbortSignal | undefined,
  work: (reviewer: Reviewer) => Promise<Result>,
): Promise<Result> {
  let ended: Promise<void> | undefined;
  const stopListening = onAbort(signal, () => {
    ended = reviewer.pool.dispose();
  });
  try {
    signal?.throwIfAborted();
    return await work(reviewer);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    stopListening();
    await (ended ?? reviewer.pool.dispose());
  }
}
