import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { buildCore } from './build-core';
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

function present(entryPoints: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(entryPoints).filter(([, path]) => existsSync(join(ROOT, path))));
}

function workers(): Record<string, string> {
  const files = readdirSync(join(ROOT, 'src', 'node')).filter((file) => file.endsWith('-worker.ts'));
  return Object.fromEntries(files.map((file) => [file.replace(/\.ts$/, ''), `src/node/${file}`]));
}

/** Compiles the core and writes every bundle into dist/. */
export async function build(): Promise<void> {
  await buildCore();
  await Promise.all([
    esbuild.build({
      ...SHARED,
      entryPoints: present({ cli: 'src/cli/main.ts', extension: 'src/extension/activate.ts', ...workers() }),
      platform: 'node',
      target: 'node20',
      external: ['vscode'],
      plugins: [slimOpenings],
    }),
    esbuild.build({ ...SHARED, entryPoints: present({ webview: 'src/webview/main.ts' }), target: 'es2023' }),
  ]);
}

runAsScript(__filename, build);
