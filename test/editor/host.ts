import { appendFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { HostEvent } from '../../tools/editor/api-suite';

/** Filled in when this file is bundled. */
declare const TEST_FILES: string[];
declare const EVENTS_FILE: string;

const report = (event: HostEvent): void => appendFileSync(EVENTS_FILE, `${JSON.stringify(event)}\n`);

async function runMocha(): Promise<void> {
  await vscode.extensions.getExtension('plyline.plyline')?.activate();
  const Mocha: typeof import('mocha') = require('mocha');
  const mocha = new Mocha({ timeout: 60_000, reporter: Mocha.reporters.Base });
  for (const file of TEST_FILES) mocha.addFile(file);
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on('pass', (test) => report({ kind: 'passed', title: test.fullTitle(), ms: test.duration ?? 0 }))
      .on('pending', (test) => report({ kind: 'skipped', title: test.fullTitle() }))
      .on('fail', (test, error) =>
        report({ kind: 'failed', title: test.fullTitle(), error: error.stack ?? `${error}` }),
      );
  });
}

/** The editor calls this inside its extension host. Results go through a file, as code-server has no other way out. */
export async function run(): Promise<void> {
  try {
    await runMocha();
  } catch (error) {
    report({ kind: 'failed', title: 'loading the tests', error: (error as Error).stack ?? `${error}` });
  }
  report({ kind: 'end' });
}
