// Installs the dependencies unless they are already there. Plain JavaScript, since it runs before tsx exists.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

const locked = readJson('package-lock.json').packages;

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  return existsSync(new URL(manifest, root)) && readJson(manifest).version === locked[folder]?.version;
}

if (!Object.keys(readJson('package.json').devDependencies).every(isInstalled)) {
  execSync('npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    stdio: 'inherit',
  });
}
