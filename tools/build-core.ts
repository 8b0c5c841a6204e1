import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileWasm } from './compile-wasm';
import { ROOT, runAsScript } from './script';

const CORE = join(ROOT, 'src', 'core');
const OUTPUT = join(ROOT, 'build', 'core');
const SHARED_MEMORY = ['--enable', 'threads', '--importMemory', '--sharedMemory', '--maximumMemory', '32768'];

/** Writes bytes as a module, imported as `#core/NAME`, so that loading them needs no file access. */
function embed(name: string, bytes: Buffer): void {
  const source = `const base64: string = '${bytes.toString('base64')}';\nexport default base64;\n`;
  writeFileSync(join(OUTPUT, `${name}.ts`), source);
}

/** Tuning compiles a copy of the core, from another folder. */
export const compileSearcher = (core = CORE): Promise<Buffer<ArrayBuffer>> =>
  compileWasm({ entry: join(core, 'searcher.ts'), flags: SHARED_MEMORY });

export async function buildCore(): Promise<void> {
  mkdirSync(OUTPUT, { recursive: true });
  const [rules, indexer, searcher] = await Promise.all([
    compileWasm({ entry: join(CORE, 'rules.ts'), flags: ['--initialMemory', '3'] }),
    compileWasm({ entry: join(CORE, 'indexer.ts'), flags: ['--initialMemory', '5'] }),
    compileSearcher(),
  ]);
  embed('rules', rules);
  embed('indexer', indexer);
  embed('searcher', searcher);
  embed('network', readFileSync(join(CORE, 'eval', 'network.bin')));
  embed('tables', readFileSync(join(CORE, 'endings', 'tables.bin')));
}

runAsScript(__filename, buildCore);
