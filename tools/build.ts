import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { ROOT, runAsScript } from './script';

const common: esbuild.BuildOptions = {
  absWorkingDir: ROOT,
  outdir: 'dist',
  bundle: true,
  sourcemap: true,
  loader: { '.svg': 'text' },
  logLevel: 'warning',
};

function present(entryPoints: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(entryPoints).filter(([, path]) => existsSync(join(ROOT, path))));
}

function workers(): Record<string, string> {
  const folder = join(ROOT, 'src', 'node');
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('-worker.ts')) : [];
  return Object.fromEntries(files.map((file) => [file.replace(/\.ts$/, ''), `src/node/${file}`]));
}

/** Compiles the core and writes every bundle into dist/. */
export async function build(): Promise<void> {
  const core = join(ROOT, 'tools', 'build-core.ts');
  if (existsSync(core)) await (await import(core)).buildCore();
  await Promise.all([
    esbuild.build({
      ...common,
      entryPoints: present({ cli: 'src/cli/main.ts', extension: 'src/extension/activate.ts', ...workers() }),
      platform: 'node',
      target: 'node20',
      external: ['vscode'],
    }),
    esbuild.build({ ...common, entryPoints: present({ webview: 'src/webview/main.ts' }), target: 'es2023' }),
  ]);
}

runAsScript(__filename, build);
