import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../script';

/** Samples its own memory, because the peak that the system reports starts from that of the parent process. */
const WATCHER = `
  import { isMainThread } from 'node:worker_threads';
  let peak = 0;
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  if (isMainThread) {
    setInterval(sample, 20).unref();
    process.on('exit', () => console.log(sample()));
  }`;

/** Runs the command line, and returns its greatest resident memory in megabytes. */
export function runForPeakMb(...args: string[]): number {
  const watched = ['--import', `data:text/javascript,${encodeURIComponent(WATCHER)}`, join(ROOT, 'dist', 'cli.js')];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...watched, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return Number(stdout.trim().split('\n').at(-1)) / 2 ** 20;
}
