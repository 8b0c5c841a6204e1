import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { buildCore } from './build-core';
import { bundledPackages, makeLicences } from './licences';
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

function workers(): Record<string, string> {
  const files = readdirSync(join(ROOT, 'src', 'node')).filter((file) => file.endsWith('-worker.ts'));
  return Object.fromEntries(files.map((file) => [file.replace(/\.ts$/, ''), `src/node/${file}`]));
}

/** Compiles the core and writes every bundle into dist/. */
export async function build(): Promise<void> {
  await buildCore();
  const results = await Promise.all([
    esbuild.build({ ...NODE, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
    esbuild.build({ ...NODE, entryPoints: { extension: 'src/extension/desktop.ts' }, external: ['vscode'] }),
    esbuild.build({ ...NODE, entryPoints: workers() }),
    esbuild.build({ ...BROWSER, entryPoints: { webview: 'src/webview/main.ts' } }),
    // VS Code loads a web extension as CommonJS, and its worker can only be a classic script.
    esbuild.build({
      ...BROWSER,
      entryPoints: { browser: 'src/extension/browser.ts' },
      external: ['vscode'],
      format: 'cjs',
    }),
    esbuild.build({ ...BROWSER, entryPoints: { 'browser-worker': 'src/extension/engines/browser-worker.ts' } }),
  ]);
  const packages = bundledPackages(results.flatMap(({ metafile }) => metafile ?? []));
  writeFileSync(join(ROOT, 'dist', 'licenses.txt'), `${makeLicences(packages)}\n`);
}

runAsScript(__filename, build);
