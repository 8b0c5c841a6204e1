import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import * as esbuild from 'esbuild';
import { ROOT } from '../script';
import type { Tally } from '../tally';
import { makeScratch, openWindow } from './window';

/** What test/editor/host.ts reports, one JSON value a line. */
export type HostEvent =
  | { readonly kind: 'passed'; readonly title: string; readonly ms: number }
  | { readonly kind: 'failed'; readonly title: string; readonly error: string }
  | { readonly kind: 'skipped'; readonly title: string }
  | { readonly kind: 'end' };

const OUT = join(ROOT, 'build', 'editor', 'api');
const HOST = join(OUT, 'host.js');
const EVENTS = join(OUT, 'events.jsonl');

/** Longer than the editor's start, and than any one test may take. */
const SILENCE_LIMIT_MS = 90_000;

async function bundle(files: readonly string[]): Promise<void> {
  rmSync(OUT, { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ['test/editor/host.ts', ...files],
    entryNames: '[name]',
    outdir: OUT,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    loader: { '.svg': 'text' },
    define: {
      TEST_FILES: JSON.stringify(files.map((file) => join(OUT, `${basename(file, '.ts')}.js`))),
      EVENTS_FILE: JSON.stringify(EVENTS),
    },
  });
  writeFileSync(EVENTS, '');
}

/** Prints the host's results as they come, until it says that it has finished. */
async function followEvents(): Promise<Tally> {
  const tally = { passed: 0, failed: 0, skipped: 0 };
  let [seen, heardAt] = [0, Date.now()];
  while (Date.now() - heardAt < SILENCE_LIMIT_MS) {
    for (const line of readFileSync(EVENTS, 'utf8').split('\n').slice(seen, -1)) {
      [seen, heardAt] = [seen + 1, Date.now()];
      const event: HostEvent = JSON.parse(line);
      if (event.kind === 'end') return tally;
      tally[event.kind]++;
      if (event.kind === 'passed') console.log(` ✓ ${event.title} ${event.ms}ms`);
      else if (event.kind === 'failed') console.log(` × ${event.title}\n${event.error}\n`);
      else console.log(` ↓ ${event.title}`);
    }
    await setTimeout(200);
  }
  console.log(' × The extension host fell silent before its tests ended.');
  return { ...tally, failed: tally.failed + 1 };
}

/** Runs test files inside the extension host of the desktop VS Code at `desktop`, or else of code-server. */
export async function runApiSuite(files: readonly string[], desktop?: string): Promise<Tally> {
  await bundle(files);
  const window = desktop ? makeScratch({}) : await openWindow({ development: { extension: ROOT, tests: HOST } });
  try {
    if (desktop) {
      await runTests({
        vscodeExecutablePath: desktop,
        extensionDevelopmentPath: ROOT,
        extensionTestsPath: HOST,
        launchArgs: [window.folder, `--user-data-dir=${window.home}`, '--disable-extensions'],
        extensionTestsEnv: { XDG_CACHE_HOME: window.home, LOCALAPPDATA: window.home },
      });
    }
    return await followEvents();
  } finally {
    await window.close();
  }
}
