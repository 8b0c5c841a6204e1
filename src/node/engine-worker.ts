import { parentPort } from 'node:worker_threads';
import { Position } from '../chess/position';
import type { SearchOptions } from '../engine/engine';
import { type CoreMemory, createCoreMemory, SearchCore, stopFlag } from '../engine/selective/search-core';
import { SearchStopped, searchTextbook } from '../engine/textbook/search';
import { recordTreeLevel } from '../engine/textbook/search-tree';
import type { Call, Reply, Report, WorkerCalls } from './worker-messages';

/** The core's perft cannot be stopped, so it gets pieces that take a millisecond or so. */
const UNBROKEN_PERFT_DEPTH = 3;

// A worker serves one engine, one call at a time. An exception ends the thread, and the engine starts a new one.
let core: SearchCore;
let flag: Int32Array;
let callId = 0;

const report = (message: Report): void => parentPort?.postMessage({ ...message, id: callId } satisfies Reply);
const isStopped = (): boolean => Atomics.load(flag, 0) !== 0;
const evaluate = (position: Position): number => core.evaluate(position);

const listeners: SearchOptions = {
  onDepth: (analysis) => report({ type: 'depth', analysis }),
  onProgress: (progress) => report({ type: 'progress', progress }),
};

function attach(memory: CoreMemory, threadIndex: number): undefined {
  core = new SearchCore(memory, threadIndex);
  flag = stopFlag(memory);
}

function throwIfStopped(): void {
  if (isStopped()) throw new SearchStopped();
}

function unlessStopped<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SearchStopped) return undefined;
    throw error;
  }
}

function perft(position: Position, depth: number): number {
  throwIfStopped();
  if (depth <= UNBROKEN_PERFT_DEPTH) return position.perft(depth);
  return position.legalMoves().reduce((sum, move) => sum + perft(position.play(move), depth - 1), 0);
}

const calls: WorkerCalls = {
  lead(settings) {
    const memory = createCoreMemory(settings);
    attach(memory, 0);
    return { memory, stopFlag: flag };
  },

  join: ({ memory, threadIndex }) => attach(memory, threadIndex),

  search({ start, algorithm = 'selective', ...rest }) {
    const request = { ...rest, start: Position.fromSetup(start) };
    if (algorithm === 'selective') return core.search(request, listeners);
    return searchTextbook(algorithm, request, { ...listeners, evaluate, isStopped });
  },

  help({ start, ...rest }) {
    core.help({ ...rest, start: Position.fromSetup(start) });
  },

  tree: ({ start, ...rest }) =>
    unlessStopped(() => recordTreeLevel({ ...rest, start: Position.fromSetup(start) }, evaluate, throwIfStopped)),

  perft: ({ start, depth }) => unlessStopped(() => perft(Position.fromSetup(start), depth)),
};

parentPort?.on('message', ({ id, name, argument }: Call) => {
  callId = id;
  // `EngineThread.call` has matched the argument to the name.
  report({ type: 'return', value: calls[name](argument as never) });
});
