import { createCoreMemory, stopFlag } from '../../../src/engine/selective/core-memory';
import { SearchThread } from '../../../src/engine/selective/search-thread';

/** A selective search on this thread, from a cleared table unless the request says otherwise. */
export function makeCore() {
  const memory = createCoreMemory({ threads: 1, hashMb: 4 });
  const core = new SearchThread(memory, 0);
  const flag = stopFlag(memory);
  return {
    core,
    stop: () => Atomics.store(flag, 0, 1),
    search(request, options?) {
      Atomics.store(flag, 0, 0);
      return core.search({ fresh: true, ...request }, options);
    },
  };
}
