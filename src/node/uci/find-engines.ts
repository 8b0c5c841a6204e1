import { constants } from 'node:fs';
import { access, readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

/** Only a program's name can tell, since running every program to ask would not be safe. */
const ENGINE_NAMES =
  'stockfish|fairy-stockfish|lc0|komodo|ethereal|berserk|koivisto|rubichess|caissa|' +
  'obsidian|viridithas|stormphrax|arasan|texel|igel|weiss|toga|togaii|fruit|glaurung';
const ENGINE_NAME = new RegExp(`^(${ENGINE_NAMES})(?![a-z])`, 'i');

/** Where package managers and people put engines, whether or not it is on PATH. */
export function usualFolders(environment: NodeJS.ProcessEnv = process.env): string[] {
  const windowsRoots = [environment.ProgramFiles, environment['ProgramFiles(x86)']].flatMap((root) => root ?? []);
  return [
    ...(environment.PATH ?? '').split(delimiter),
    ...['/usr/games', '/usr/local/games', '/usr/local/bin', '/opt/homebrew/bin', '/opt/local/bin', '/snap/bin'],
    ...['bin', join('.local', 'bin'), 'engines', join('scoop', 'shims')].map((folder) => join(homedir(), folder)),
    ...windowsRoots.flatMap((root) => [join(root, 'Stockfish'), join(root, 'Arena', 'Engines')]),
    // A relative entry on PATH could point into a workspace.
  ].filter(isAbsolute);
}

/** The paths of the well-known UCI engines in `folders`, each program once. None of them is run. */
export async function findEngines(folders: readonly string[] = usualFolders()): Promise<string[]> {
  const byTarget = new Map<string, string>();
  for (const folder of folders) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names.filter((each) => ENGINE_NAME.test(each)).sort()) {
      const target = await runnableTarget(join(folder, name));
      if (target && !byTarget.has(target)) byTarget.set(target, join(folder, name));
    }
  }
  return [...byTarget.values()];
}

async function runnableTarget(path: string): Promise<string | undefined> {
  if (process.platform === 'win32' && !/\.exe$/i.test(path)) return undefined;
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile() ? await realpath(path) : undefined;
  } catch {
    return undefined;
  }
}
