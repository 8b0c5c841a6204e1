import type { Setup } from '../chess/position';
import type { Analysis, Progress, SearchRequest } from '../engine/engine';
import type { CoreMemory } from '../engine/selective/search-core';
import type { TreeLevel, TreeRequest } from '../engine/textbook/search-tree';

/** A `Position` does not survive the trip between threads, and its `Setup` does. */
export type Portable<Request> = Omit<Request, 'start'> & { readonly start: Setup };

/** What an engine worker can be asked, and what each call returns. */
export interface WorkerCalls {
  /** Makes this worker thread 0 of a new engine. */
  lead(settings: { threads: number; hashMb: number }): { memory: CoreMemory; stopFlag: Int32Array };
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
