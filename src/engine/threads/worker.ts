import { Position } from '../../chess/position';
import type { SearchOptions } from '../engine';
import { type CoreMemory, createCoreMemory, stopFlag } from '../selective/core-memory';
import { SearchThread } from '../selective/search-thread';
import { SearchStopped, searchTextbook } from '../textbook/search';
import { recordTreeLevel } from '../textbook/search-tree';
import type { Call, Reply, Report, WorkerCalls } from './protocol';

/** The core's perft cannot be stopped, so it gets pieces that take a millisecond or so. */
const UNBROKEN_PERFT_DEPTH = 3;

// A worker serves one engine, one call at a time. An exception ends the thread, and the engine starts a new one.
let core: SearchThread;
let flag: Int32Array;
let isShared = true;
let report: (message: Report) => void;

const isStopped = (): boolean => Atomics.load(flag, 0) !== 0;
const evaluate = (position: Position): number => core.evaluate(position);

const listeners: SearchOptions = {
  onDepth: (analysis) => report({ type: 'depth', analysis }),
  onProgress: (progress) => report({ type: 'progress', progress }),
};

function attach(memory: CoreMemory, threadIndex: number): undefined {
  core = new SearchThread(memory, threadIndex);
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
  lead({ sharesMemory, ...settings }) {
    const memory = createCoreMemory(settings);
    attach(memory, 0);
    isShared = sharesMemory;
    return sharesMemory ? { memory, stopFlag: flag } : undefined;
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

/** Does a call and posts its reports. The worker's entry hands it each message. */
export function answerCall({ id, name, argument }: Call, post: (reply: Reply) => void): void {
  report = (message) => post({ ...message, id });
  // Each search leaves the flag set, and a host that cannot see the flag cannot clear it.
  if (!isShared && flag) Atomics.store(flag, 0, 0);
  // `EngineThread.call` has matched the argument to the name.
  report({ type: 'return', value: calls[name](argument as never) });
}
