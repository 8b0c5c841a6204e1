import { execFile } from 'node:child_process';
import { appendFile, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { FileError } from '../files/input';

const ATTRIBUTE = '*.[pP][gG][nN] merge=plyline';
/** The driver, and what it loads on use. */
const BUNDLES = ['merge-driver.js', 'cli-encodings.js'];

async function git(folder: string, ...words: string[]): Promise<string> {
  try {
    return (await promisify(execFile)('git', ['-C', folder, ...words])).stdout.replace(/\r?\n$/, '');
  } catch (error) {
    const { code, stderr = '' } = error as { code?: unknown; stderr?: string };
    if (code === 'ENOENT') throw new FileError('Git was not found. Install it, or put it on the PATH.');
    if (!/not a git repository/.test(stderr)) throw new FileError(`Git failed: ${stderr.trim()}`);
    throw new FileError(`${resolve(folder)} is not in a git repository. Run "git init" there first.`);
  }
}

/** For `sh`, with which git runs a driver on every system, after filling in each `%`. */
const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;

/** Sets up the driver in `dist` for PGN in the repository around `folder`. Resolves with what to tell the user. */
export async function setUpMergeDriver(folder: string, dist: string): Promise<string> {
  const root = await git(folder, 'rev-parse', '--show-toplevel');
  // A copy, since an extension's folder goes with each update.
  const copies = resolve(root, await git(root, 'rev-parse', '--git-common-dir'), 'plyline');
  await mkdir(copies, { recursive: true });
  for (const name of BUNDLES) await copyFile(join(dist, name), join(copies, name));
  // Node.js would otherwise go by a package.json of the repository.
  await writeFile(join(copies, 'package.json'), '{ "type": "commonjs" }\n');
  const driver = [
    `node=${quoted(process.execPath)}; test -x "$node" || node=$(command -v node)`,
    'driver="$(git rev-parse --git-common-dir)/plyline/merge-driver.js"',
    // The variable makes VS Code's own program act as Node.js.
    'if test -x "$node" && test -f "$driver"; then ELECTRON_RUN_AS_NODE=1 "$node" "$driver" %O %A %B %P',
    'else git merge-file -L ours -L base -L theirs %A %O %B; fi',
  ];
  await git(root, 'config', '--local', 'merge.plyline.name', 'PGN by games, moves and comments');
  await git(root, 'config', '--local', 'merge.plyline.driver', driver.join('; '));
  const done = 'Git now merges the PGN files of this repository by moves.';
  if ((await git(root, 'check-attr', 'merge', 'games.pgn')).endsWith(': plyline')) return done;
  const attributes = join(root, '.gitattributes');
  const old = await readFile(attributes, 'utf8').catch(() => '');
  const lineBreak = old.includes('\r\n') ? '\r\n' : '\n';
  await appendFile(attributes, (/[^\n]$/.test(old) ? lineBreak : '') + ATTRIBUTE + lineBreak);
  return `${done} Commit .gitattributes, and set this up once in each other clone.`;
}
