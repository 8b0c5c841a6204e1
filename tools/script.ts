import { join } from 'node:path';

/** The checkout. */
export const ROOT: string = join(__dirname, '..');

/** The engine's worker, once it is built. */
export const WORKER_PATH: string = join(ROOT, 'dist', 'engine-worker.js');

/** Calls `main` when `file` is the script that was started, and not merely imported. A failure ends in one message. */
export function runAsScript(file: string, main: (args: string[]) => Promise<void>): void {
  if (process.argv[1] !== file) return;
  main(process.argv.slice(2)).catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}
