import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { buildCore } from './build-core';
import { bundledPackages, makeLicences } from './licences';
import { IMPORTED_ON_USE, LOADED_ON_USE, loadOnUse } from './load-on-use';
import { ROOT, runAsScript } from './script';
import { slimOpenings } from './slim-openings';

const SHARED: esbuild.BuildOptions = {
  absWorkingDir: ROOT,
  outdir: 'dist',
  bundle: true,
  sourcemap: true,
  metafile: true,
  loader: { '.svg': 'text' },
  logLevel: 'warning',
};

const NODE: esbuild.BuildOptions = { ...SHARED, platform: 'node', target: 'node20', plugins: [slimOpenings] };

const BROWSER: esbuild.BuildOptions = { ...SHARED, target: 'es2023', plugins: [slimOpenings] };

/** Compiles the core and writes every bundle into dist/. */
export async function build(): Promise<void> {
  await buildCore();
  const results = await Promise.all([
    esbuild.build({
      ...NODE,
      entryPoints: { cli: 'src/cli/main.ts' },
      banner: { js: '#!/usr/bin/env node' },
      plugins: [loadOnUse],
      // `require` loads a large bundle sooner.
      supported: { 'dynamic-import': false },
    }),
    esbuild.build({ ...NODE, entryPoints: { ...LOADED_ON_USE, ...IMPORTED_ON_USE } }),
    esbuild.build({ ...NODE, entryPoints: { extension: 'src/extension/desktop.ts' }, external: ['vscode'] }),
    esbuild.build({ ...NODE, entryPoints: { index: 'src/index.ts' } }),
    esbuild.build({ ...NODE, entryPoints: { 'merge-driver': 'src/node/git/driver.ts' }, plugins: [loadOnUse] }),
    // It runs in a browser too, so it is bundled for one.
    esbuild.build({ ...BROWSER, entryPoints: ['src/node/engine-worker.ts'], external: ['node:worker_threads'] }),
    // The command line ships in the .vsix too, so the two share their large packages.
    esbuild.build({ ...NODE, entryPoints: { 'index-desktop': 'src/node/collection/worker.ts' }, plugins: [loadOnUse] }),
    esbuild.build({ ...BROWSER, entryPoints: { 'index-browser': 'src/extension/collection/browser-worker.ts' } }),
    esbuild.build({ ...BROWSER, entryPoints: { webview: 'src/webview/main.ts' } }),
    esbuild.build({
      ...BROWSER,
      entryPoints: { browser: 'src/extension/browser.ts' },
      external: ['vscode'],
      format: 'cjs',
    }),
  ]);
  const packages = bundledPackages(results.flatMap(({ metafile }) => metafile ?? []));
  writeFileSync(join(ROOT, 'dist', 'licenses.txt'), `${makeLicences(packages)}\n`);
}

runAsScript(__filename, build);
