// Node.js reserves 10 GB of addresses for each WebAssembly memory, so that it need not check each access. A flag makes
// it check them instead, but only from the start of a process.

import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { addressSpace } from '../../node/address-space';

const FLAG = '--disable-wasm-trap-handler';

/** Where addresses are limited, runs the command again with that flag, and ends as that run does. False elsewhere. */
export function restartsWithSmallMemories(): boolean {
  const { execPath, execArgv, argv } = process;
  if (addressSpace() === Infinity || execArgv.includes(FLAG) || !process.allowedNodeEnvironmentFlags.has(FLAG))
    return false;
  const stdio: (number | 'ignore')[] = [0, 1, 2];
  // As from the shell's `<(...)`.
  for (const [, file] of argv.join(' ').matchAll(/\/fd\/(\d{1,3})\b/g)) stdio[Number(file)] = Number(file);
  const child = spawn(execPath, [FLAG, ...execArgv, ...argv.slice(1)], {
    stdio: Array.from(stdio, (each) => each ?? 'ignore'),
    // The C library would reserve 64 MB for each thread.
    env: { MALLOC_ARENA_MAX: '1', ...process.env },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // A terminal sends Ctrl+C to both, and a second one would end the run at once.
    process.on(signal, () => (signal === 'SIGINT' && process.stderr.isTTY) || child.kill(signal));
  }
  child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : (status ?? 1)));
  return true;
}
