import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../script';

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const files = names.flatMap((name) => endings.map((ending) => name + ending));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find(existsSync);
}

/** Chromium or Chrome, the lighter headless build first. Throws with the way out when there is none. */
export function findChromium(): string {
  const path =
    process.env.PLYLINE_CHROMIUM ??
    findOnPath('chromium-headless-shell', 'chromium', 'google-chrome', 'chromium-browser', 'chrome') ??
    ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync);
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set PLYLINE_CHROMIUM to the program.');
  return path;
}

/** The conda environment that holds code-server, which is created on first use. Throws when it cannot be. */
export function findCodeServer(): string {
  const prefix = process.env.PLYLINE_CODE_SERVER ?? join(ROOT, '.cache', 'code-server');
  // Conda records a package once all its files are in place, so an interrupted install is done again.
  const records = join(prefix, 'conda-meta');
  if (existsSync(records) && readdirSync(records).some((name) => name.startsWith('code-server-'))) return prefix;

  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new Error('code-server is installed with micromamba, mamba or conda, and none is on PATH.');
  console.log(`Installing code-server in ${prefix}`);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  const { status } = spawnSync(conda, [...args, 'code-server'], { stdio: 'inherit' });
  if (status !== 0) throw new Error(`${conda} could not install code-server.`);
  return prefix;
}
