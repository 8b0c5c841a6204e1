// The search that users run, called in this thread with no worker. Only its limits can stop it.

import type { Analysis, SearchRequest } from '../../src/engine/engine';
import type { Core } from '../../src/engine/selective/core';
import { type CoreMemory, stopFlag } from '../../src/engine/selective/core-memory';
import { SearchThread } from '../../src/engine/selective/search-thread';

export type Search = (request: SearchRequest) => Analysis;

/** Without a `core`, it runs the shipped one. */
export function directSearch(memory: CoreMemory, core?: Core): Search {
  const thread = new SearchThread(memory, 0, core);
  return (request) => {
    stopFlag(memory).fill(0);
    return thread.search(request);
  };
}
