import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './script';
import { NO_TESTS, type Tally } from './tally';

interface Report {
  readonly numPassedTests: number;
  readonly numFailedTests: number;
  readonly numPendingTests: number;
}

/** Runs vitest, which prints as it goes, and returns its counts. */
export async function runVitest(args: readonly string[]): Promise<Tally> {
  const reportFile = join(ROOT, 'build', 'vitest-report.json');
  rmSync(reportFile, { force: true });
  const vitest = join(ROOT, 'node_modules', 'vitest', 'vitest.mjs');
  const child = spawn(
    process.execPath,
    [vitest, 'run', ...args, '--reporter=json', `--outputFile.json=${reportFile}`],
    { cwd: ROOT, stdio: 'inherit' },
  );
  const [status] = await once(child, 'close');
  if (!existsSync(reportFile)) return { ...NO_TESTS, failed: 1 };
  const report: Report = JSON.parse(readFileSync(reportFile, 'utf8'));
  // A file that does not load, or a stray error, fails the run though no single test has failed.
  const failed = Math.max(report.numFailedTests, status === 0 ? 0 : 1);
  return { passed: report.numPassedTests, failed, skipped: report.numPendingTests };
}
