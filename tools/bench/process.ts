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

const WATCHER = join(__dirname, 'usage-watcher.cjs');

/** Times a whole process, whose output goes to a pipe. Throws if it fails. */
export function measure(program: string, args: readonly string[], options: ProcessOptions = {}): Measured {
  const watcher = program === process.execPath ? ['--require', WATCHER] : [];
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
