import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../script';

export const CLI = join(ROOT, 'dist', 'cli.js');

export interface Measured {
  readonly seconds: number;
  readonly stdout: string;
  /** For Node.js, and on Linux for any program. */
  readonly cpuSeconds?: number;
  /** Only for Node.js. */
  readonly peakMb?: number;
}

export interface ProcessOptions {
  readonly input?: string;
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

const WATCHER = join(__dirname, 'usage-watcher.cjs');

const OWN_STATUS = '/proc/self/stat';

/** Of the processes that this one has started, and that have ended. Linux counts it in hundredths of a second. */
function childrensCpuSeconds(): number {
  const fields = existsSync(OWN_STATUS) ? readFileSync(OWN_STATUS, 'utf8').replace(/.*\) /, '').split(' ') : [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Times a whole process, whose output goes to a pipe. Throws if it fails. */
export function measure(program: string, args: readonly string[], options: ProcessOptions = {}): Measured {
  const watcher = program === process.execPath ? ['--require', WATCHER] : [];
  const [cpuBefore, started] = [childrensCpuSeconds(), performance.now()];
  const { status, output, error } = spawnSync(program, [...watcher, ...args], {
    ...options,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 29,
  });
  const seconds = (performance.now() - started) / 1000;
  const cpuSeconds = childrensCpuSeconds() - cpuBefore || undefined;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${error?.message ?? output[2]?.toString().slice(-300)}`);
  return {
    seconds,
    cpuSeconds,
    stdout: output[1]?.toString('latin1') ?? '',
    ...JSON.parse(output[3]?.toString() || '{}'),
  };
}
