import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../script';

export const CLI = join(ROOT, 'dist', 'cli.js');

export interface Measured {
  readonly seconds: number;
  readonly stdout: string;
  /** These two only for Node.js. */
  readonly cpuSeconds?: number;
  readonly peakMb?: number;
}

export interface ProcessOptions {
  readonly input?: string;
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** Linux starts `maxRSS` from that of the parent process, so its own figure is asked for there. */
const WATCHER = `
  import { existsSync, readFileSync, writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => {
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const peakMb = (/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? maxRSS) / 1024;
    writeSync(3, JSON.stringify({ cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb }));
  });`;

/** Times a whole process, whose output goes to a pipe. Throws if it fails. */
export function measure(program: string, args: readonly string[], options: ProcessOptions = {}): Measured {
  const watcher =
    program === process.execPath ? ['--import', `data:text/javascript,${encodeURIComponent(WATCHER)}`] : [];
  const started = performance.now();
  const { status, output, error } = spawnSync(program, [...watcher, ...args], {
    ...options,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 29,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${error?.message ?? output[2]?.toString().slice(-300)}`);
  return { seconds, stdout: output[1]?.toString('latin1') ?? '', ...JSON.parse(output[3]?.toString() || '{}') };
}
