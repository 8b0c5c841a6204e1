import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { type Settings, startCodeServer, writeSettings } from './code-server';
import { findChromium } from './programs';

export interface WindowOptions {
  /** The workspace folder's contents, by relative path. */
  readonly files?: Record<string, string | Uint8Array>;
  /** User settings. */
  readonly settings?: Settings;
  /** Opens the folder in Restricted Mode. */
  readonly untrusted?: boolean;
  /** Runs the extension in the browser, as vscode.dev does, and not in Node.js. */
  readonly web?: { readonly sharedMemory: boolean };
  readonly viewport?: { readonly width: number; readonly height: number };
  /** Device pixels to a CSS pixel: 2 gives sharp screenshots. */
  readonly scale?: number;
  /** Runs the extension from a folder, with a test suite in its host, instead of the installed package. */
  readonly development?: { readonly extension: string; readonly tests: string };
}

/** One editor window, with a server, a browser, a profile and a workspace folder of its own. */
export interface EditorWindow {
  readonly page: Page;
  readonly folder: string;
  /** The profile folder, which holds the settings and the logs. */
  readonly home: string;
  close(): Promise<void>;
}

/** Async, so that a missing Chromium rejects, and the server that was started beside it is stopped. */
async function launchChromium({ web }: WindowOptions): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--disable-sync',
      '--no-first-run',
      // The tests are offline, whatever the workbench would like to fetch.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      // code-server's pages are not isolated across origins, so they have no shared memory without this.
      ...(web?.sharedMemory ? ['--enable-features=SharedArrayBuffer'] : []),
    ],
  });
}

/** A new scratch folder with a profile in `home` and a workspace in `folder`. */
export function makeScratch({ files = {}, settings = {}, web }: WindowOptions): Omit<EditorWindow, 'page'> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'plyline-')));
  const [home, folder] = [join(scratch, 'home'), join(scratch, 'chess')];
  mkdirSync(folder);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  writeSettings(home, { ...settings, ...(web && { 'remote.extensionKind': { 'plyline.plyline': ['web'] } }) });
  return { home, folder, close: async () => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }) };
}

function windowUrl(server: URL, folder: string, { development }: WindowOptions): string {
  const remote = (path: string): string => `vscode-remote://${server.host}${path}`;
  const payload = development
    ? [
        ['extensionDevelopmentPath', remote(development.extension)],
        ['extensionTestsPath', remote(development.tests)],
      ]
    : [];
  return `${server}?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`;
}

export async function openWindow(options: WindowOptions): Promise<EditorWindow> {
  const scratch = makeScratch(options);
  const { home, folder } = scratch;
  const server = startCodeServer({ home, installed: !options.development, untrusted: options.untrusted });
  const browser = launchChromium(options);
  const close = async (): Promise<void> => {
    await Promise.allSettled([browser.then((started) => started.close()), server.then((started) => started.stop())]);
    await scratch.close();
  };
  try {
    const [{ url }, started] = await Promise.all([server, browser]);
    const page = await started.newPage({
      viewport: options.viewport ?? { width: 1280, height: 800 },
      deviceScaleFactor: options.scale ?? 1,
      colorScheme: 'dark',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.goto(windowUrl(url, folder, options), { timeout: 120_000 });
    await page.locator('.monaco-workbench').waitFor({ timeout: 120_000 });
    return { page, folder, home, close };
  } catch (error) {
    await close();
    throw error;
  }
}
