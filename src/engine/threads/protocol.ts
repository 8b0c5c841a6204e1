import type { Setup } from '../../chess/setup';
import type { Analysis, Progress, SearchRequest } from '../engine';
import type { CoreMemory } from '../selective/core-memory';
import type { TreeLevel, TreeRequest } from '../textbook/search-tree';

/** A `Position` does not survive the trip between threads, and its `Setup` does. */
export type Portable<Request> = Omit<Request, 'start'> & { readonly start: Setup };

export interface SharedState {
  readonly memory: CoreMemory;
  /** A searching thread reads no messages, so this is the way to stop it. */
  readonly stopFlag: Int32Array;
}

/** What an engine worker can be asked, and what each call returns. */
export interface WorkerCalls {
  /** Makes this worker thread 0 of a new engine. It returns its memory only if that can be shared. */
  lead(settings: { threads: number; hashMb: number; sharesMemory: boolean }): SharedState | undefined;
  /** Makes this worker a helper of that engine. */
  join(place: { memory: CoreMemory; threadIndex: number }): undefined;
  search(request: Portable<SearchRequest>): Analysis;
  help(request: Portable<SearchRequest>): undefined;
  /** Returns nothing if it is stopped. */
  tree(request: Portable<TreeRequest>): TreeLevel | undefined;
  /** Returns nothing if it is stopped. */
  perft(request: { start: Setup; depth: number }): number | undefined;
}

export type CallName = keyof WorkerCalls;
export type ArgumentOf<Name extends CallName> = Parameters<WorkerCalls[Name]>[0];

export interface Call {
  readonly id: number;
  readonly name: CallName;
  readonly argument: ArgumentOf<CallName>;
}

export type Report =
  | { readonly type: 'depth'; readonly analysis: Analysis }
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'return'; readonly value: unknown };

/** A report, with the id of the call that it belongs to. */
export type Reply = Report & { readonly id: number };

/** A running worker, as Node.js and browsers can both give it. */
export interface WorkerHandle {
  post(call: Call): void;
  /** An idle worker must not keep a program from ending. */
  setBusy(isBusy: boolean): void;
  terminate(): Promise<unknown>;
}

export interface WorkerListener {
  onReply(reply: Reply): void;
  onDeath(cause: string): void;
}

/** The platform's way to run worker.ts. */
export interface Workers {
  /** False on a page without cross-origin isolation. */
  readonly shareMemory: boolean;
  start(listener: WorkerListener): WorkerHandle;
}
