import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { build } from '../build';
import { VSIX, writeVsix } from '../package';
import { ROOT } from '../script';
import { addTallies, NO_TESTS, type Tally } from '../tally';
import { runVitest } from '../vitest-suite';
import { runApiSuite } from './api-suite';
import { installExtension } from './code-server';
import { findChromium, findCodeServer } from './programs';

function testFiles(suite: 'api' | 'ui', filters: readonly string[]): string[] {
  return readdirSync(join(ROOT, 'test', 'editor'), { recursive: true, encoding: 'utf8' })
    .map((name) => `test/editor/${name.replaceAll(sep, '/')}`)
    .filter((file) => file.startsWith(`test/editor/${suite}/`) && file.endsWith('.test.ts'))
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)));
}

/** Desktop VS Code, downloaded on first use, unless PLYLINE_EDITOR picks code-server or it cannot be had. */
async function findDesktop(): Promise<string | undefined> {
  const choice = process.env.PLYLINE_EDITOR;
  if (choice === 'code-server') return undefined;
  if (choice && choice !== 'desktop') throw new Error(`PLYLINE_EDITOR is "${choice}". Use desktop or code-server.`);
  try {
    if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
      throw new Error('there is no display');
    }
    return await downloadAndUnzipVSCode({ cachePath: join(ROOT, '.cache', 'vscode') });
  } catch (error) {
    const message = `Desktop VS Code cannot be used: ${(error as Error).message}`;
    if (choice === 'desktop') throw new Error(message);
    console.log(`${message}. Trying code-server.`);
    return undefined;
  }
}

/** Sets up code-server, or says why it cannot be. */
function codeServerObstacle(): string | undefined {
  try {
    findChromium();
    findCodeServer();
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function skip(files: readonly string[], reason: string): Tally {
  const rule = '!'.repeat(100);
  console.error([rule, `SKIPPED, for want of an editor. ${reason}`, ...files, rule].join('\n'));
  return { ...NO_TESTS, [process.env.CI ? 'failed' : 'skipped']: files.length };
}

async function runApi(files: readonly string[]): Promise<Tally> {
  const desktop = await findDesktop();
  const obstacle = desktop ? undefined : codeServerObstacle();
  if (obstacle) return skip(files, obstacle);
  return runApiSuite(files, desktop);
}

async function runUi(files: readonly string[]): Promise<Tally> {
  const obstacle = codeServerObstacle();
  if (obstacle) return skip(files, obstacle);
  await writeVsix(VSIX);
  await installExtension(VSIX);
  return runVitest(['--config', 'test/editor/vitest.config.mts', '--reporter=verbose', ...files]);
}

/** Runs the files under test/editor whose paths contain one of the filters, or all of them. */
export async function runEditorSuites(filters: readonly string[]): Promise<Tally> {
  const [api, ui] = [testFiles('api', filters), testFiles('ui', filters)];
  if (api.length + ui.length === 0) throw new Error(`No editor test matches ${filters.join(' or ')}.`);
  await build();
  // One editor alone leaves a small machine partly idle, so the two suites run at once.
  const tallies = await Promise.all([api.length > 0 ? runApi(api) : NO_TESTS, ui.length > 0 ? runUi(ui) : NO_TESTS]);
  return addTallies(...tallies);
}
