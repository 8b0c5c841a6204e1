import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../script';
import { findCodeServer } from './programs';

export type Settings = Record<string, unknown>;

const INSTALLED = join(ROOT, 'build', 'editor', 'installed');

/** A quiet, still window that spends no time on features other than the one under test. */
const QUIET_SETTINGS: Settings = {
  'breadcrumbs.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'window.autoDetectColorScheme': true,
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** `home` is a scratch folder: nothing is read from or written to the developer's own profile. */
function spawnCodeServer(home: string, extensions: string, args: string[]): ChildProcess {
  const prefix = findCodeServer();
  const folders = ['--user-data-dir', home, '--extensions-dir', extensions, '--config', join(home, 'config.yaml')];
  const profile = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  // The wrapper in bin/ mangles arguments.
  return spawn(join(prefix, 'bin', 'node'), [join(prefix, 'share', 'code-server'), ...folders, ...args], {
    env: { ...process.env, ...profile, EXTENSIONS_GALLERY: '{}', NODE_COMPILE_CACHE: join(prefix, 'compiled') },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

/** Resolves with the first match in what the process prints, and rejects with all of it if the process ends first. */
function waitForOutput(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output += chunk;
      const match = pattern.exec(output);
      if (match) resolve(match[0]);
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child.on('error', reject).on('close', () => reject(new Error(`code-server ended:\n${output}`)));
  });
}

/** Installs the package for every later `startCodeServer({ installed: true })`. */
export async function installExtension(vsix: string): Promise<void> {
  rmSync(INSTALLED, { recursive: true, force: true });
  const child = spawnCodeServer(join(INSTALLED, 'home'), join(INSTALLED, 'extensions'), ['--install-extension', vsix]);
  await Promise.all([waitForOutput(child, /successfully installed/), once(child, 'close')]);
}

export function writeSettings(home: string, settings: Settings): void {
  mkdirSync(join(home, 'User'), { recursive: true });
  writeFileSync(join(home, 'User', 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
}

export interface CodeServer {
  readonly url: URL;
  stop(): Promise<void>;
}

export interface ServerOptions {
  readonly home: string;
  /** Whether it loads the package given to `installExtension`. */
  readonly installed: boolean;
  /** Opens folders in Restricted Mode. */
  readonly untrusted?: boolean;
}

/** Serves the editor on a free loopback port. */
export async function startCodeServer({ home, installed, untrusted }: ServerOptions): Promise<CodeServer> {
  const child = spawnCodeServer(home, join(installed ? INSTALLED : home, 'extensions'), [
    ...['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'],
    ...(untrusted ? [] : ['--disable-workspace-trust']),
  ]);
  // A run that crashes would otherwise leave the server behind.
  process.once('exit', () => child.kill());
  const ended = new Promise((resolve) => child.on('exit', resolve));
  const url = new URL(await waitForOutput(child, /http:\/\/127\.0\.0\.1:\d+\//));
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}
