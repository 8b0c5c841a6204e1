// Under `ulimit -v`, as on many clusters, a process may reserve only so many addresses.

import { readFileSync } from 'node:fs';

/** In bytes. Only Linux enforces such a limit. */
export function addressSpace(): number {
  try {
    return Number(/^Max address space +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? Infinity);
  } catch {
    return Infinity;
  }
}
