import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as esbuild from 'esbuild';
import type { Page } from 'playwright-core';
import { contributes } from '../../../package.json';
import { openWindow } from '../../editor/window';
import { ROOT } from '../../script';
import { EDITOR_ROWS, REMOVAL, WITHOUT_INPUT } from './editor-rows';
import { inputParts } from './inputs';
import type { News } from './stall-probe';

const PROBE = join(ROOT, 'build', 'editor', 'stall-probe.js');
const PATIENCE_MS = 300_000;

const VARIATION = '(1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O)\n';
const REPERTOIRE = `[Event "Repertoire"]\n\n1. e4\n${VARIATION.repeat(10_000)}1... Ke7 *\n`;

/** Only the last game is broken, so its error shows that all of them were checked. */
const makeDatabase = (games: number, kind = 'games'): string =>
  `${[...(inputParts(`${kind}-${games - 1}.pgn`) ?? [])].join('')}[Event "Last"]\n\n1. e4 e5 2. Ke3 *\n`;

async function* newsIn(folder: string): AsyncGenerator<News> {
  const path = join(folder, 'steps.ndjson');
  for (let [told, deadline] = [0, Date.now() + PATIENCE_MS]; Date.now() < deadline; await setTimeout(500)) {
    for (const line of existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(told, -1) : []) {
      [told, deadline] = [told + 1, Date.now() + PATIENCE_MS];
      yield JSON.parse(line);
    }
  }
  throw new Error('The extension host never finished.');
}

/** Gives the longest task that held the window within a span of time. The browser tells only of those over 50 ms. */
async function watchWindow(page: Page): Promise<(during: readonly [number, number]) => number> {
  const tasks: { began: number; ms: number }[] = [];
  await page.exposeFunction('tellOfTask', (began: number, ms: number) => tasks.push({ began, ms }));
  await page.evaluate(`new PerformanceObserver((list) => {
    for (const task of list.getEntries()) tellOfTask(performance.timeOrigin + task.startTime, task.duration);
  }).observe({ type: 'longtask' })`);
  return ([from, to]) => Math.max(0, ...tasks.filter(({ began }) => from <= began && began < to).map(({ ms }) => ms));
}

/** How long each kind of work holds the extension host and the window of a real editor, with 3 games open and with 10,000. */
export async function timeEditor(only?: readonly string[]): Promise<void> {
  const text = makeDatabase(10_000);
  await esbuild.build({
    entryPoints: [join(__dirname, 'stall-probe.ts')],
    outfile: PROBE,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  const window = await openWindow({
    files: {
      'few.pgn': makeDatabase(3),
      'games.pgn': text,
      ...((only?.includes(REMOVAL) ?? true) && { 'annotated.pgn': makeDatabase(3000, 'annotated') }),
      'games.log': text,
      'games.txt': text,
      'repertoire.pgn': REPERTOIRE,
      ...(only && { 'only.json': JSON.stringify(only) }),
    },
    // A remote editor otherwise asks before it opens a file of this size.
    settings: { 'workbench.editorLargeFileConfirmation': 100, 'breadcrumbs.enabled': true },
    development: { extension: ROOT, tests: PROBE },
  });
  try {
    const row = (name: string, file: string, ...cells: string[]): void =>
      console.log(name.padEnd(46) + file.padEnd(16) + cells.map((cell) => cell.padStart(16)).join(''));
    const windowStall = await watchWindow(window.page);
    row('In the editor, in ms', 'file', 'in all', "host's stall", 'its CPU time', "window's stall");
    for await (const news of newsIn(window.folder)) {
      if ('isOver' in news) {
        if (news.error) throw new Error(news.error);
        break;
      }
      const { name, file, during, totalMs, stallMs, stallCpuMs } = news;
      row(name, file, ...[totalMs, stallMs, stallCpuMs, windowStall(during)].map((ms) => ms?.toFixed(0) ?? '-'));
    }
    const known = [...WITHOUT_INPUT, ...EDITOR_ROWS.map(({ command }) => command)];
    const missing = contributes.commands.map(({ command }) => command).filter((command) => !known.includes(command));
    if (missing.length > 0)
      console.log(`These have no row in tools/bench/commands/editor-rows.ts: ${missing.join(', ')}`);
  } finally {
    await window.close();
  }
}
