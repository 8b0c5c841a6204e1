import * as vscode from 'vscode';
import { readTest, type SuiteTest } from '../../analysis/suite/read';
import { runTest, type SuiteSettings, type TestResult } from '../../analysis/suite/run';
import { describeTotals, totalsOf } from '../../analysis/suite/totals';
import { makeFen } from '../../chess/fen/fen';
import { PositionRefused } from '../../engine/engine';
import { clamp, MAX_TIME_MS } from '../../engine/limits';
import { trackActivity } from '../activity';
import type { Engines } from '../engines/service';
import { showError, showInfo } from '../notify';
import type { SuiteItem, SuiteTree } from './tree';

/** Gives a failure's message its "Open on the Board" button. */
const FAILURE_CONTEXT = 'plyline.suiteFailure';

/** Runs the chosen positions one after another, on an engine of their own. */
export async function runSuites(
  tree: SuiteTree,
  engines: Engines,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  const run = tree.controller.createTestRun(request);
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const subscriptions = vscode.Disposable.from(
    trackActivity('Running a suite', abort),
    token.onCancellationRequested(abort),
    // The Cancel button of Test Results.
    run.token.onCancellationRequested(abort),
  );
  const settings = { engine: engines.create(), algorithm: engines.algorithm(), ...readLimits() };
  // The user may pick another engine meanwhile.
  const { name } = engines;
  const results: TestResult[] = [];
  let current: SuiteItem | undefined;
  try {
    const chosen = await tree.select(request, (file) => run.errored(file, new vscode.TestMessage(file.error ?? '')));
    for (const { item } of chosen) run.enqueued(item);
    for (current of chosen) {
      if (controller.signal.aborted) break;
      // Its line was edited or removed meanwhile.
      if (!current.item.parent) continue;
      const result = await runItem(run, current, settings, controller.signal);
      if (result) results.push(result);
    }
    const stopped = controller.signal.aborted ? `Stopped after ${results.length} of ${chosen.length}. ` : '';
    const totals = `${stopped}${name}: ${describeTotals(totalsOf(results))}`;
    if (chosen.length > 0) run.appendOutput(`${totals}\r\n`);
    // Test Results takes no more output once its own button has ended the run.
    if (stopped) void showInfo(totals);
    if (chosen.length === 1 && results[0]?.solved === false) {
      void vscode.commands.executeCommand('plyline.openSuitePosition', current?.item);
    }
  } catch (error) {
    // A broken engine would fail every position in the same way.
    const { message } = error as Error;
    if (current) run.errored(current.item, new vscode.TestMessage(message));
    void showError(message);
  } finally {
    subscriptions.dispose();
    run.end();
    await settings.engine.dispose();
  }
}

async function runItem(
  run: vscode.TestRun,
  { item, entry }: SuiteItem,
  settings: SuiteSettings,
  signal: AbortSignal,
): Promise<TestResult | undefined> {
  const location = item.uri && item.range && new vscode.Location(item.uri, item.range);
  const test = readTest(entry);
  const reportError = (message: string): undefined =>
    void run.errored(item, Object.assign(new vscode.TestMessage(message), { location }));
  if ('error' in test) return reportError(test.error);
  run.started(item);
  const startedAt = performance.now();
  const result = await runTest(test, settings, signal).catch((error) => {
    if (error instanceof PositionRefused) return error;
    throw error;
  });
  if (result instanceof PositionRefused) return reportError(result.message);
  const duration = performance.now() - startedAt;
  if (!result) run.skipped(item);
  else if (result.solved) run.passed(item, duration);
  else {
    const message = new vscode.TestMessage(describeFailure(test, result));
    run.failed(item, Object.assign(message, { location, contextValue: FAILURE_CONTEXT }), duration);
  }
  return result;
}

/** The first line shows beside the position. The rest also makes the peek view tall enough for its button. */
function describeFailure({ position }: SuiteTest, { expected, found, points }: TestResult): string {
  const details = [`Position: ${makeFen(position)}`, `Expected: ${expected}`, `Found:    ${found}`];
  if (points) details.push(`Points:   ${points.earned} of ${points.most}`);
  return [`Expected ${expected}, found ${found}`, '', ...details, ''].join('\n');
}

function readLimits(): Pick<SuiteSettings, 'limits' | 'perftLimits'> {
  const settings = vscode.workspace.getConfiguration('plyline.suite');
  const positive = (key: string): number =>
    clamp(Number(settings.get(key)) || Number(settings.inspect(key)?.defaultValue), 1, MAX_TIME_MS);
  return { limits: { movetimeMs: positive('movetime') }, perftLimits: { depth: positive('perftDepth') } };
}
