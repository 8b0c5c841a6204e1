// Installs the dependencies unless they are already there. Plain JavaScript, since it runs before tsx exists.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

const { name, devDependencies } = readJson('package.json');
const locked = readJson('package-lock.json').packages;

function isInstalled(dependency) {
  const folder = `node_modules/${dependency}`;
  return existsSync(join(root, folder)) && readJson(`${folder}/package.json`).version === locked[folder]?.version;
}

/**
 * For `npm install --global git+URL`, npm prepares a temporary clone with `--global` still set. That links the clone
 * into the global folder; npm then unpacks the package through the link, and deletes the clone with it.
 */
function unlinkTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix } = process.env;
  if (!isGitInstall || !prefix) return;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(link) || !lstatSync(link).isSymbolicLink() || realpathSync(link) !== root) return;
  unlinkSync(link);
  mkdirSync(link);
}

unlinkTemporaryClone();
if (!Object.keys(devDependencies).every(isInstalled)) {
  const flags = '--no-global --prefix . --no-save --include=dev --ignore-scripts --no-audit --no-fund';
  execSync(`npm install ${flags}`, { cwd: root, stdio: 'inherit' });
}
