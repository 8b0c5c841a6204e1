import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { build } from '../build';
import { runAsScript } from '../script';

const DEFAULT_BENCHMARK = 'speed';

/** A benchmark is a file in this folder that exports `run`. */
export function findBenchmarks(): Map<string, () => Promise<void>> {
  // The source imports the drawings of the pieces as text, which the bundler does for it in a build.
  createRequire(__filename).extensions['.svg'] = (module, file): void => {
    module.exports = readFileSync(file, 'utf8');
  };
  const benchmarks = new Map<string, () => Promise<void>>();
  for (const file of readdirSync(__dirname).filter((name) => name.endsWith('.ts') && name !== 'main.ts')) {
    const { run } = require(`./${file}`) as { run?: () => Promise<void> };
    if (run) benchmarks.set(file.replace(/\.ts$/, ''), run);
  }
  return benchmarks;
}

async function main(names: string[]): Promise<void> {
  // The benchmarks import the compiled core, so it must exist before they are loaded.
  await build();
  const benchmarks = findBenchmarks();
  const choices = `Benchmarks: ${[...benchmarks.keys()].join(', ')}. Run some with: npm run bench NAME...`;
  const unknown = names.find((name) => !benchmarks.has(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". ${choices}`);
  console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`);
  for (const name of names.length > 0 ? names : [DEFAULT_BENCHMARK]) {
    console.log(`\n${name}`);
    await benchmarks.get(name)?.();
  }
  if (names.length === 0) console.log(`\n${choices}`);
}

runAsScript(__filename, main);
